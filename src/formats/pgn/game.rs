//! A game as a PGN file holds it.

use std::fmt;

use crate::chess::{Color, GameInstance, Move, Position, Variant};

/// What stands between the two scores of a result.
pub(super) const DASHES: [char; 6] = ['-', '–', '—', '‑', '−', ':'];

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

    /// Takes out every tag of that name, and returns the value of the first.
    pub(crate) fn remove_tag(&mut self, name: &str) -> Option<String> {
        let value = self.tag(name);
        self.tags.retain(|tag| !tag.name.eq_ignore_ascii_case(name));
        value
    }

    /// Each tag's name and value.
    #[cfg(feature = "json")]
    pub(crate) fn tag_values(&self) -> impl Iterator<Item = (&str, String)> {
        self.tags.iter().filter_map(|tag| Some((&tag.name[..], self.tag(&tag.name)?)))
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

/// A name and a value, such as `[White "Tal"]`. [`Game::tag`] reads one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tag {
    pub(super) name: String,
    /// As it stands between the quotes. Many programs escape nothing, so it is written back as is.
    pub(super) escaped_value: String,
}

impl Tag {
    /// Escapes any quotes and backslashes in `value`.
    pub fn new(name: &str, value: &str) -> Self {
        let escaped_value = value.replace('\\', r"\\").replace('"', r#"\""#);
        Self { name: name.to_owned(), escaped_value }
    }

    pub(super) fn find(tags: &[Self], name: &str) -> Option<String> {
        let tag = tags.iter().find(|tag| tag.name.eq_ignore_ascii_case(name))?;
        let pieces = tag.escaped_value.split(r"\\").map(|piece| piece.replace(r#"\""#, "\""));
        Some(pieces.collect::<Vec<_>>().join(r"\"))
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

/// How a game ended, by its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`
    Win(Color),
    /// `1/2-1/2`
    Draw,
    /// `*`
    Unfinished,
}

impl GameResult {
    pub(super) fn parse(text: &str) -> Option<Self> {
        match text.replace(DASHES, "-").replace(' ', "").as_str() {
            "1-0" => Some(Self::Win(Color::White)),
            "0-1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unfinished),
            _ => None,
        }
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win(winner) => winner.pick("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
        })
    }
}
