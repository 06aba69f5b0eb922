//! Taking out the notes that a ledger records.

use std::ops::Range;
use std::sync::LazyLock;

use super::checksum::Checksum;
use super::ledger::{Ledger, spelling};
use super::{OUR_TAGS, comments, shapes};
use crate::chess::{Color, Position};
use crate::formats::pgn::{Game, Note, Ply};
use crate::review::{Praise, Verdict};

/// How our remarks and summaries begin.
static OPENINGS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let verdicts = Verdict::ALL.map(|verdict| verdict.to_string());
    let praises = Praise::ALL.map(|praise| praise.to_string());
    let summaries = Color::ALL.map(|side| format!("{side}: Accuracy"));
    [&verdicts[..], &praises, &summaries].concat()
});
const LONGEST_TEXT: usize = 500;
/// How many plies may have been put in or taken out at one place.
const LONGEST_SHIFT: usize = 20;

pub fn remove_notes(game: &mut Game, ledger: &Ledger) {
    for name in OUR_TAGS {
        let recorded = |value| ledger.has(0, Checksum::of(&format!("{name} {value}")));
        if game.tag(name).is_some_and(recorded) {
            game.remove_tag(name);
        }
    }
    comments::cut(&mut game.main_line.introduction, |text| passage(ledger, 0, text));
    let plies = &mut game.main_line.plies;
    let entries = entries_of(plies, ledger);
    for (numbers, checksum) in &ledger.runs_of_scores {
        remove_run_of_scores(plies, numbers, *checksum);
    }
    let mut position = game.start;
    for (ply, entry) in plies.iter_mut().zip(entries) {
        remove_from(ply, &position, ledger, entry);
        position = ply.apply(&position);
    }
}

/// The number that each ply had when it was reviewed. Two scores in a row show where it has moved.
fn entries_of(plies: &[Ply], ledger: &Ledger) -> Vec<usize> {
    let scores: Vec<_> =
        plies.iter().map(|ply| Some(Checksum::of(&our_kind_of_score(ply)?))).collect();
    let mut entry = 0_usize;
    let locate = |(index, &score): (usize, &Option<Checksum>)| {
        entry += 1;
        if score.is_some() && score != ledger.score(entry) {
            let next_score = scores.get(index + 1).copied().flatten();
            let fits = |&other: &usize| {
                ledger.score(other) == score && ledger.score(other + 1) == next_score
            };
            let nearby = (entry.saturating_sub(LONGEST_SHIFT)..=entry + LONGEST_SHIFT).filter(fits);
            entry = nearby.min_by_key(|other| other.abs_diff(entry)).unwrap_or(entry);
        }
        entry
    };
    scores.iter().enumerate().map(locate).collect()
}

fn our_kind_of_score(ply: &Ply) -> Option<String> {
    comments::scores(ply).find(|score| shapes::is_our_kind_of_score(score))
}

/// One checksum cannot tell which score has changed. A missing one explains it, and otherwise
/// any of them may be a person's.
fn remove_run_of_scores(plies: &mut [Ply], numbers: &Range<usize>, checksum: Checksum) {
    let end = plies.len().min(numbers.end - 1);
    let run = plies.get_mut(numbers.start - 1..end).unwrap_or_default();
    let scores: Vec<String> = run.iter().filter_map(our_kind_of_score).collect();
    if scores.len() < numbers.len() || Checksum::of(&scores.concat()) == checksum {
        run.iter_mut()
            .for_each(|ply| comments::remove_scores(&mut ply.notes, shapes::is_our_kind_of_score));
    }
}

fn remove_from(ply: &mut Ply, position: &Position, ledger: &Ledger, entry: usize) {
    comments::remove_scores(&mut ply.notes, |score| {
        ledger.score(entry) == Some(Checksum::of(score))
    });
    comments::cut(&mut ply.notes, |text| passage(ledger, entry, text));
    let is_recorded = |text: &str| ledger.has(entry, Checksum::of(text));
    ply.notes.retain(|note| match (spelling(note), note) {
        (Some(text), _) if is_recorded(&text) => false,
        // Version 0.1.0 recorded a variation as it is written.
        (Some(_), Note::Variation(line)) => !is_recorded(&line.to_text(position)),
        _ => true,
    });
}

/// Our sentences in a comment that may have a person's before and after them.
fn passage(ledger: &Ledger, entry: usize, comment: &str) -> Option<Range<usize>> {
    comment.match_indices(char::is_uppercase).find_map(|(start, _)| {
        let rest = &comment[start..comment.floor_char_boundary(start + LONGEST_TEXT)];
        OPENINGS.iter().find(|opening| comments::begins_with(rest, opening))?;
        let mut parts = Checksum::up_to_each_dot(rest).into_iter();
        parts
            .find(|&(checksum, _)| ledger.has(entry, checksum))
            .map(|(_, length)| start..start + length)
    })
}
