//! The ways in which the rules end a game.

use std::fmt;

use super::{Color, Position, Role};

/// The game is drawn after this many plies with no capture or pawn move.
pub const FIFTY_MOVES: u16 = 100;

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

impl Position {
    /// Whether the men on the board allow `side` to mate, with the other side's help if need be.
    /// If not, the other side's flag gives it only a draw.
    pub fn has_mating_material(&self, side: Color) -> bool {
        let men = |side| self.by_color(side) & !self.by_role(Role::King);
        let (own, bishops) = (men(side), self.by_role(Role::Bishop));
        // A lone minor piece needs an enemy man that hems its king in and cannot parry the check.
        if own == self.pieces(side, Role::Bishop) {
            let blockers = self.by_role(Role::Pawn) | self.by_role(Role::Knight);
            own.any() && (bishops.has_both_shades() || blockers.any())
        } else if own == self.pieces(side, Role::Knight) && !own.has_several() {
            (men(!side) & !self.by_role(Role::Queen)).any()
        } else {
            true
        }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn a_minor_piece_mates_only_with_the_right_help() {
        for (theirs, ours, expected) in [
            ("q", "1", false),
            ("1", "R", true),
            ("q", "N", false),
            ("r", "N", true),
            ("r", "B", false),
            ("n", "B", true),
            ("b", "B", true),
        ] {
            let fen = format!("7k/8/1{theirs}6/8/8/1{ours}6/8/7K w").replace("116", "8");
            let position = Position::from_fen(&fen, Variant::Standard).unwrap();
            assert_eq!(position.has_mating_material(Color::White), expected, "{fen}");
        }
    }
}
