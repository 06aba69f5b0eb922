//! Which of a game's notes are ours.
//!
//! Their wording cannot tell: people and other programs write `Blunder. Nc6 was best.` too. So the
//! tag `RocadaNotes` keeps a checksum of each, and a note that has been edited no longer matches.
//!
//! | Entry | Checksums |
//! |---|---|
//! | `PLY:` | One for each note on that ply but its score. Ply 0 has the tags and the summaries |
//! | `PLY=` | One for the score of that ply, and of each ply after it |
//! | `FIRST-LAST:` | One for all the scores of these plies. Only read: 0.1.0 wrote it |

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::checksum::Checksum;
use crate::chess::Variant;
use crate::formats::pgn::{Game, Note, Tag};

const TAG: &str = "RocadaNotes";
/// A longer ledger goes on in `RocadaNotes2`, so that its lines stay under 80 characters.
const LONGEST_VALUE: usize = 60;

#[derive(Default)]
pub struct Ledger {
    notes: BTreeSet<(usize, Checksum)>,
    scores: BTreeMap<usize, Checksum>,
    /// In order, and without overlap.
    pub runs_of_scores: Vec<(Range<usize>, Checksum)>,
}

impl Ledger {
    pub fn enter_text(&mut self, ply: usize, text: &str) {
        self.notes.insert((ply, Checksum::of(text)));
    }

    pub fn enter_score(&mut self, ply: usize, score: &str) {
        self.scores.insert(ply, Checksum::of(score));
    }

    pub fn has(&self, ply: usize, checksum: Checksum) -> bool {
        self.notes.contains(&(ply, checksum))
    }

    pub fn score(&self, ply: usize) -> Option<Checksum> {
        self.scores.get(&ply).copied()
    }

    /// The last ply that has a note.
    #[cfg(feature = "cli")]
    pub fn last_ply(&self) -> usize {
        let of_notes = self.notes.last().map(|&(ply, _)| ply);
        let of_runs = self.runs_of_scores.last().map(|(plies, _)| plies.end - 1);
        of_notes.max(of_runs).max(self.scores.keys().next_back().copied()).unwrap_or(0)
    }

    pub fn write_into(self, game: &mut Game) {
        let scores = self.scores.into_iter().map(|(ply, checksum)| ('=', ply, checksum));
        let notes = self.notes.into_iter().map(|(ply, checksum)| (':', ply, checksum));
        let (mut values, mut value, mut open_entry) = (Vec::new(), String::new(), None);
        for (sign, ply, checksum) in scores.chain(notes) {
            let label = format!(" {ply}{sign}");
            let mut needs_label = open_entry != Some((sign, ply));
            if value.len() + 3 + if needs_label { label.len() } else { 0 } > LONGEST_VALUE {
                values.push(std::mem::take(&mut value));
                needs_label = true;
            }
            value.extend(needs_label.then_some(label));
            value.extend(checksum.characters());
            open_entry = Some((sign, ply + usize::from(sign == '=')));
        }
        values.push(value);
        let names =
            [TAG.to_owned()].into_iter().chain((2..).map(|part: u32| format!("{TAG}{part}")));
        game.tags.extend(names.zip(values).map(|(name, value)| Tag::new(&name, value.trim())));
    }

    /// An entry that makes no sense claims nothing.
    pub fn read(game: &Game) -> Option<Self> {
        let mut tags = game.tags.iter().filter(|tag| is_part(tag)).peekable();
        tags.peek()?;
        let mut ledger = Self::default();
        for value in tags.map(Tag::value) {
            for entry in value.split(' ') {
                ledger.read_entry(entry);
            }
        }
        Some(ledger)
    }

    pub fn remove_from(game: &mut Game) {
        game.tags.retain(|tag| !is_part(tag));
    }

    fn read_entry(&mut self, entry: &str) -> Option<()> {
        let number = |text: &str| {
            text.parse::<u32>().ok().filter(|&ply| ply < 1 << 24).map(|ply| ply as usize)
        };
        if let Some((first, checksums)) = entry.split_once('=') {
            self.scores.extend((number(first)?..).zip(Checksum::read_all(checksums)));
            return Some(());
        }
        let (plies, checksums) = entry.split_once(':')?;
        let mut checksums = Checksum::read_all(checksums);
        if let Some((first, last)) = plies.split_once('-') {
            let plies = number(first)?..number(last)? + 1;
            let earliest = self.runs_of_scores.last().map_or(1, |(earlier, _)| earlier.end);
            let is_sound = plies.start >= earliest && !plies.is_empty();
            self.runs_of_scores.push((plies, checksums.next().filter(|_| is_sound)?));
        } else {
            let ply = number(plies)?;
            self.notes.extend(checksums.map(|checksum| (ply, checksum)));
        }
        Some(())
    }
}

fn is_part(tag: &Tag) -> bool {
    tag.name.trim_end_matches(|it: char| it.is_ascii_digit()).eq_ignore_ascii_case(TAG)
}

/// A glyph or a plain variation, the same however it is written and whatever moves precede it.
pub fn spelling(note: &Note) -> Option<String> {
    match note {
        Note::Nag(nag) | Note::Suffix(nag) => Some(format!("${}", nag.0)),
        Note::Variation(line) if line.is_bare() => {
            Some(line.plies.iter().map(|ply| ply.mv.coordinates(Variant::Chess960)).collect())
        }
        _ => None,
    }
}
