//! How a new game begins.

use clap::ValueEnum;

use super::clock::TimeControl;
use super::scoresheet::Scoresheet;
use super::strength::Strength;
use crate::chess::{Color, Position, Variant};
use crate::formats::variant_of;

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Side {
    White,
    Black,
    Random,
}

pub struct Setup {
    /// `None` for the variant's own.
    pub start: Option<Position>,
    pub variant: Variant,
    pub side: Side,
    pub strength: Strength,
    pub time_control: Option<TimeControl>,
}

impl Setup {
    pub fn new_game(&self) -> Scoresheet {
        let start = self.start.unwrap_or_else(|| match self.variant {
            Variant::Standard => Position::start(),
            Variant::Chess960 => {
                let number = rand::random_range(0..960);
                Position::chess960(number, number)
            }
        });
        let player = match self.side {
            Side::White => Color::White,
            Side::Black => Color::Black,
            Side::Random => Color::ALL[rand::random_range(0..2)],
        };
        let variant = variant_of(&start, self.variant);
        Scoresheet::new(start, variant, player, self.strength, self.time_control)
    }

    /// The same game again, with the sides changed.
    pub fn rematch(&self, last: &Scoresheet) -> Scoresheet {
        let (game, control) = (last.game(), last.time_control());
        Scoresheet::new(*game.start(), game.variant(), !last.player(), self.strength, control)
    }
}
