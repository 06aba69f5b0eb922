//! How one player did, in a game or in many.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::ops::AddAssign;

use super::{MoveReview, Praise, Review, Verdict, accuracy, board};
use crate::chess::{Color, Move, Position};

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

/// How one side played a game, or a player several.
///
/// It displays as a few sentences, such as `Accuracy 91.2% (opening 97.0%, middlegame 88.1%),
/// average loss 31 centipawns. 2 inaccuracies, 1 blunder.`
#[derive(Clone, Debug, Default)]
pub struct Summary {
    moves: usize,
    accuracy: Mean,
    accuracy_by_phase: [Mean; 3],
    lost_centipawns: i64,
    verdicts: [usize; 3],
    praises: [usize; 2],
    has_clocks: bool,
    hurried_errors: usize,
    kinds: BTreeMap<String, usize>,
}

impl Summary {
    pub(super) fn of(review: &Review, side: Color) -> Self {
        let mut moves: Vec<_> = review.moves.iter().zip(accuracy::of_each_move(review)).collect();
        moves
            .retain(|(it, _)| review.judges(side) && it.mover() == side && it.played != Move::NULL);
        let accuracy_in = |phases: &[Phase]| {
            let moves = moves.iter().filter(|(it, _)| phases.contains(&it.phase()));
            Mean::of(accuracy::mean(moves.map(|&(_, accuracy)| accuracy)))
        };
        let mut summary = Self {
            accuracy: accuracy_in(&Phase::ALL),
            accuracy_by_phase: Phase::ALL.map(|phase| accuracy_in(&[phase])),
            ..Self::default()
        };
        moves.iter().for_each(|(review, _)| summary.add(review));
        summary
    }

    /// Takes in other games. Each accuracy becomes the mean over the games.
    pub fn merge(&mut self, other: &Self) {
        self.moves += other.moves;
        self.accuracy += other.accuracy;
        add_each(&mut self.accuracy_by_phase, other.accuracy_by_phase);
        self.lost_centipawns += other.lost_centipawns;
        add_each(&mut self.verdicts, other.verdicts);
        add_each(&mut self.praises, other.praises);
        self.has_clocks |= other.has_clocks;
        self.hurried_errors += other.hurried_errors;
        for (kind, count) in &other.kinds {
            *self.kinds.entry(kind.clone()).or_default() += count;
        }
    }

    /// How many moves were made.
    pub fn moves(&self) -> usize {
        self.moves
    }

    /// From 0 to 100 as Lichess defines it, if there are any moves.
    pub fn accuracy(&self) -> Option<f64> {
        self.accuracy.value()
    }

    /// The same for one part of the game.
    pub fn accuracy_in(&self, phase: Phase) -> Option<f64> {
        self.accuracy_by_phase[phase as usize].value()
    }

    /// The centipawns lost by a move, on average.
    pub fn average_loss(&self) -> Option<f64> {
        Mean { total: self.lost_centipawns as f64, count: self.moves }.value()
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
        self.moves += 1;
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

#[derive(Clone, Copy, Debug, Default)]
struct Mean {
    total: f64,
    count: usize,
}

impl Mean {
    fn of(value: Option<f64>) -> Self {
        value.map_or_else(Self::default, |total| Self { total, count: 1 })
    }

    fn value(self) -> Option<f64> {
        (self.count > 0).then(|| self.total / self.count as f64)
    }
}

impl AddAssign for Mean {
    fn add_assign(&mut self, other: Self) {
        self.total += other.total;
        self.count += other.count;
    }
}

fn add_each<T: AddAssign, const N: usize>(sums: &mut [T; N], others: [T; N]) {
    sums.iter_mut().zip(others).for_each(|(sum, other)| *sum += other);
}

fn counted(count: usize, one: &str, many: &str) -> Option<String> {
    (count > 0).then(|| format!("{count} {}", if count == 1 { one } else { many }))
}

fn list(items: impl IntoIterator<Item = Option<String>>) -> String {
    items.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
