//! Cutting PGN into tokens.

use std::collections::VecDeque;
use std::io::{self, Read};

use thiserror::Error;

use super::token::Token;
use super::{GameError, Note, Tag, movetext};
use crate::formats::{Text, excerpt};

/// The longest possible game of chess takes 125 kB, and under 2 MB with our annotations.
pub const MAX_GAME_BYTES: usize = 8 << 20;

/// Why the rest of a file cannot be read.
#[derive(Debug, Error)]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the game that reaches line {0} is larger than 8 MiB")]
    GameTooLarge(u64),
}

/// A token and where it stands.
pub(super) struct Lexeme {
    pub token: Token,
    pub line_number: u64,
    pub after_blank_line: bool,
    /// Where its word starts in the transcript.
    pub offset: usize,
}

pub(super) struct Lexer<R> {
    text: Text<R>,
    /// All that was read since the last cut, so that a faulty game can be passed on unchanged.
    transcript: String,
    /// One word can hold several tokens, as `12.Nf3!` does.
    queue: VecDeque<Lexeme>,
}

impl<R: Read> Lexer<R> {
    pub fn new(source: R) -> Self {
        Self { text: Text::new(source), transcript: String::new(), queue: VecDeque::new() }
    }

    pub fn peek(&mut self) -> Result<Option<&Lexeme>, ReadError> {
        if self.queue.is_empty() {
            let mut after_blank_line =
                self.take_while(char::is_whitespace)?.matches('\n').count() > 1;
            let Some(first) = self.text.peek(0)? else { return Ok(None) };
            let (line_number, offset) = (self.text.line_number(), self.transcript.len());
            for token in self.read_tokens(first)? {
                self.queue.push_back(Lexeme { token, line_number, after_blank_line, offset });
                after_blank_line = false;
            }
        }
        Ok(self.queue.front())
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
            ';' => self.read_rest_of_line()?,
            '%' if starts_line => self.read_rest_of_line()?,
            '(' => self.take(1).map(|_| Token::OpenVariation)?,
            ')' => self.take(1).map(|_| Token::CloseVariation)?,
            _ => {
                let ends_word = |next: char| next.is_whitespace() || "[{}();$*".contains(next);
                let word = self.take(1)? + &self.take_while(|next| !ends_word(next))?;
                return Ok(movetext::tokens(&word));
            }
        };
        Ok(vec![token])
    }

    fn read_rest_of_line(&mut self) -> Result<Token, ReadError> {
        let line = self.take_while(|next| next != '\n')?;
        Ok(Token::Note(Note::RestOfLine(line.trim_end().to_owned())))
    }

    /// A tag ends at a quote and a bracket, since values often hold quotes that nobody escaped.
    fn read_tag(&mut self) -> Result<Token, ReadError> {
        let mut written = String::new();
        loop {
            written += &self.take_while(|next| next != ']' && next != '\n')?;
            if self.text.peek(0)? != Some(']') {
                break;
            }
            let closes = written
                .trim_end()
                .strip_suffix(is_quote)
                .filter(|before| before.contains(is_quote))
                .is_some_and(|before| !before.ends_with('\\') || before.ends_with(r"\\"));
            written += &self.take(1)?;
            if closes {
                break;
            }
        }
        let fault = || Token::Fault(GameError::MalformedTag(excerpt(&written)));
        Ok(parse_tag(&written).map_or_else(fault, Token::Tag))
    }

    fn read_comment(&mut self) -> Result<Token, ReadError> {
        match self.comment_length()? {
            Ok(length) => {
                let written = self.take(length)?;
                let inside = written[1..written.len() - 1].trim();
                Ok(Token::Note(Note::Comment(inside.to_owned())))
            }
            Err(length) => self.take(length).map(|_| Token::Fault(GameError::UnclosedComment)),
        }
    }

    /// The length of the comment ahead, or as an error the distance to the end of its game.
    ///
    /// By the standard the first `}` closes it, but braces that pair up are taken as nested.
    fn comment_length(&mut self) -> Result<Result<usize, usize>, ReadError> {
        const MAX_DEPTH: usize = 4;
        let (mut depth, mut first_close, mut next_game) = (0, None, None);
        for ahead in 0..MAX_GAME_BYTES {
            match (self.text.peek(ahead)?, first_close, next_game) {
                (Some('}'), ..) if depth == 1 => return Ok(Ok(ahead + 1)),
                (Some('}'), ..) => {
                    (depth, first_close) = (depth - 1, first_close.or(Some(ahead + 1)))
                }
                (Some('{') | None, None, Some(length)) => return Ok(Err(length)),
                (Some('{'), ..) => depth += 1,
                (None, ..) => return Ok(first_close.ok_or(ahead)),
                (Some('\n'), _, None) if self.starts_game(ahead + 1)? => next_game = Some(ahead),
                _ => {}
            }
            if let Some(length) = first_close.filter(|_| depth > MAX_DEPTH || next_game.is_some()) {
                return Ok(Ok(length));
            }
        }
        Ok(first_close.ok_or(next_game.unwrap_or(MAX_GAME_BYTES)))
    }

    fn starts_game(&mut self, ahead: usize) -> io::Result<bool> {
        for (index, expected) in "[Event \"".chars().enumerate() {
            if self.text.peek(ahead + index)? != Some(expected) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn take(&mut self, count: usize) -> Result<String, ReadError> {
        let mut countdown = 0..count;
        self.take_while(|_| countdown.next().is_some())
    }

    fn take_while(&mut self, mut wanted: impl FnMut(char) -> bool) -> Result<String, ReadError> {
        let start = self.transcript.len();
        while self.text.peek(0)?.is_some_and(&mut wanted) {
            self.transcript.extend(self.text.next_char()?);
            if self.transcript.len() > MAX_GAME_BYTES {
                return Err(ReadError::GameTooLarge(self.text.line_number()));
            }
        }
        Ok(self.transcript[start..].to_owned())
    }
}

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”')
}

fn parse_tag(written: &str) -> Option<Tag> {
    let inside = written.trim_end().strip_prefix('[')?.strip_suffix(']')?.trim();
    let (name, value) = inside.strip_suffix(is_quote)?.split_once(is_quote)?;
    let name = name.trim_end();
    let is_name = !name.is_empty() && !name.contains(char::is_whitespace);
    is_name.then(|| Tag { name: name.to_owned(), escaped_value: value.to_owned() })
}
