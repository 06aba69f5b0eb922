//! One player over many games: finding them by name, and summing their games up.

mod name;
mod openings;
mod record;
mod results;

pub use name::{Player, SameName};
pub use openings::{EarlyMistake, OpeningRecord};
pub use record::PlayerRecord;
pub use results::Results;
