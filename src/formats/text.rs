//! Text as people save it: in any encoding, with any kind of line ending.

use std::io::{self, Read};

use encoding_rs::Encoding;
use thiserror::Error;

use super::decoding::{Decoder, Doubt};

/// The encoding is guessed from all that has been read, so a file is read well ahead.
const CHUNK_BYTES: usize = 1 << 18;

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 1 << 20;

/// A line had more than [`MAX_LINE_BYTES`].
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("the line is longer than 1 MiB")]
pub struct LineTooLong;

/// A stream of characters in which every line ends in `\n` and there is no byte order mark.
///
/// It asks its source for more only when it must, so it can read a pipe that waits for an answer.
pub struct Text<R> {
    source: R,
    chunk: Vec<u8>,
    decoder: Decoder,
    decoded: String,
    /// How many bytes of `decoded` have been taken.
    taken: usize,
    after_carriage_return: bool,
    exhausted: bool,
    line_number: u64,
}

impl<R: Read> Text<R> {
    /// Takes the encoding from a byte order mark, or else guesses it.
    pub fn new(source: R) -> Self {
        Self::with_encoding(source, None, Doubt::default())
    }

    pub(crate) fn with_encoding(
        source: R,
        encoding: Option<&'static Encoding>,
        doubt: Doubt,
    ) -> Self {
        Self {
            source,
            chunk: vec![0; CHUNK_BYTES],
            decoder: Decoder::new(encoding, doubt),
            decoded: String::new(),
            taken: 0,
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
        if self.ahead(1)?.is_empty() {
            return Ok(None);
        }
        let mut line = String::new();
        loop {
            let ahead = self.ahead(1)?;
            let end = ahead.find('\n');
            let piece = &ahead[..end.unwrap_or(ahead.len())];
            if line.len() <= MAX_LINE_BYTES {
                line += piece;
            }
            let length = piece.len();
            self.taken += length + usize::from(end.is_some());
            self.line_number += u64::from(end.is_some());
            if end.is_some() || length == 0 {
                return Ok(Some(if line.len() > MAX_LINE_BYTES {
                    Err(LineTooLong)
                } else {
                    Ok(line)
                }));
            }
        }
    }

    /// The encoding in which the text ends.
    pub(crate) fn final_encoding(mut self) -> io::Result<&'static Encoding> {
        while self.next_line()?.is_some() {}
        Ok(self.decoder.encoding())
    }

    /// The text that comes next: at least `bytes` of it, unless it ends before.
    pub(crate) fn ahead(&mut self, bytes: usize) -> io::Result<&str> {
        while self.decoded.len() - self.taken < bytes && !self.exhausted {
            self.read_more()?;
        }
        Ok(&self.decoded[self.taken..])
    }

    /// Takes the first `bytes` of what `ahead` showed.
    pub(super) fn take(&mut self, bytes: usize) -> &str {
        let text = &self.decoded[self.taken..][..bytes];
        self.taken += bytes;
        self.line_number += text.bytes().filter(|&byte| byte == b'\n').count() as u64;
        text
    }

    fn read_more(&mut self) -> io::Result<()> {
        const BYTE_ORDER_MARK: char = '\u{feff}';
        const DOS_END_OF_FILE: char = '\u{1a}';
        let count = match self.source.read(&mut self.chunk) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(()),
            result => result?,
        };
        self.exhausted = count == 0;
        self.decoded.drain(..std::mem::take(&mut self.taken));

        let mut text = self.decoder.decode(&self.chunk[..count]);
        if text.is_empty() {
            return Ok(());
        }
        if std::mem::replace(&mut self.after_carriage_return, text.ends_with('\r'))
            && text.starts_with('\n')
        {
            text.remove(0);
        }
        if text.contains('\0') {
            self.decoder.doubt.raise(|| "it has zero bytes".to_owned());
            // Written out again, they would make a file pass for binary.
            text = text.replace('\0', "\u{fffd}");
        }
        // Files that were joined together have these in the middle.
        for mark in [BYTE_ORDER_MARK, DOS_END_OF_FILE] {
            if text.contains(mark) {
                text.retain(|character| character != mark);
            }
        }
        for (index, piece) in text.split('\r').enumerate() {
            if index > 0 && !piece.starts_with('\n') {
                self.decoded.push('\n');
            }
            self.decoded += piece;
        }
        Ok(())
    }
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
    fn older_encodings_are_guessed() {
        for (line, encoding) in [
            ("[White \"François Réti\"] {“très bien”} ½-½", encoding_rs::WINDOWS_1252),
            ("[White \"Müller, Jürgen\"]", encoding_rs::WINDOWS_1252),
            ("[White \"Muñoz\"]", encoding_rs::WINDOWS_1252),
            ("1. e4 e5 ½-½", encoding_rs::WINDOWS_1252),
            ("1. e4 ± e5", encoding_rs::WINDOWS_1252),
            ("1. e4 1… e5 1–0", encoding_rs::WINDOWS_1252),
            ("1.\u{a0}e4 d5 2. e×d5", encoding_rs::WINDOWS_1252),
            ("[White \"Карпов, Анатолий\"] {хороший ход}", encoding_rs::WINDOWS_1251),
            ("[White \"丁立人\"]", encoding_rs::GBK),
        ] {
            assert_eq!(lines(&*encoding.encode(line).0), [Ok(line.to_owned())]);
        }
    }

    #[test]
    fn the_guess_waits_for_the_first_word_that_needs_it() {
        let bytes = [&vec![b'\n'; CHUNK_BYTES - 2][..], b"R\xe9ti"].concat();
        assert_eq!(lines(&*bytes).pop(), Some(Ok("Réti".to_owned())));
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
