//! The score of a position in a game, which is always White's.

use std::fmt;

use crate::chess::Color;
use crate::engine::Value;

/// The lead, in centipawns, that multiplies the odds of winning by e.
///
/// People hold bad positions and spoil good ones far more often than engines, so this curve is
/// much flatter than the one behind the engine's own win, draw and loss figures.
/// It is the curve that Lichess fitted to its players' games.
const SPREAD: f64 = 1.0 / 0.003_682_08;

/// A score that does not change sides from move to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evaluation {
    /// Positive if White stands better.
    ForWhite(Value),
    /// The game is over.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
}

impl Evaluation {
    /// Neither side stands better.
    pub const DRAW: Self = Self::ForWhite(Value::Centipawns(0));

    /// From a `value` that is positive if `side` stands better.
    pub fn for_side(value: Value, side: Color) -> Self {
        Self::ForWhite(side.pick(value, -value))
    }

    /// The winning chances of `side` in percent, with a draw counting half.
    pub fn chances(self, side: Color) -> f64 {
        let white = match self {
            Self::ForWhite(value) => {
                100.0 / (1.0 + (-f64::from(value.centipawns()) / SPREAD).exp())
            }
            Self::Checkmate { winner } => winner.pick(100.0, 0.0),
        };
        side.pick(white, 100.0 - white)
    }

    /// The moves in which `side` mates, if it does: 0 if it already has.
    pub fn mate_for(self, side: Color) -> Option<u32> {
        match self {
            Self::ForWhite(Value::Mate(moves)) => {
                (side.pick(moves, -moves) > 0).then_some(moves.unsigned_abs())
            }
            Self::ForWhite(Value::Centipawns(_)) => None,
            Self::Checkmate { winner } => (winner == side).then_some(0),
        }
    }

    /// The lead of `side`, in which a mate is beyond any other.
    pub(super) fn centipawns(self, side: Color) -> i32 {
        let white = match self {
            Self::ForWhite(value) => value,
            Self::Checkmate { winner } => Value::Mate(winner.pick(1, -1)),
        };
        side.pick(white, -white).centipawns()
    }

    /// The lead of `side`, up to ten pawns either way: beyond that, more means nothing.
    pub(super) fn capped_centipawns(self, side: Color) -> i32 {
        self.centipawns(side).clamp(-1000, 1000)
    }

    /// The same, as a score.
    pub(super) fn capped(self) -> Self {
        Self::ForWhite(Value::Centipawns(self.capped_centipawns(Color::White)))
    }

    /// Whether this may be the score of a forced draw.
    pub(super) fn is_dead_level(self) -> bool {
        self.capped_centipawns(Color::White).abs() <= 5
    }

    /// The command that other programs read from a comment. A finished game has none.
    pub fn to_command(self) -> Option<String> {
        let Self::ForWhite(value) = self else { return None };
        Some(format!("[%eval {}]", value.to_string().trim_start_matches('+')))
    }
}

impl fmt::Display for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ForWhite(value) => value.fmt(f),
            Self::Checkmate { .. } => f.write_str("checkmate"),
        }
    }
}
