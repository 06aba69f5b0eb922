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
    /// The source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// At this line, a game passed [`MAX_GAME_BYTES`].
    #[error("the game that reaches line {0} is larger than 8 MiB")]
    GameTooLarge(u64),
}

/// A token and where it stands.
pub(super) struct Lexeme {
    pub token: Token,
    pub line_number: u64,
    /// How many stand between it and the token before.
    pub line_breaks: usize,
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
    fn read_tag(&mut self) -> Result<Token, ReadError> {
        let (mut written, mut quotes) = (String::new(), 0);
        loop {
            let piece = self.take_while(|next| next != ']' && next != '\n')?;
            quotes += piece.matches(is_quote).count();
            written += piece;
            if self.byte_ahead(0)? != Some(b']') {
                break;
            }
            let closes = (written.trim_end().strip_suffix(is_quote))
                .is_some_and(|before| !before.ends_with('\\') || before.ends_with(r"\\"));
            written += self.take(1)?;
            if closes && quotes > 1 {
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
            match (self.byte_ahead(ahead)?, first_close, next_game) {
                (Some(b'}'), ..) if depth == 1 => return Ok(Ok(ahead + 1)),
                (Some(b'}'), ..) => {
                    (depth, first_close) = (depth - 1, first_close.or(Some(ahead + 1)))
                }
                (Some(b'{') | None, None, Some(length)) => return Ok(Err(length)),
                (Some(b'{'), ..) => depth += 1,
                (None, ..) => return Ok(first_close.ok_or(ahead)),
                (Some(b'\n'), _, None) if self.starts_game(ahead + 1)? => next_game = Some(ahead),
                _ => {}
            }
            if let Some(length) = first_close.filter(|_| depth > MAX_DEPTH || next_game.is_some()) {
                return Ok(Ok(length));
            }
        }
        let too_large = ReadError::GameTooLarge(self.text.line_number());
        first_close.map(Ok).or(next_game.map(Err)).ok_or(too_large)
    }

    fn starts_game(&mut self, ahead: usize) -> io::Result<bool> {
        for (index, expected) in "[Event \"".bytes().enumerate() {
            if self.byte_ahead(ahead + index)? != Some(expected) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn byte_ahead(&mut self, offset: usize) -> io::Result<Option<u8>> {
        Ok(self.text.ahead(offset + 1)?.as_bytes().get(offset).copied())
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

fn is_quote(character: char) -> bool {
    matches!(character, '"' | '“' | '”')
}

fn parse_tag(written: &str) -> Option<Tag> {
    let inside = written.trim_end().strip_prefix('[')?.strip_suffix(']')?.trim();
    let (name, value) = inside.strip_suffix(is_quote)?.split_once(is_quote)?;
    // Other programs read a name only if it is one word.
    let name: String = name.split_whitespace().collect();
    (!name.is_empty()).then(|| Tag { name, escaped_value: value.to_owned() })
}
