//! Turning a stream of bytes into lines of bounded length.

use std::io::{ErrorKind, Read};
use std::mem;
use std::time::{Duration, Instant};

use thiserror::Error;

use crate::formats::paths;

const MAX_LINE_BYTES: usize = 1 << 20;
/// The capacity of a pipe, so that one read takes all that a script has written.
const CHUNK_BYTES: usize = 1 << 16;
/// A read that returns sooner than this found its bytes waiting.
const SHORTEST_WAIT: Duration = Duration::from_millis(1);

/// One line of input, trimmed and not blank.
#[derive(Clone, Debug)]
pub(super) struct Line {
    pub text: Result<String, Unreadable>,
    pub arrived: Instant,
}

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(super) enum Unreadable {
    #[error("the line is longer than 1 MiB")]
    TooLong,
    #[error("the line is not UTF-8")]
    NotUtf8,
}

/// Hands every line of `source` to `deliver`, and returns when it was that the input ended.
///
/// A failed read counts as the end of input.
pub(super) fn read_lines(mut source: impl Read, mut deliver: impl FnMut(Line)) -> Instant {
    let mut chunk = vec![0; CHUNK_BYTES];
    let mut partial = PartialLine::default();
    let mut arrived = Instant::now();
    loop {
        let asked = Instant::now();
        let result = source.read(&mut chunk);
        // Input that was waiting keeps the earlier time, so a busy machine makes no script late.
        if asked.elapsed() >= SHORTEST_WAIT {
            arrived = Instant::now();
        }
        let length = match result {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            Ok(0) | Err(_) => break,
            Ok(length) => length,
        };
        for (index, piece) in chunk[..length].split(|byte| b"\r\n".contains(byte)).enumerate() {
            if index > 0 {
                partial.finish(arrived).map(&mut deliver);
            }
            partial.extend(piece);
        }
    }
    partial.finish(arrived).map(deliver);
    arrived
}

#[derive(Default)]
struct PartialLine {
    bytes: Vec<u8>,
    too_long: bool,
}

impl PartialLine {
    fn extend(&mut self, piece: &[u8]) {
        if self.too_long || self.bytes.len() + piece.len() > MAX_LINE_BYTES {
            *self = Self { bytes: Vec::new(), too_long: true };
        } else {
            self.bytes.extend_from_slice(piece);
        }
    }

    fn finish(&mut self, arrived: Instant) -> Option<Line> {
        let Self { bytes, too_long } = mem::take(self);
        let text = match str::from_utf8(&bytes) {
            _ if too_long => Err(Unreadable::TooLong),
            Ok(text) => Ok(text.trim_start_matches('\u{feff}').trim().to_owned()),
            Err(_) if may_hold_a_path(&bytes) => Ok(paths::escape(&bytes).trim().to_owned()),
            Err(_) => Err(Unreadable::NotUtf8),
        };
        (text.as_deref() != Ok("")).then_some(Line { text, arrived })
    }
}

fn may_hold_a_path(line: &[u8]) -> bool {
    let command = line.trim_ascii().split(u8::is_ascii_whitespace).next().unwrap_or_default();
    ["setoption", "option", "egtpath"].iter().any(|it| command.eq_ignore_ascii_case(it.as_bytes()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(source: impl Read) -> Vec<Result<String, Unreadable>> {
        let mut lines = Vec::new();
        read_lines(source, |line| lines.push(line.text));
        lines
    }

    #[test]
    fn every_line_ending_and_a_byte_order_mark_are_ordinary() {
        let read = lines("\u{feff}new\r\n\r\n\t sd\t3 \rforce\ngo".as_bytes());
        assert_eq!(read, ["new", "sd\t3", "force", "go"].map(|text| Ok(text.to_owned())));
    }

    #[test]
    fn a_character_may_be_split_between_reads() {
        assert_eq!(lines(b"name Ren\xc3".chain(&b"\xa9\n"[..])), [Ok("name René".to_owned())]);
    }

    #[test]
    fn an_unreadable_line_spoils_no_other() {
        let longest = "x".repeat(MAX_LINE_BYTES);
        let input = [b"\xff\n", longest.as_bytes(), b"\ny", longest.as_bytes(), b"\ngo\n"].concat();
        let expected =
            [Err(Unreadable::NotUtf8), Ok(longest), Err(Unreadable::TooLong), Ok("go".to_owned())];
        assert!(lines(input.as_slice()) == expected);
    }
}
