//! Finding where one game ends and the next begins.

use std::collections::HashSet;
use std::io::Read;
use std::iter;

use super::lexer::{Lexeme, Lexer};
use super::token::Token;
use super::{Game, GameError, Note, ReadError, parser};
use crate::chess::Language;
use crate::formats::Text;

/// One game of a file, whether or not it makes sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in the file, counting from 1. A title above the first game is number 0.
    pub number: u64,
    /// Where it starts, counting from 1.
    pub line_number: u64,
    /// As it stands in the file.
    pub text: String,
    /// The game, or why it cannot be read.
    pub game: Result<Game, GameError>,
}

/// Reads one game at a time. A faulty game does not disturb those after it.
pub struct Reader<R> {
    lexer: Lexer<R>,
    language: Language,
    has_begun: bool,
    entries_read: u64,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a pipe or bytes in memory. It does its own buffering.
    pub fn new(source: R) -> Self {
        Self::from_text(Text::new(source))
    }

    pub(crate) fn from_text(text: Text<R>) -> Self {
        let (lexer, language) = (Lexer::new(text), Language::ENGLISH);
        Self { lexer, language, has_begun: false, entries_read: 0, failed: false }
    }

    /// Reads the piece letters of another language than English.
    #[must_use]
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(line_number) = self.lexer.take_title()?
        {
            let (text, game) = (self.take_text(), Err(GameError::OnlyComments));
            return Ok(Some(Entry { number: 0, line_number, text, game }));
        }
        let Some(line_number) = self.lexer.peek()?.map(|first| first.line_number) else {
            return Ok(None);
        };
        let (mut progress, mut failure) = (Progress::default(), None);
        let tokens = iter::from_fn(|| {
            let next = self.lexer.peek().map_err(|error| failure = Some(error)).ok()??;
            progress.admit(next).then(|| self.lexer.advance())?.map(|lexeme| lexeme.token)
        });
        let game = parser::parse(tokens.fuse(), self.language);
        failure.map_or(Ok(()), Err)?;
        self.entries_read += 1;
        Ok(Some(Entry { number: self.entries_read, line_number, text: self.take_text(), game }))
    }

    fn take_text(&mut self) -> String {
        self.lexer.cut_transcript().trim().to_owned()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.failed {
            return None;
        }
        let entry = self.read_entry();
        self.failed = entry.is_err();
        entry.transpose()
    }
}

/// How far a game has come. Blank lines alone prove nothing: programs put them anywhere.
#[derive(Default)]
struct Progress {
    tag_names: HashSet<String>,
    /// Those of the main line.
    plies: usize,
    open_variations: usize,
    has_result: bool,
}

impl Progress {
    /// Counts the token in, unless it starts another game.
    fn admit(&mut self, next: &Lexeme) -> bool {
        if self.is_ended_by(next) {
            return false;
        }
        match &next.token {
            Token::Tag(tag) => drop(self.tag_names.insert(tag.name.clone())),
            Token::Move(_) | Token::NullMove => {
                self.plies += usize::from(self.open_variations == 0 || self.plies == 0)
            }
            Token::Fault(GameError::UnclosedComment) => self.has_result = true,
            Token::OpenVariation => self.open_variations += 1,
            Token::CloseVariation => self.open_variations = self.open_variations.saturating_sub(1),
            Token::Result(_) => self.has_result |= self.open_variations == 0,
            _ => {}
        }
        true
    }

    fn is_ended_by(&self, next: &Lexeme) -> bool {
        let in_movetext = self.plies > 0 || self.has_result;
        let after_blank_line = next.line_breaks > 1;
        match &next.token {
            Token::Tag(tag) => {
                in_movetext || (after_blank_line && self.tag_names.contains(&tag.name))
            }
            Token::Fault(GameError::MalformedTag(_)) => {
                self.has_result || (in_movetext && after_blank_line)
            }
            Token::Note(Note::Comment(_) | Note::RestOfLine(_)) | Token::Result(_) => {
                self.has_result && after_blank_line
            }
            // Within its line, `1. e4 1. e5` only numbers Black's move too.
            Token::MoveOne if self.open_variations == 0 => {
                self.has_result || self.plies > 1 || (self.plies == 1 && next.line_breaks > 0)
            }
            _ => self.has_result,
        }
    }
}
