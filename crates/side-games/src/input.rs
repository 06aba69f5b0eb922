//! Reading lines, and saying what is wrong with them.

use std::io::{self, BufRead};
use std::str::FromStr;

/// Why a position, a move or a line was refused, in words for whoever sent it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct InputError(pub(crate) String);

/// Builds an [`InputError`] from format arguments.
macro_rules! invalid {
    ($($argument:tt)*) => { $crate::InputError(format!($($argument)*)) };
}
pub(crate) use invalid;

/// The lines of standard input that are not blank, trimmed. Bytes that are not UTF-8 are replaced,
/// so that they spoil one line and not the session.
pub(crate) fn lines() -> impl Iterator<Item = io::Result<String>> {
    let split = |text: &str| {
        let lines = text.split('\r').map(trim).filter(|line| !line.is_empty());
        lines.map(|line| Ok(line.to_owned())).collect()
    };
    io::stdin().lock().split(b'\n').flat_map(move |bytes| match bytes {
        Ok(bytes) => split(&String::from_utf8_lossy(&bytes)),
        Err(error) => vec![Err(error)],
    })
}

/// Removes white space and the byte order mark that Windows editors add.
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}')
}

/// The position in a line of a perft file, where `;` starts the counts.
pub(crate) fn without_counts(line: &str) -> &str {
    trim(line.split_once(';').map_or(line, |(position, _)| position))
}

pub(crate) fn whole_number<T: FromStr>(name: &str, text: &str) -> Result<T, InputError> {
    text.parse().map_err(|_| invalid!("{name} needs a whole number in range, not '{text}'"))
}
