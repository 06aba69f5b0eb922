//! The tokens of PGN.

use std::fmt;

use super::{GameError, GameResult, Note, Tag};

/// A token and where it stands.
pub(super) struct Lexeme {
    pub token: Token,
    pub line_number: u64,
    /// How many stand between it and the token before.
    pub line_breaks: usize,
    /// Where its word starts in the transcript.
    pub offset: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Tag(Tag),
    /// Other text in brackets. Among the tags, it may be one that lacks its quotes.
    Bracketed(String),
    /// Any note but a variation.
    Note(Note),
    Number(Number),
    /// Says nothing that the moves do not, as `e.p.` does.
    Filler,
    /// A move with any glyphs that are joined to it, or a word that is nothing else.
    Move(String),
    NullMove,
    OpenVariation,
    CloseVariation,
    Result(GameResult),
    /// Stands before the other tokens of a word such as `0-0` or `+/-`, which may be the result.
    PerhapsForfeit(GameResult),
    Fault(GameError),
    /// A fault that takes the rest of its game with it.
    Truncated(GameError),
}

/// A move number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    /// Whether it has several dots.
    pub is_blacks: bool,
}

impl Number {
    /// `1.` may begin a game.
    pub fn is_first(self) -> bool {
        self.value == 1 && !self.is_blacks
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.value, if self.is_blacks { "..." } else { "." })
    }
}
