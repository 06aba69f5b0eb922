//! Which of a game's notes are ours.
//!
//! Their wording cannot tell: people and other programs write `Blunder. Nc6 was best.` too. So the
//! tag `RocadaNotes` keeps a checksum of each, and a note that has been edited no longer matches.
//! It lists `PLY:` and three characters for each note on that ply, where ply 0 has the tags and
//! the summaries, and `FIRST-LAST:` and three characters for the scores of a run of plies.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{OUR_TAGS, comments};
use crate::chess::{Color, Position};
use crate::formats::pgn::{Game, Note};
use crate::review::{Praise, Verdict};

const TAG: &str = "RocadaNotes";
/// PGN allows no longer value, so a long ledger goes on in `RocadaNotes2`.
const LONGEST_TAG: usize = 255;
const LONGEST_TEXT: usize = 500;
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

#[derive(Default)]
pub struct Ledger {
    /// The checksums of each ply.
    notes: BTreeMap<usize, String>,
    /// Each run's first and last ply, and its text, or its checksum once it has been written.
    scores: Vec<(usize, usize, String)>,
}

impl Ledger {
    pub fn enter_text(&mut self, ply: usize, text: &str) {
        self.notes.entry(ply).or_default().push_str(&checksum(text));
    }

    pub fn enter_tag(&mut self, name: &str, value: &str) {
        self.enter_text(0, &format!("{name} {value}"));
    }

    pub fn enter_note(&mut self, ply: usize, note: &Note, position: &Position) {
        if let Some(text) = spelling(note, position) {
            self.enter_text(ply, &text);
        }
    }

    pub fn enter_score(&mut self, ply: usize, score: &str) {
        match self.scores.last_mut() {
            Some((_, last, text)) if *last + 1 == ply => {
                *last = ply;
                text.push_str(score);
            }
            _ => self.scores.push((ply, ply, score.to_owned())),
        }
    }

    pub fn write_into(self, game: &mut Game) {
        let scores = self
            .scores
            .iter()
            .map(|(first, last, text)| format!("{first}-{last}:{}", checksum(text)));
        let notes = self.notes.iter().map(|(ply, checksums)| format!("{ply}:{checksums}"));
        let mut values = vec![String::new()];
        for entry in scores.chain(notes) {
            match values.last_mut().filter(|value| value.len() + 1 + entry.len() <= LONGEST_TAG) {
                Some(value) => value.extend([" ", &entry]),
                None => values.push(entry),
            }
        }
        tag_names().zip(values).for_each(|(name, value)| game.set_tag(&name, value.trim()));
    }

    /// Reads the ledger, and takes its tags out. An entry that makes no sense claims nothing.
    pub fn take_from(game: &mut Game) -> Option<Self> {
        let values: Vec<String> = tag_names().map_while(|name| game.remove_tag(&name)).collect();
        let mut ledger = Self::default();
        let entries = values.iter().flat_map(|value| value.split(' '));
        for (plies, checksums) in entries.filter_map(|entry| entry.split_once(':')) {
            match plies.split('-').map(str::parse).collect::<Result<Vec<usize>, _>>().as_deref() {
                Ok(&[ply]) => drop(ledger.notes.insert(ply, checksums.to_owned())),
                Ok(&[first @ (1..), last]) => {
                    ledger.scores.push((first, last, checksums.to_owned()))
                }
                _ => {}
            }
        }
        (!values.is_empty()).then_some(ledger)
    }

    pub fn remove_its_notes(&self, game: &mut Game) {
        for name in OUR_TAGS {
            if game.tag(name).is_some_and(|value| self.has(0, &format!("{name} {value}"))) {
                game.remove_tag(name);
            }
        }
        comments::cut(&mut game.main_line.introduction, |text| self.passage(0, text));

        for (first, last, recorded) in &self.scores {
            let run = game.main_line.plies.get_mut(first - 1..*last).unwrap_or_default();
            if checksum(&run.iter().filter_map(comments::score).collect::<String>()) == *recorded {
                run.iter_mut().for_each(|ply| comments::remove_scores(&mut ply.notes));
            }
        }
        let replayed = game.replay();
        for (number, (ply, (position, _))) in
            (1..).zip(game.main_line.plies.iter_mut().zip(replayed.history()))
        {
            comments::cut(&mut ply.notes, |text| self.passage(number, text));
            ply.notes.retain(|note| {
                !spelling(note, position).is_some_and(|text| self.has(number, &text))
            });
        }
    }

    fn has(&self, ply: usize, text: &str) -> bool {
        let recorded = self.notes.get(&ply).map_or("", String::as_str);
        recorded.as_bytes().chunks(3).any(|one| one == checksum(text).as_bytes())
    }

    /// Our sentences in a comment that may have a person's before and after them.
    fn passage(&self, ply: usize, comment: &str) -> Option<Range<usize>> {
        self.notes.get(&ply)?;
        let openings = (Verdict::ALL.map(|verdict| verdict.to_string()).into_iter())
            .chain(Praise::ALL.map(|praise| praise.to_string()))
            .chain(Color::ALL.map(|side| format!("{side}: Accuracy")));
        openings.into_iter().find_map(|opening| {
            let first_word = opening.split(' ').next()?;
            comment.match_indices(first_word).find_map(|(start, _)| {
                let rest = &comment[start..comment.floor_char_boundary(start + LONGEST_TEXT)];
                let mut ends = rest.match_indices('.').map(|(at, _)| at + 1);
                let is_ours = |text: &str| {
                    comments::in_one_line(text).starts_with(&opening) && self.has(ply, text)
                };
                ends.find(|&end| is_ours(&rest[..end])).map(|end| start..start + end)
            })
        })
    }
}

fn tag_names() -> impl Iterator<Item = String> {
    [TAG.to_owned()].into_iter().chain((2..).map(|part: u32| format!("{TAG}{part}")))
}

/// A glyph or a variation, the same however a program chooses to write it.
fn spelling(note: &Note, position: &Position) -> Option<String> {
    match note {
        Note::Nag(nag) | Note::Suffix(nag) => Some(format!("${}", nag.0)),
        Note::Variation(line) => Some(line.to_text(position)),
        Note::Comment(_) | Note::RestOfLine(_) => None,
    }
}

fn checksum(text: &str) -> String {
    let sum = crc32fast::hash(comments::in_one_line(text).as_bytes()) as usize;
    [0, 6, 12].into_iter().map(|shift| char::from(DIGITS[sum >> shift & 63])).collect()
}
