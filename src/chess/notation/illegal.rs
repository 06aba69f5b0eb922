//! The reasons for refusing a move.

use thiserror::Error;

use crate::chess::{Role, Square};

/// Why a move was refused. No message repeats the input.
// XBoard swallows a refusal that has `board`, `name`, `depth`, `result` or `?` in it.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    /// The text is no move in any notation.
    #[error("that is not a move like e2e4 or Nf3")]
    Malformed,
    /// The side to move is mated or stalemated.
    #[error("the game is over")]
    GameOver,
    /// The square to move from is empty.
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    /// The square to move from has a man of the other side.
    #[error("the piece on {0} belongs to the other side")]
    OpponentsPiece(Square),
    /// The man on the square is not of the role that was named.
    #[error("the piece on {0} is not a {1}")]
    WrongPiece(Square, Role),
    /// The square to move to has a man of the same side.
    #[error("{0} is taken by a piece of the same side")]
    OwnPieceOnTarget(Square),
    /// No man of this role can go to this square.
    #[error("no {0} can move to {1}")]
    NoneCanReach(Role, Square),
    /// A man of this role does not move from the first square to the second.
    #[error("the {0} cannot move from {1} to {2}")]
    CannotReach(Role, Square, Square),
    /// A man on this square is in the way.
    #[error("the piece on {0} is in the way")]
    Blocked(Square),
    /// The man of this role shields its king.
    #[error("the {0} is pinned")]
    Pinned(Role),
    /// The move does not answer a check.
    #[error("the king is in check")]
    StillInCheck,
    /// The move would put the mover's king in check.
    #[error("the king would be in check")]
    IntoCheck,
    /// The text fits the men on both squares.
    #[error("ambiguous: the pieces on {0} and {1} can both move there")]
    Ambiguous(Square, Square),
    /// A pawn reaches the last rank, and no role is given.
    #[error("the promotion piece is missing: add q, r, b or n")]
    PromotionMissing,
    /// The role given is a pawn or a king.
    #[error("a pawn cannot promote to a {0}")]
    PromotionTo(Role),
    /// A role is given for a move that does not promote.
    #[error("only a pawn that reaches the last rank promotes")]
    NotAPromotion,
    /// The king or that rook has lost its right to castle.
    #[error("there is no right to castle on that side")]
    NoCastlingRight,
    /// The king that would castle is in check.
    #[error("the king cannot castle out of check")]
    CastlingOutOfCheck,
    /// This square on the king's way is attacked.
    #[error("the king cannot castle through check on {0}")]
    CastlingThroughCheck(Square),
    /// The [`Move`](crate::chess::Move) was made for a different position.
    #[error("that move belongs to another position")]
    Foreign,
}
