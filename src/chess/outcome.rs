//! The ways in which the rules end a game.

use std::fmt;

use super::Color;

/// A mate, a stalemate, or a draw that either side may claim.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The side to move is in check and has no move.
    Checkmate {
        /// The side that gave mate.
        winner: Color,
    },
    /// The side to move has no move, but is not in check.
    Stalemate,
    /// No sequence of moves can mate.
    InsufficientMaterial,
    /// Each side has made fifty moves without a capture or a pawn move.
    FiftyMoves,
    /// The position stands for at least the third time.
    Repetition,
}

impl Outcome {
    /// Whether no move is left. The other outcomes are claims, and play may go on after them.
    pub fn is_final(self) -> bool {
        matches!(self, Self::Checkmate { .. } | Self::Stalemate)
    }

    /// `None` for a draw.
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Checkmate { winner } => Some(winner),
            _ => None,
        }
    }

    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| winner.pick("1-0", "0-1"))
    }
}

/// The comment that goes with the result, such as `White mates`.
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Checkmate { winner } => write!(f, "{winner} mates"),
            Self::Stalemate => f.write_str("Stalemate"),
            Self::InsufficientMaterial => f.write_str("Draw by insufficient material"),
            Self::FiftyMoves => f.write_str("Draw by the fifty-move rule"),
            Self::Repetition => f.write_str("Draw by repetition"),
        }
    }
}
