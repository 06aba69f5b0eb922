//! How one player did, in a game or in many.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{MoveReview, Praise, Verdict, board};
use crate::chess::{Move, Position};

const LAST_OPENING_MOVE: u32 = 12;
const MOST_PIECES_IN_AN_ENDING: u32 = 6;

/// A part of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The first twelve moves.
    Opening,
    /// What lies between.
    Middlegame,
    /// Six pieces or fewer are left, not counting kings and pawns.
    Ending,
}

impl Phase {
    /// In the order of a game.
    pub const ALL: [Self; 3] = [Self::Opening, Self::Middlegame, Self::Ending];

    pub(super) fn of(position: &Position) -> Self {
        if board::officers(position).count() <= MOST_PIECES_IN_AN_ENDING {
            Self::Ending
        } else if position.fullmove_number() <= LAST_OPENING_MOVE {
            Self::Opening
        } else {
            Self::Middlegame
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["opening", "middlegame", "ending"][*self as usize])
    }
}

/// The sum of the moves that it is [extended](Extend) with.
///
/// It displays as a few sentences, such as `Accuracy 91.2% (opening 97.0%, middlegame 88.1%),
/// average loss 31 centipawns. 2 inaccuracies, 1 blunder.`
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// By phase.
    moves: [usize; 3],
    accuracy: [f64; 3],
    lost_centipawns: i64,
    verdicts: [usize; 3],
    praises: [usize; 2],
    has_clocks: bool,
    hurried_errors: usize,
    kinds: BTreeMap<String, usize>,
}

impl Summary {
    /// How many moves were made.
    pub fn moves(&self) -> usize {
        self.moves.iter().sum()
    }

    /// The mean over the moves, from 0 to 100, if there are any.
    pub fn accuracy(&self) -> Option<f64> {
        mean(self.accuracy.iter().sum(), self.moves())
    }

    /// The same for one part of the game.
    pub fn accuracy_in(&self, phase: Phase) -> Option<f64> {
        mean(self.accuracy[phase as usize], self.moves[phase as usize])
    }

    /// The centipawns lost by a move, on average.
    pub fn average_loss(&self) -> Option<f64> {
        mean(self.lost_centipawns as f64, self.moves())
    }

    /// How many moves earned `verdict`.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.verdicts[verdict as usize]
    }

    /// How many moves earned `praise`.
    pub fn praised(&self, praise: Praise) -> usize {
        self.praises[praise as usize]
    }

    /// How many mistakes and blunders came with little time left. `None` without clocks.
    pub fn hurried_errors(&self) -> Option<usize> {
        self.has_clocks.then_some(self.hurried_errors)
    }

    /// The [kinds](super::Reason::kind) of the mistakes and blunders, commonest first.
    pub fn kinds_of_error(&self) -> Vec<(&str, usize)> {
        let mut kinds: Vec<_> =
            self.kinds.iter().map(|(kind, &count)| (&kind[..], count)).collect();
        kinds.sort_by_key(|&(_, count)| Reverse(count));
        kinds
    }

    fn add(&mut self, review: &MoveReview) {
        let phase = review.phase() as usize;
        self.moves[phase] += 1;
        self.accuracy[phase] += review.accuracy();
        self.lost_centipawns += i64::from(review.lost_centipawns());
        self.has_clocks |= review.clock.is_some();
        if let Some(praise) = review.praise {
            self.praises[praise as usize] += 1;
        }
        if let Some(verdict) = review.verdict() {
            self.verdicts[verdict as usize] += 1;
        }
        if review.verdict() >= Some(Verdict::Mistake) {
            self.hurried_errors += usize::from(review.is_hurried);
            if let Some(reason) = &review.reason {
                *self.kinds.entry(reason.kind()).or_default() += 1;
            }
        }
    }
}

impl<'a> Extend<&'a MoveReview> for Summary {
    fn extend<Moves: IntoIterator<Item = &'a MoveReview>>(&mut self, moves: Moves) {
        moves.into_iter().filter(|review| review.played != Move::NULL).for_each(|it| self.add(it));
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some((accuracy, loss)) = self.accuracy().zip(self.average_loss()) else {
            return f.write_str("No moves.");
        };
        let phases =
            Phase::ALL.map(|phase| Some(format!("{phase} {:.1}%", self.accuracy_in(phase)?)));
        write!(
            f,
            "Accuracy {accuracy:.1}% ({}), average loss {loss:.0} centipawns.",
            list(phases)
        )?;

        let marks = list([
            counted(self.count(Verdict::Inaccuracy), "inaccuracy", "inaccuracies"),
            counted(self.count(Verdict::Mistake), "mistake", "mistakes"),
            counted(self.count(Verdict::Blunder), "blunder", "blunders"),
            counted(self.praised(Praise::OnlyMove), "only move", "only moves"),
            counted(self.praised(Praise::Sacrifice), "sound sacrifice", "sound sacrifices"),
        ]);
        write!(f, " {}.", if marks.is_empty() { "No errors" } else { &marks })?;
        match self.hurried_errors {
            0 => Ok(()),
            hurried => {
                let errors = self.count(Verdict::Mistake) + self.count(Verdict::Blunder);
                write!(f, " Mistakes and blunders with little time left: {hurried} of {errors}.")
            }
        }
    }
}

fn mean(total: f64, count: usize) -> Option<f64> {
    (count > 0).then(|| total / count as f64)
}

fn counted(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
}

fn list(items: impl IntoIterator<Item = Option<String>>) -> String {
    items.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
