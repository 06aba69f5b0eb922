//! The reasons for refusing a move.

use thiserror::Error;

use crate::chess::{Role, Square};

/// Why a move was refused. No message repeats the input.
// XBoard swallows a refusal that has `board`, `name`, `depth`, `result` or `?` in it.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    #[error("that is not a move like e2e4 or Nf3")]
    Malformed,
    #[error("the game is over")]
    GameOver,
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the piece on {0} belongs to the other side")]
    OpponentsPiece(Square),
    #[error("the piece on {0} is not a {1}")]
    WrongPiece(Square, Role),
    #[error("{0} is taken by a piece of the same side")]
    OwnPieceOnTarget(Square),
    #[error("no {0} can move to {1}")]
    NoneCanReach(Role, Square),
    #[error("the {0} cannot move from {1} to {2}")]
    CannotReach(Role, Square, Square),
    #[error("the piece on {0} is in the way")]
    Blocked(Square),
    #[error("the {0} is pinned")]
    Pinned(Role),
    #[error("the king is in check")]
    StillInCheck,
    #[error("the king would be in check")]
    IntoCheck,
    #[error("ambiguous: the pieces on {0} and {1} can both move there")]
    Ambiguous(Square, Square),
    #[error("the promotion piece is missing: add q, r, b or n")]
    PromotionMissing,
    #[error("a pawn cannot promote to a {0}")]
    PromotionTo(Role),
    #[error("only a pawn that reaches the last rank promotes")]
    NotAPromotion,
    #[error("there is no right to castle on that side")]
    NoCastlingRight,
    #[error("the king cannot castle out of check")]
    CastlingOutOfCheck,
    #[error("the king cannot castle through check on {0}")]
    CastlingThroughCheck(Square),
    #[error("that move belongs to another position")]
    Foreign,
}
