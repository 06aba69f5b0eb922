//! Finding where one game ends and the next begins.

use std::collections::HashSet;
use std::io::Read;

use super::lexer::{Lexeme, Lexer};
use super::token::Token;
use super::{Game, GameError, Note, ReadError, parser};

/// One game of a file, whether or not it makes sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in the file, counting from 1.
    pub number: u64,
    pub line_number: u64,
    /// As it stands in the file.
    pub text: String,
    pub game: Result<Game, GameError>,
}

/// Reads one game at a time. A faulty game does not disturb those after it.
pub struct Reader<R> {
    lexer: Lexer<R>,
    entries_read: u64,
    failed: bool,
}

impl<R: Read> Reader<R> {
    pub fn new(source: R) -> Self {
        Self { lexer: Lexer::new(source), entries_read: 0, failed: false }
    }

    fn read_entry(&mut self) -> Result<Option<Entry>, ReadError> {
        let Some(line_number) = self.lexer.peek()?.map(|first| first.line_number) else {
            return Ok(None);
        };
        let (mut progress, mut tokens) = (Progress::default(), Vec::new());
        while self.lexer.peek()?.is_some_and(|next| progress.admit(next)) {
            tokens.extend(self.lexer.advance().map(|lexeme| lexeme.token));
        }
        let text = self.lexer.cut_transcript().trim().to_owned();
        self.entries_read += 1;
        Ok(Some(Entry {
            number: self.entries_read,
            line_number,
            text,
            game: parser::parse(tokens),
        }))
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
    has_moves: bool,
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
            Token::Move(_) | Token::NullMove => self.has_moves = true,
            Token::Fault(GameError::UnclosedComment) => self.has_result = true,
            Token::OpenVariation => self.open_variations += 1,
            Token::CloseVariation => self.open_variations = self.open_variations.saturating_sub(1),
            Token::Result(_) => self.has_result |= self.open_variations == 0,
            _ => {}
        }
        true
    }

    fn is_ended_by(&self, next: &Lexeme) -> bool {
        let in_movetext = self.has_moves || self.has_result;
        match &next.token {
            Token::Tag(tag) => {
                in_movetext || (next.after_blank_line && self.tag_names.contains(&tag.name))
            }
            Token::Fault(GameError::MalformedTag(_)) => {
                self.has_result || (in_movetext && next.after_blank_line)
            }
            Token::Note(Note::Comment(_) | Note::RestOfLine(_)) | Token::Result(_) => {
                self.has_result && next.after_blank_line
            }
            Token::MoveOne if self.open_variations == 0 => {
                self.has_result || (self.has_moves && next.after_blank_line)
            }
            _ => self.has_result,
        }
    }
}
