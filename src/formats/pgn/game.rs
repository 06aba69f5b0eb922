//! A game as a PGN file holds it.

use super::{GameResult, Tag};
use crate::chess::{GameInstance, Move, Position, Variant};

/// A game whose moves, those of its variations too, are all legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Comment lines that stand before the tags.
    pub preamble: Vec<Note>,
    /// In the order of the file.
    pub tags: Vec<Tag>,
    /// The position of the `FEN` tag, or else the usual one.
    pub start: Position,
    /// Standard chess or Chess960.
    pub variant: Variant,
    /// The moves that were played.
    pub main_line: Line,
    /// What ends the movetext.
    pub result: GameResult,
}

impl Game {
    /// The value of a tag, whatever the case of its name.
    pub fn tag(&self, name: &str) -> Option<String> {
        Tag::find(&self.tags, name)
    }

    /// Adds a tag, unless the game has one of that name.
    pub fn add_tag(&mut self, name: &str, value: &str) {
        if self.tag(name).is_none() {
            self.tags.push(Tag::new(name, value));
        }
    }

    /// Adds a tag, or replaces the one of that name.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter_mut().find(|tag| tag.name.eq_ignore_ascii_case(name)) {
            Some(tag) => *tag = Tag::new(name, value),
            None => self.tags.push(Tag::new(name, value)),
        }
    }

    /// Takes out every tag of that name.
    pub(crate) fn remove_tag(&mut self, name: &str) {
        self.tags.retain(|tag| !tag.name.eq_ignore_ascii_case(name));
    }

    /// The main line, played to its end.
    pub fn replay(&self) -> GameInstance {
        let mut game = GameInstance::new(self.start, self.variant);
        for ply in &self.main_line.plies {
            game.play(ply.mv).expect("the moves of a game are legal");
        }
        game
    }
}

/// The main line or a variation.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// What stands before the first move.
    pub introduction: Vec<Note>,
    /// The moves, in order.
    pub plies: Vec<Ply>,
}

impl Line {
    /// A line with no notes.
    pub fn from_moves(moves: &[Move]) -> Self {
        let plies = moves.iter().map(|&mv| Ply { mv, notes: Vec::new() }).collect();
        Self { introduction: Vec::new(), plies }
    }

    /// Whether it has moves, and nothing else such as a note or a pass.
    pub(crate) fn is_bare(&self) -> bool {
        let is_bare = |ply: &Ply| ply.notes.is_empty() && ply.mv != Move::NULL;
        self.introduction.is_empty() && !self.plies.is_empty() && self.plies.iter().all(is_bare)
    }
}

/// A move and everything between it and the next one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ply {
    /// May be [`Move::NULL`].
    pub mv: Move,
    /// Its glyphs, comments and variations, in the order of the file.
    pub notes: Vec<Note>,
}

impl Ply {
    /// The glyph that judges this move, such as `?!`.
    pub fn mark(&self) -> Option<Nag> {
        self.notes.iter().find_map(|note| match note {
            Note::Nag(nag) | Note::Suffix(nag) => nag.suffix().and(Some(*nag)),
            _ => None,
        })
    }

    /// The text of each comment after this move.
    pub fn comments(&self) -> impl Iterator<Item = &str> {
        self.notes.iter().filter_map(Note::comment)
    }

    pub(crate) fn apply(&self, position: &Position) -> Position {
        match self.mv {
            Move::NULL => position.pass().expect("a game has no null move in check"),
            mv => position.play(mv),
        }
    }
}

/// Something that annotates a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// `{ in braces }`
    Comment(String),
    /// From a `;` or `%`, which it includes, to the end of the line.
    RestOfLine(String),
    /// `$2`
    Nag(Nag),
    /// One of `!`, `?`, `!!`, `??`, `!?` and `?!`, joined to its move.
    Suffix(Nag),
    /// An alternative to the move that it follows.
    Variation(Line),
}

impl Note {
    /// The text of a comment of either kind.
    pub fn comment(&self) -> Option<&str> {
        match self {
            Self::Comment(text) => Some(text),
            Self::RestOfLine(line) => line.strip_prefix(';'),
            _ => None,
        }
    }
}

/// A numeric annotation glyph.
#[doc(alias = "glyph")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nag(pub u32);

impl Nag {
    /// `?`
    pub const MISTAKE: Self = Self(2);
    /// `??`
    pub const BLUNDER: Self = Self(4);
    /// `?!`
    pub const DUBIOUS: Self = Self(6);

    const SUFFIXES: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

    pub(super) fn from_suffix(suffix: &str) -> Option<Self> {
        (1..).zip(Self::SUFFIXES).find(|&(_, known)| known == suffix).map(|(code, _)| Self(code))
    }

    /// Only the glyphs that judge a move have one.
    pub fn suffix(self) -> Option<&'static str> {
        Self::SUFFIXES.get((self.0 as usize).checked_sub(1)?).copied()
    }
}
