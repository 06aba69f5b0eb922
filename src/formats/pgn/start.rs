//! The rules and the starting position that a game's tags give.

use super::{GameError, Tag};
use crate::chess::{Position, Variant};
use crate::formats::{excerpt, read_fen, variant_of};

/// Values of the `Variant` tag, in lower case, without spaces and without the word "chess".
const STANDARD: &[&str] = &[
    "",
    "?",
    "standard",
    "normal",
    "classical",
    "orthodox",
    "fromposition",
    "rapid",
    "blitz",
    "bullet",
];
const CHESS960: &[&str] =
    &["960", "fischerandom", "fischerrandom", "frc", "dfrc", "freestyle", "wild/fr"];
/// These have the usual rules, and a start of their own.
const SET_UP: &[&str] = &[
    "odds",
    "handicap",
    "thematic",
    "setup",
    "setupposition",
    "customposition",
    "shuffle",
    "nocastle",
];

/// The position of the `FEN` tag, if there is one, and the rules.
pub(super) fn read(tags: &[Tag]) -> Result<(Option<Position>, Variant), GameError> {
    let fen = Tag::find(tags, "FEN").filter(|fen| !fen.trim().is_empty());
    let name = Tag::find(tags, "Variant").unwrap_or_default();
    let declared = match &*name.to_lowercase().replace([' ', '-', '_'], "").replace("chess", "") {
        known if STANDARD.contains(&known) => Variant::Standard,
        known if CHESS960.contains(&known) => Variant::Chess960,
        known if SET_UP.contains(&known) && fen.is_some() => Variant::Standard,
        known if SET_UP.contains(&known) => return Err(GameError::MissingFen(excerpt(&name))),
        _ => return Err(GameError::UnknownVariant(excerpt(&name))),
    };
    let start = fen.map(|fen| read_fen(&fen, declared)).transpose()?;
    Ok((start, start.map_or(declared, |start| variant_of(&start, declared))))
}
