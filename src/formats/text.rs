//! Text as people save it: UTF-8, UTF-16 or Latin-1, with any kind of line ending.

use std::collections::VecDeque;
use std::io::{self, Read};

use thiserror::Error;

pub const MAX_LINE_BYTES: usize = 1 << 20;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the line is longer than 1 MiB")]
pub struct LineTooLong;

/// A stream of characters in which every line ends in `\n` and there is no byte order mark.
///
/// It asks its source for more only when it must, so it can read a pipe that waits for an answer.
pub struct Text<R> {
    source: R,
    encoding: Option<Encoding>,
    undecoded: Vec<u8>,
    decoded: VecDeque<char>,
    after_carriage_return: bool,
    exhausted: bool,
    line_number: u64,
}

impl<R: Read> Text<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            encoding: None,
            undecoded: Vec::new(),
            decoded: VecDeque::new(),
            after_carriage_return: false,
            exhausted: false,
            line_number: 1,
        }
    }

    /// The line of the next character, counting from 1.
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// The next line without its ending. One that is too long is skipped, and never stored.
    pub fn next_line(&mut self) -> io::Result<Option<Result<String, LineTooLong>>> {
        if self.peek(0)?.is_none() {
            return Ok(None);
        }
        let mut line = String::new();
        while let Some(character) = self.next_char()?.filter(|&character| character != '\n') {
            if line.len() <= MAX_LINE_BYTES {
                line.push(character);
            }
        }
        Ok(Some(if line.len() > MAX_LINE_BYTES { Err(LineTooLong) } else { Ok(line) }))
    }

    pub(super) fn next_char(&mut self) -> io::Result<Option<char>> {
        self.line_number += u64::from(self.peek(0)? == Some('\n'));
        Ok(self.decoded.pop_front())
    }

    /// The character that has `ahead` others before it.
    pub(super) fn peek(&mut self, ahead: usize) -> io::Result<Option<char>> {
        while self.decoded.len() <= ahead && !self.exhausted {
            self.read_more()?;
        }
        Ok(self.decoded.get(ahead).copied())
    }

    fn read_more(&mut self) -> io::Result<()> {
        let mut buffer = [0; 8192];
        let count = match self.source.read(&mut buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.exhausted = count == 0;
        self.undecoded.extend_from_slice(&buffer[..count]);
        if self.encoding.is_none() && self.undecoded.len() < 2 && !self.exhausted {
            return Ok(());
        }

        let encoding = *self.encoding.get_or_insert_with(|| Encoding::guess(&self.undecoded));
        let unfinished = if self.exhausted { 0 } else { encoding.unfinished(&self.undecoded) };
        let ready = self.undecoded.len() - unfinished;
        let text = encoding.decode(&self.undecoded[..ready]);
        self.undecoded.drain(..ready);
        text.chars().for_each(|character| self.accept(character));
        Ok(())
    }

    fn accept(&mut self, character: char) {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        const DOS_END_OF_FILE: char = '\u{1a}';
        match character {
            // Files that were joined together have these in the middle.
            BYTE_ORDER_MARK | DOS_END_OF_FILE => {}
            '\n' if self.after_carriage_return => {}
            // Written out again, it could make a file pass for UTF-16.
            '\0' => self.decoded.push_back(char::REPLACEMENT_CHARACTER),
            '\r' => self.decoded.push_back('\n'),
            _ => self.decoded.push_back(character),
        }
        self.after_carriage_return = character == '\r';
    }
}

#[derive(Clone, Copy)]
enum Encoding {
    /// Any byte that is not part of valid UTF-8 is Windows-1252, since some files mix the two.
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// Without a byte order mark, UTF-16 shows in the zero half of its first character.
    fn guess(start: &[u8]) -> Self {
        match start {
            [0xff, 0xfe, ..] | [1..=255, 0, ..] => Self::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, ..] | [0, 1..=255, ..] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }

    /// How many of the last bytes may be the beginning of a character that has not all arrived.
    fn unfinished(self, bytes: &[u8]) -> usize {
        match self {
            Self::Utf8 => {
                let tail = bytes.utf8_chunks().last().map_or(&[][..], |chunk| chunk.invalid());
                tail.len()
            }
            Self::Utf16(unit) => {
                let (pairs, odd_byte) = bytes.as_chunks();
                let is_leading_surrogate = |&pair| (0xd800..0xdc00).contains(&unit(pair));
                odd_byte.len() + if pairs.last().is_some_and(is_leading_surrogate) { 2 } else { 0 }
            }
        }
    }

    fn decode(self, bytes: &[u8]) -> String {
        match self {
            Self::Utf8 => bytes
                .utf8_chunks()
                .flat_map(|chunk| {
                    chunk.valid().chars().chain(chunk.invalid().iter().copied().map(windows_1252))
                })
                .collect(),
            Self::Utf16(unit) => char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit))
                .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
                .collect(),
        }
    }
}

/// Latin-1, with the punctuation that Windows keeps where Latin-1 has control characters.
fn windows_1252(byte: u8) -> char {
    const FROM_0X80: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
    special.unwrap_or(byte.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Splits every character that has several bytes across reads.
    struct Trickle<'a>(&'a [u8]);

    impl Read for Trickle<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn lines(source: impl Read) -> Vec<Result<String, LineTooLong>> {
        let mut text = Text::new(source);
        std::iter::from_fn(|| text.next_line().unwrap()).collect()
    }

    fn assert_reads(bytes: &[u8], expected: &[&str]) {
        let expected: Vec<_> = expected.iter().map(|&line| Ok(line.to_owned())).collect();
        assert_eq!(lines(bytes), expected);
        assert_eq!(lines(Trickle(bytes)), expected);
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let expected = ["Réti ♞ 🙂", "", "b", "c"];
        for text in ["Réti ♞ 🙂\r\n\r\nb\rc", "\u{feff}Réti ♞ 🙂\n\nb\nc\n\u{1a}"] {
            assert_reads(text.as_bytes(), &expected);
            for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
                assert_reads(&bytes, &expected);
            }
        }
    }

    #[test]
    fn a_line_is_ready_with_its_last_byte() {
        let mut text = Text::new(Trickle(b"first\nsecond\n"));
        assert_eq!(text.next_line().unwrap(), Some(Ok("first".to_owned())));
        assert_eq!(text.source.0, b"second\n");
    }

    #[test]
    fn latin_1_and_utf_8_may_share_a_line() {
        assert_reads(b"Fran\xe7ois \x93Andr\xc3\xa9\x94 \x9f\xe9", &["François “André” Ÿé"]);
    }

    #[test]
    fn a_zero_byte_is_marked_as_damage() {
        assert_reads(b"ab\n[\0", &["ab", "[\u{fffd}"]);
    }

    #[test]
    fn a_line_over_the_limit_is_skipped() {
        let input = format!("{}\nnext", "x".repeat(MAX_LINE_BYTES + 1));
        assert_eq!(lines(input.as_bytes()), [Err(LineTooLong), Ok("next".to_owned())]);
    }
}
