//! The files that chess players keep: PGN for games, FEN and EPD for positions.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the commands use some of it"))]

mod decoding;
mod doubt;
pub mod epd;
pub(crate) mod lines;
mod operations;
pub(crate) mod pasted;
pub(crate) mod paths;
pub mod pgn;
pub(crate) mod text;

pub(crate) use doubt::Doubt;
#[cfg(feature = "cli")]
pub(crate) use pasted::{Pasted, PastedError};
pub(crate) use text::{LineTooLong, MAX_LINE_BYTES, Text};

use crate::chess::{FenError, Position, Repair, Variant};

/// Reads a FEN from a file that may not say whether it holds chess or Chess960.
///
/// Castling rights that are all valid in Chess960, and only there, are taken to mean Chess960.
pub fn read_fen(fen: &str, declared: Variant) -> Result<Position, FenError> {
    // Word processors turn a lone hyphen into a dash.
    let fen = &fen.replace(['–', '—'], "-");
    let (as_chess960, repairs) = Position::from_fen_with_repairs(fen, Variant::Chess960)?;
    if repairs.iter().any(|repair| matches!(repair, Repair::CastlingDropped(_))) {
        return Position::from_fen(fen, declared);
    }
    Ok(as_chess960)
}

/// Chess960 if that was declared, or if the castling rights of `start` need it.
pub(crate) fn variant_of(start: &Position, declared: Variant) -> Variant {
    if declared == Variant::Chess960 { declared } else { start.variant() }
}

/// The start of a piece of input, safe to show in one line of a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LENGTH: usize = 40;
    let start = text.chars().take(LENGTH).chain(text.chars().nth(LENGTH).map(|_| '…'));
    printable(&start.collect::<String>()).replace(['\n', '\t'], " ")
}

/// Text that cannot command a terminal. Of the control characters, line breaks and tabs stay.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|it: char| it.is_control() && !matches!(it, '\n' | '\t'), "\u{fffd}")
}
