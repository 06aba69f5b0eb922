//! Reading the words and numbers that both protocols are made of.

use std::time::Duration;

use thiserror::Error;

/// Longer than any game, and short enough for arithmetic on it never to overflow.
const LONGEST_SECONDS: f64 = 1e10;

/// Why a line is not a command.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub(super) enum SyntaxError {
    #[error("unknown command")]
    UnknownCommand,
    #[error("too many parameters")]
    TooManyParameters,
    #[error("expected {0}")]
    Expected(&'static str),
}

/// The first word of `text`, and the rest without the space around it.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The text before and after the first word that is `keyword`, in any letter case.
pub(super) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, Option<&'a str>) {
    let text = text.trim();
    let mut rest = text;
    while !rest.is_empty() {
        let (word, after) = first_word(rest);
        if word.eq_ignore_ascii_case(keyword) {
            return (text[..text.len() - rest.len()].trim_end(), Some(after));
        }
        rest = after;
    }
    (text, None)
}

/// A whole number of zero or more. One too large to store is the largest that fits.
pub(super) fn count(word: &str) -> Option<u64> {
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(u64::MAX))
}

pub(super) fn small_count(word: &str) -> Option<u32> {
    count(word).map(|count| count.try_into().unwrap_or(u32::MAX))
}

/// A decimal number of `unit`s, zero or more.
pub(super) fn duration(word: &str, unit: Duration) -> Option<Duration> {
    let units = word.parse::<f64>().ok().filter(|units| units.is_finite() && *units >= 0.0)?;
    Duration::try_from_secs_f64((units * unit.as_secs_f64()).min(LONGEST_SECONDS)).ok()
}

/// Like [`duration`], but a clock that has run below zero reads zero.
pub(super) fn clock_reading(word: &str, unit: Duration) -> Option<Duration> {
    match word.strip_prefix('-') {
        Some(overdraft) => duration(overdraft, unit).map(|_| Duration::ZERO),
        None => duration(word, unit),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SECOND: Duration = Duration::from_secs(1);

    #[test]
    fn a_keyword_is_a_whole_word() {
        let text = "Book values\tVALUE  my value.bin ";
        assert_eq!(split_at_keyword(text, "value"), ("Book values", Some("my value.bin")));
        assert_eq!(split_at_keyword("Clear Hash", "value"), ("Clear Hash", None));
    }

    #[test]
    fn no_number_overflows() {
        assert_eq!(small_count("99999999999999999999999"), Some(u32::MAX));
        assert_eq!(duration("1e300", SECOND), Some(Duration::from_secs(10_000_000_000)));
        assert_eq!(["nan", "inf", "-1", ""].map(|word| duration(word, SECOND)), [None; 4]);
        assert_eq!(clock_reading("-250", SECOND), Some(Duration::ZERO));
    }
}
