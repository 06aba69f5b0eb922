//! Text as people save it: in any encoding, with any kind of line ending.

use std::io::{self, Read};

use encoding_rs::Encoding;
use thiserror::Error;

use super::Doubt;
use super::decoding::Decoder;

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
    named_encoding: Option<&'static Encoding>,
    doubt: Doubt,
    /// Made once the first bytes are known.
    decoder: Option<Decoder>,
    decoded: String,
    /// How many bytes of `decoded` have been taken.
    taken: usize,
    after_carriage_return: bool,
    /// It is held back until what follows shows whether it ends a line.
    after_zero: bool,
    exhausted: bool,
    line_number: u64,
}

impl<R: Read> Text<R> {
    /// Reads UTF-8 and UTF-16, and guesses the encoding of whatever is neither.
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
            named_encoding: encoding,
            doubt,
            decoder: None,
            decoded: String::new(),
            taken: 0,
            after_carriage_return: false,
            after_zero: false,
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
        Ok(self.decoder.map_or(encoding_rs::UTF_8, |decoder| decoder.encoding))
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
        let count = self.read_chunk()?;
        self.decoded.drain(..std::mem::take(&mut self.taken));

        let bytes = &self.chunk[..count];
        let begin = || Decoder::new(bytes, self.named_encoding, self.doubt.clone());
        let mut text = self.decoder.get_or_insert_with(begin).decode(bytes, self.exhausted);
        if text.is_empty() {
            return Ok(());
        }
        self.settle_zeros(&mut text);
        if std::mem::replace(&mut self.after_carriage_return, text.ends_with('\r'))
            && text.starts_with('\n')
        {
            text.remove(0);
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

    /// The first chunk is long enough to show a byte order mark.
    fn read_chunk(&mut self) -> io::Result<usize> {
        let (mut count, least) = (0, if self.decoder.is_none() { 3 } else { 1 });
        while count < least && !self.exhausted {
            match self.source.read(&mut self.chunk[count..]) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
                Ok(more) => (count, self.exhausted) = (count + more, more == 0),
            }
        }
        Ok(count)
    }

    /// Some programs end each line with a zero byte, as C ends a string. Any other is damage.
    fn settle_zeros(&mut self, text: &mut String) {
        if std::mem::replace(&mut self.after_zero, text.ends_with('\0')) {
            text.insert(0, '\0');
        }
        if self.after_zero {
            text.pop();
        }
        if text.contains('\0') {
            *text = text.replace("\0\n", "\n").replace("\0\r", "\r");
        }
        if text.contains('\0') {
            self.doubt.raise(|| "it has zero bytes".to_owned());
            // Written out again, they would make a file pass for binary.
            *text = text.replace('\0', "\u{fffd}");
        }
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
            ("1. e4 1… e5 1–0", encoding_rs::WINDOWS_1252),
            ("1.\u{a0}e4 d5 2. e×d5", encoding_rs::WINDOWS_1252),
            ("[White \"Карпов, Анатолий\"] {хороший ход}", encoding_rs::WINDOWS_1251),
            ("{Её последний ход был ошибкой}", encoding_rs::WINDOWS_1251),
            ("[Site \"Łódź\"] {Świetny ruch, białe mają przewagę}", encoding_rs::WINDOWS_1250),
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
        assert_reads(b"ab\n[\0]\nc\0\0\n", &["ab", "[\u{fffd}]", "c\u{fffd}"]);
    }

    #[test]
    fn a_zero_byte_may_end_a_line() {
        assert_reads(b"ab\0\ncd\0\r\nef\0", &["ab", "cd", "ef"]);
    }

    #[test]
    fn a_foreign_byte_spoils_no_utf_8() {
        for mark in ["", "\u{feff}"] {
            let bytes = [
                mark.as_bytes(),
                "Турнир\nZürich".as_bytes(),
                b" Caf\xe9\nR\xe9ti\n",
                "ход".as_bytes(),
            ];
            assert_reads(&bytes.concat(), &["Турнир", "Zürich Café", "Réti", "ход"]);
        }
    }

    #[test]
    fn a_long_line_is_not_cut_inside_a_letter() {
        let line = "ход ".repeat(MAX_LINE_BYTES);
        assert!(Text::new(line.as_bytes()).ahead(usize::MAX).unwrap() == line);
    }

    #[test]
    fn a_line_over_the_limit_is_skipped() {
        let input = format!("{}\nnext", "x".repeat(MAX_LINE_BYTES + 1));
        assert_eq!(lines(input.as_bytes()), [Err(LineTooLong), Ok("next".to_owned())]);
    }
}
