//! The tokens of PGN.

use super::{GameError, GameResult, Note, Tag};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(Tag),
    /// Any note but a variation.
    Note(Note),
    /// `1.`, the one move number that matters: it may begin a game.
    MoveOne,
    /// Says nothing that the moves do not, as other move numbers and `e.p.` do.
    Filler,
    /// A move with any glyphs that are joined to it, or a word that is nothing else.
    Move(String),
    NullMove,
    OpenVariation,
    CloseVariation,
    Result(GameResult),
    Fault(GameError),
}
