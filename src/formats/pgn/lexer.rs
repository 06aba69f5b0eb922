//! Cutting PGN into tokens.

use std::collections::VecDeque;
use std::io::{self, Read};

use thiserror::Error;

use super::braces::{self, Extent};
use super::tag::is_quote;
use super::token::{Lexeme, Token};
use super::{GameError, Note, Tag, movetext};
use crate::formats::Text;

/// The longest possible game of chess takes 125 kB, and under 2 MB with our annotations.
pub const MAX_GAME_BYTES: usize = 8 << 20;

/// Why the rest of a file cannot be read.
#[derive(Debug, Error)]
pub enum ReadError {
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// At this line, a game became too long to hold.
    #[error("the game that reaches line {0} is larger than 8 MiB")]
    GameTooLarge(u64),
}

pub(super) struct Lexer<R> {
    text: Text<R>,
    /// All that was read since the last cut, so that a faulty game can be passed on unchanged.
    transcript: String,
    /// One word can hold several tokens, as `12.Nf3!` does.
    queue: VecDeque<Lexeme>,
}

impl<R: Read> Lexer<R> {
    pub fn new(text: Text<R>) -> Self {
        Self { text, transcript: String::new(), queue: VecDeque::new() }
    }

    pub fn peek(&mut self) -> Result<Option<&Lexeme>, ReadError> {
        if self.queue.is_empty() {
            let mut line_breaks = self.take_while(char::is_whitespace)?.matches('\n').count();
            let Some(first) = self.text.ahead(1)?.chars().next() else { return Ok(None) };
            let (line_number, offset) = (self.text.line_number(), self.transcript.len());
            for token in self.read_tokens(first)? {
                self.queue.push_back(Lexeme { token, line_number, line_breaks, offset });
                line_breaks = 0;
            }
        }
        Ok(self.queue.front())
    }

    /// Takes the lines of prose that stand above the first game, and gives the number of the first.
    pub fn take_title(&mut self) -> Result<Option<u64>, ReadError> {
        const LONGEST_TITLE: usize = 4096;
        self.take_while(char::is_whitespace)?;
        let mut length = 0;
        while length < LONGEST_TITLE {
            // The first words decide, and a pipe may not have sent the rest.
            if movetext::begins_game(self.line_ahead(length, 1)?) {
                break;
            }
            let line = self.line_ahead(length, LONGEST_TITLE)?;
            match line.len() {
                _ if movetext::begins_game(line) => break,
                more if line.ends_with('\n') => length += more,
                _ => return Ok(None),
            }
        }
        if length == 0 || length >= LONGEST_TITLE {
            return Ok(None);
        }
        let line_number = self.text.line_number();
        self.take(length).map(|_| Some(line_number))
    }

    /// The line that begins `offset` bytes ahead, with its end, or at least `bytes` of it.
    fn line_ahead(&mut self, offset: usize, bytes: usize) -> io::Result<&str> {
        let mut length = 0;
        while let Some(byte) = self.byte_ahead(offset + length)? {
            length += 1;
            if byte == b'\n' || length >= bytes {
                break;
            }
        }
        Ok(self.text.ahead(0)?[offset..].split_inclusive('\n').next().unwrap_or(""))
    }

    /// Takes the token that `peek` showed.
    pub fn advance(&mut self) -> Option<Lexeme> {
        self.queue.pop_front()
    }

    /// The text of the tokens taken since the last cut.
    pub fn cut_transcript(&mut self) -> String {
        let end = self.queue.front().map_or(self.transcript.len(), |next| next.offset);
        self.queue.iter_mut().for_each(|waiting| waiting.offset -= end);
        let rest = self.transcript.split_off(end);
        std::mem::replace(&mut self.transcript, rest)
    }

    fn read_tokens(&mut self, first: char) -> Result<Vec<Token>, ReadError> {
        let starts_line = self.transcript.is_empty() || self.transcript.ends_with('\n');
        let token = match first {
            '[' => self.read_tag()?,
            '{' => self.read_comment()?,
            '}' => {
                self.take(1)?;
                Token::Fault(GameError::StrayBrace(self.text.line_number()))
            }
            ';' => self.read_rest_of_line()?,
            '%' if starts_line => self.read_rest_of_line()?,
            '(' => self.take(1).map(|_| Token::OpenVariation)?,
            ')' => self.take(1).map(|_| Token::CloseVariation)?,
            _ => {
                return Ok(movetext::tokens(&self.read_word(first)?));
            }
        };
        Ok(vec![token])
    }

    /// The pieces of `1/2 - 1/2` and of `1. ...` mean something else alone, so they are one word.
    fn read_word(&mut self, first: char) -> Result<String, ReadError> {
        let ends_word = |next: char| next.is_whitespace() || "[{}();$*".contains(next);
        let mut word = self.take(first.len_utf8())?.to_owned();
        word += self.take_while(|next| !ends_word(next))?;
        loop {
            let Some(continuations) = movetext::continuations(&word) else { return Ok(word) };
            let mut spaces = 0;
            while matches!(self.byte_ahead(spaces)?, Some(b' ' | b'\t')) && spaces < 8 {
                spaces += 1;
            }
            let rest = &self.text.ahead(0)?[spaces..];
            if spaces == 0 || !rest.starts_with(continuations) || rest.starts_with("--") {
                return Ok(word);
            }
            self.take(spaces)?;
            word += self.take_while(|next| !ends_word(next))?;
        }
    }

    fn read_rest_of_line(&mut self) -> Result<Token, ReadError> {
        let line = self.take_while(|next| next != '\n')?;
        Ok(Token::Note(Note::RestOfLine(line.trim_end().to_owned())))
    }

    /// A tag ends at a quote and a bracket, since values often hold quotes that nobody escaped.
    /// One without quotes ends where its brackets pair up.
    fn read_tag(&mut self) -> Result<Token, ReadError> {
        let (mut written, mut quotes, mut open_brackets) = (String::new(), 0, 0);
        loop {
            let piece = self.take_while(|next| next != ']' && next != '\n')?;
            quotes += piece.matches(is_quote).count();
            open_brackets += piece.matches('[').count();
            written += piece;
            if self.byte_ahead(0)? != Some(b']') {
                break;
            }
            let closes = (written.trim_end().strip_suffix(is_quote))
                .is_some_and(|before| !before.ends_with('\\') || before.ends_with(r"\\"));
            written += self.take(1)?;
            open_brackets = open_brackets.saturating_sub(1);
            if (closes && quotes > 1) || (quotes == 0 && open_brackets == 0) {
                break;
            }
        }
        Ok(match Tag::parse_quoted(&written) {
            Some(tag) => Token::Tag(tag),
            None => Token::Bracketed(written),
        })
    }

    fn read_comment(&mut self) -> Result<Token, ReadError> {
        let unclosed = GameError::UnclosedComment(self.text.line_number());
        Ok(match braces::measure(&mut self.text)? {
            Extent::Closed(length) => {
                let inside = self.take(length)?[1..length - 1].trim();
                match braces::swallows_moves(inside) {
                    true => Token::Fault(unclosed),
                    false => Token::Note(Note::Comment(inside.to_owned())),
                }
            }
            Extent::RestOfGame(length) => self.take(length).map(|_| Token::Truncated(unclosed))?,
        })
    }

    fn byte_ahead(&mut self, offset: usize) -> io::Result<Option<u8>> {
        byte_ahead(&mut self.text, offset)
    }

    fn take(&mut self, bytes: usize) -> Result<&str, ReadError> {
        self.transcript += self.text.take(bytes);
        if self.transcript.len() > MAX_GAME_BYTES {
            return Err(ReadError::GameTooLarge(self.text.line_number()));
        }
        Ok(&self.transcript[self.transcript.len() - bytes..])
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> Result<&str, ReadError> {
        let start = self.transcript.len();
        loop {
            let ahead = self.text.ahead(1)?;
            let (end, length) = (ahead.find(|next| !wanted(next)), ahead.len());
            self.take(end.unwrap_or(length))?;
            if end.is_some() || length == 0 {
                return Ok(&self.transcript[start..]);
            }
        }
    }
}

pub(super) fn byte_ahead(text: &mut Text<impl Read>, offset: usize) -> io::Result<Option<u8>> {
    Ok(text.ahead(offset + 1)?.as_bytes().get(offset).copied())
}
