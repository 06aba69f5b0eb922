//! How a player fares in each opening, and the early mistakes that they make again and again.

use super::Results;
use crate::chess::{Color, Position};
use crate::review::Summary;

/// The games in which a player had one side of one opening.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpeningRecord {
    /// Without its variation: see [`Opening::family`](crate::openings::Opening::family).
    pub name: &'static str,
    /// The player's.
    pub side: Color,
    /// Of these games.
    pub results: Results,
    /// Of all the player's moves in them.
    pub summary: Summary,
}

/// A move that was marked in the first twelve moves of one opening, as it was first played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EarlyMistake {
    /// The name of the opening when it was played, without its variation.
    pub opening: &'static str,
    /// Before the move.
    pub position: Position,
    /// With its number and mark, such as `4... Nxe4?`.
    pub played: String,
    /// What the review said of it.
    pub comment: String,
    /// The games that have it.
    pub count: usize,
}
