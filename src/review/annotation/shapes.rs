//! Our notes in a game that has no ledger, which only their shape betrays.
//!
//! The first release wrote none, and many programs drop the tags that they do not know.

use std::ops::Range;

use super::{ANNOTATOR, comments};
use crate::chess::{Color, Position};
use crate::formats::pgn::{Game, Line, Nag, Note, Ply};
use crate::review::{Praise, Verdict};

/// Unless it proves a reason.
const LONGEST_VARIATION: usize = 8;
/// All that a summary has besides figures and punctuation.
const SUMMARY_WORDS: &str = "Accuracy opening middlegame ending average loss centipawns No errors \
    inaccuracy inaccuracies mistake mistakes blunder blunders only move moves sound sacrifice \
    sacrifices Mistakes and with little time left of";
const LONGEST_SUMMARY: usize = 50;

pub fn remove_notes(game: &mut Game) {
    let is_signed = game.tag(ANNOTATOR).is_some_and(|name| {
        name.strip_prefix("Rocada ").is_some_and(|version| version.split('.').all(is_digits))
    });
    let introduction = game.main_line.introduction.iter().filter_map(Note::comment);
    let summaries: Vec<String> = (introduction
        .flat_map(|text| comments::find_all(text, summary_in).map(|found| &text[found])))
    .map(comments::in_one_line)
    .collect();
    if !is_signed && summaries.is_empty() {
        return;
    }
    if is_signed {
        game.remove_tag(ANNOTATOR);
    }
    for side in Color::ALL {
        let name = format!("{side}Accuracy");
        let stated = format!("{side}: Accuracy {}%", game.tag(&name).unwrap_or_default());
        if summaries.is_empty() || summaries.iter().any(|summary| summary.starts_with(&stated)) {
            game.remove_tag(&name);
        }
    }
    comments::cut(&mut game.main_line.introduction, summary_in);
    let mut position = game.start;
    for ply in &mut game.main_line.plies {
        remove_from(ply, &position);
        position = ply.apply(&position);
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether an `[%eval]` has pawns with two decimals or a mate, and nothing else such as a depth.
pub fn is_our_kind_of_score(command: &str) -> bool {
    let value = command.trim_start_matches("[%eval").trim_end_matches(']').trim_start();
    match value.strip_prefix('#') {
        Some(moves) => is_digits(moves.trim_start_matches('-')),
        None => (value.trim_start_matches('-').split_once('.'))
            .is_some_and(|(pawns, rest)| is_digits(pawns) && is_digits(rest) && rest.len() == 2),
    }
}

fn summary_in(text: &str) -> Option<Range<usize>> {
    let mut sides = comments::words(text).filter(|(_, word)| matches!(*word, "White:" | "Black:"));
    sides.find_map(|(start, side)| {
        let after = start + side.len();
        let is_known = |word: &str| {
            let letters =
                word.trim_matches(|it: char| it.is_ascii_digit() || "().,:%".contains(it));
            letters.is_empty() || SUMMARY_WORDS.split(' ').any(|known| known == letters)
        };
        let known = comments::words(&text[after..])
            .take(LONGEST_SUMMARY)
            .take_while(|(_, word)| is_known(word));
        let known: Vec<_> = known.collect();
        let sentence_end = |from: usize| {
            Some(from + known.get(from..)?.iter().position(|(_, word)| word.ends_with('.'))?)
        };
        let loss = sentence_end(0)
            .filter(|&end| known[0].1 == "Accuracy" && known[end].1 == "centipawns.")?;
        let marks = sentence_end(loss + 1)?;
        let hurry = sentence_end(marks + 1).filter(|_| known[marks + 1].1 == "Mistakes");
        let (at, last_word) = known[hurry.unwrap_or(marks)];
        Some(start..after + at + last_word.len())
    })
}

/// What we say of a marked move.
struct Remark {
    length: usize,
    mark: Nag,
    /// In SAN.
    better: Option<String>,
    has_reason: bool,
}

impl Remark {
    /// With its place. After a person's words, only a reason shows that it is not theirs too.
    fn find(text: &str) -> Option<(usize, Self)> {
        Self::read(text).map(|remark| (0, remark)).or_else(|| {
            let starts = comments::words(text)
                .filter(|(_, word)| word.starts_with(char::is_uppercase) && word.ends_with('.'));
            let mut remarks = starts.filter_map(|(at, _)| Some((at, Self::read(&text[at..])?)));
            remarks.find(|(_, remark)| remark.has_reason)
        })
    }

    /// The one that `text` begins with, but for white space.
    fn read(text: &str) -> Option<Self> {
        const MOST_WORDS: usize = 80;
        let (ends, words): (Vec<_>, Vec<_>) = comments::words(text)
            .take(MOST_WORDS)
            .map(|(at, word)| (at + word.len(), word))
            .unzip();
        for praise in Praise::ALL {
            let sentence = format!("{praise}.");
            let expected: Vec<_> = sentence.split(' ').collect();
            if words.starts_with(&expected) {
                let length = ends[expected.len() - 1];
                return Some(Self { length, mark: praise.nag(), better: None, has_reason: false });
            }
        }
        let verdict =
            Verdict::ALL.into_iter().find(|it| words.first() == Some(&&*format!("{it}.")))?;
        // The dots of move numbers end no sentence.
        let ends_sentence =
            |word: &&&str| word.ends_with('.') && !is_digits(word.trim_end_matches('.'));
        let was = words.windows(2).position(|pair| pair == ["was", "best."]);
        if words[1..].starts_with(&["It", "misses"]) {
            // Its line begins with the better move, which older reviews went on to name again.
            let last = 1 + words[1..].iter().position(|word| ends_sentence(&word))?;
            let colon = words[..last].iter().position(|word| word.ends_with(':'))?;
            let better = Some(words.get(colon + 2)?.trim_end_matches('.').to_owned());
            let length = ends[if was == Some(last + 2) { last + 3 } else { last }];
            return Some(Self { length, mark: verdict.nag(), better, has_reason: true });
        }
        let was = was?;
        let (better, why) = words.get(1..was)?.split_last()?;
        let is_one_sentence = why.iter().filter(ends_sentence).count() == 1;
        let has_reason =
            matches!(why, ["It", ..] | ["The", "strongest", "answer", "is", ..]) && is_one_sentence;
        let (length, better) = (ends[was + 1], Some((*better).to_owned()));
        (why.is_empty() || has_reason).then_some(Self {
            length,
            mark: verdict.nag(),
            better,
            has_reason,
        })
    }
}

/// We add to the end of the last comment before the variations: a score, and then any remark.
fn remove_from(ply: &mut Ply, position: &Position) -> Option<()> {
    let own_notes = ply.notes.iter().take_while(|note| !matches!(note, Note::Variation(_)));
    let index = own_notes.count().checked_sub(1)?;
    let text = ply.notes[index].comment()?;
    let after_commands = text.rfind(']').map_or(0, |bracket| bracket + 1);
    let score = comments::find_all(text, comments::score_in).last();
    let score =
        score.filter(|it| it.end == after_commands && is_our_kind_of_score(&text[it.clone()]));
    let remark = Remark::find(&text[after_commands..]);
    let passage = match (&remark, score) {
        (Some((0, remark)), Some(score)) => score.start..after_commands + remark.length,
        (Some((at, remark)), _) => after_commands + at..after_commands + at + remark.length,
        (None, Some(score)) if text[score.end..].trim().is_empty() => score,
        (None, _) => return None,
    };
    match comments::without(text, [passage]) {
        rest if rest.is_empty() => drop(ply.notes.remove(index)),
        rest => ply.notes[index] = Note::Comment(rest),
    }

    let (_, Remark { mark, better, has_reason, .. }) = remark?;
    ply.notes.retain(|note| !matches!(note, Note::Nag(nag) | Note::Suffix(nag) if *nag == mark));
    let (better, played) = (better?, position.san(ply.mv));
    let is_ours = |line: &Line, first: &str| {
        line.is_bare()
            && (has_reason || line.plies.len() <= LONGEST_VARIATION)
            && line.plies.first().is_some_and(|ply| position.san(ply.mv) == first)
    };
    for first in [has_reason.then_some(played), Some(better)].into_iter().flatten() {
        ply.notes.pop_if(|note| matches!(note, Note::Variation(line) if is_ours(line, &first)));
    }
    Some(())
}
