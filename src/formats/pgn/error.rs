//! Why a game is refused.

use thiserror::Error;

use super::parser::MAX_NESTING;
use crate::chess::{FenError, IllegalMove};

/// Why one game cannot be read. The next one may be sound.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// Such as a title above the first game of a file, or a comment after the last.
    #[error("there is no game, only comments")]
    OnlyComments,
    /// This text opens a bracket, but is no name with a value among the tags.
    #[error("{0} is not a tag")]
    MalformedTag(String),
    /// The `Variant` tag has this value, which is neither chess nor Chess960.
    #[error("the variant \"{0}\" is not supported")]
    UnknownVariant(String),
    /// The `Variant` tag has this value, which does not say how the game starts.
    #[error("the variant \"{0}\" needs a FEN tag")]
    MissingFen(String),
    /// The `FEN` tag gives no position.
    #[error("the FEN tag is wrong: {0}")]
    Fen(#[from] FenError),
    /// A move of the main line or of a variation cannot be played.
    #[error("cannot play {written}: {reason}")]
    IllegalMove {
        /// The move as it stands, with its number.
        written: String,
        /// What is wrong with it.
        reason: IllegalMove,
    },
    /// A side in check passes, at this move number.
    #[error("cannot play {0} --: the king is in check")]
    NullMoveInCheck(String),
    /// The move numbers show that moves are missing, or that there are too many.
    #[error("line {line_number} has move {written} where {due} is due")]
    MoveNumber {
        /// The move as it stands, with the number that it has there.
        written: String,
        /// The number that the moves before it lead to, such as `3.` or `3...`.
        due: String,
        /// Where it stands in the file.
        line_number: u64,
    },
    /// A `{` on this line has no `}`.
    #[error("the comment on line {0} has no closing brace")]
    UnclosedComment(u64),
    /// A `}` on this line has no `{`.
    #[error("the closing brace on line {0} ends no comment")]
    StrayBrace(u64),
    /// A `(` has no `)`.
    #[error("a variation has no closing parenthesis")]
    UnclosedVariation,
    /// A `)` has no `(`.
    #[error("a closing parenthesis ends no variation")]
    StrayParenthesis,
    /// A variation opens before any move that it could replace.
    #[error("a variation follows no move")]
    VariationWithoutMove,
    /// Variations are nested too deeply.
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
}
