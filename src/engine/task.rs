//! What a front end asks of a search.

use crate::chess::Move;
use crate::search::{Limits, MateQuestion};

/// A search to run on the engine's current position.
#[derive(Clone, Debug)]
pub struct Task {
    pub(super) purpose: Purpose,
    pub(super) timing: Timing,
    pub(super) expected_move: Option<Move>,
    pub(super) root_moves: Option<Vec<Move>>,
    pub(super) lines: Option<usize>,
    pub(super) mate: Option<MateQuestion>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Play,
    Analysis,
}

/// When a search may give its decision.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Timing {
    /// As soon as it reaches a limit or has nothing left to search.
    Limited(Limits),
    /// Only after a stop or a ponder hit.
    Open,
}

impl Task {
    /// Chooses a move in a game: with the book, the level, contempt, and ties drawn at random.
    pub fn play(limits: Limits) -> Self {
        Self::new(Purpose::Play, Timing::Limited(limits))
    }

    /// Prepares [`play`](Self::play) on the opponent's time, until a ponder hit or a stop.
    ///
    /// `expected_move` is the opponent's move to assume; `None` if the game already has it.
    pub fn ponder(expected_move: Option<Move>) -> Self {
        Self { expected_move, ..Self::new(Purpose::Play, Timing::Open) }
    }

    /// Judges the position at full strength, with no book, contempt or chance.
    pub fn analyse(limits: Limits) -> Self {
        Self::new(Purpose::Analysis, Timing::Limited(limits))
    }

    /// Like [`analyse`](Self::analyse), but decides only when stopped, even with no move to search.
    pub fn analyse_until_stopped() -> Self {
        Self::new(Purpose::Analysis, Timing::Open)
    }

    /// Considers only these moves. If none of them is legal, the decision has no move.
    #[doc(alias = "searchmoves")]
    #[must_use]
    pub fn among(self, moves: impl IntoIterator<Item = Move>) -> Self {
        Self { root_moves: Some(moves.into_iter().collect()), ..self }
    }

    /// Reports this many lines, whatever the option `MultiPV` says.
    #[doc(alias = "MultiPV")]
    #[must_use]
    pub fn with_lines(self, lines: usize) -> Self {
        Self { lines: Some(lines.max(1)), ..self }
    }

    /// With [`Limits::mate`], finds every first move that mates in time, and reports a line for each.
    #[doc(alias = "cook")]
    #[must_use]
    pub fn with_every_key(self) -> Self {
        Self { mate: self.mate.map(|mate| MateQuestion { wants_every_key: true, ..mate }), ..self }
    }

    /// Pondering has no limits yet, but has to know whether it looks for a mate.
    pub(crate) fn seeking_mate(self, moves: Option<u32>) -> Self {
        Self { mate: moves.map(|moves| MateQuestion { moves, wants_every_key: false }), ..self }
    }

    fn new(purpose: Purpose, timing: Timing) -> Self {
        let mate = if let Timing::Limited(limits) = timing { limits.mate } else { None };
        Self { purpose, timing, expected_move: None, root_moves: None, lines: None, mate: None }
            .seeking_mate(mate)
    }
}
