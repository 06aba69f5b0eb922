//! What `play` and `drill` share: a person's terminal, the board on it, and the moves they type.

pub mod board;
mod terminal;
pub mod typed_move;

pub use terminal::Terminal;

/// A refusal as it is said to a person.
pub fn as_sentence(reason: &str) -> String {
    let (first, rest) = reason.split_at_checked(1).unwrap_or(("", reason));
    format!("{}{rest}{}", first.to_uppercase(), if rest.ends_with('?') { "" } else { "." })
}
