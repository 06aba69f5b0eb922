//! Move numbers as evidence that no move is missing.
//!
//! People count in several ways, so all of them are followed until a number rules them out.

use super::GameError;
use super::token::Number;
use crate::chess::{Color, Position};
use crate::formats::excerpt;

/// One way of counting, as it stands at some move.
#[derive(Clone, Copy)]
pub(super) struct Count {
    /// Twice the move's number, and one more for the second move with that number.
    halves: u64,
    numbers_each_ply: bool,
}

impl Count {
    /// The ways that give this number to the move of `side`: the usual one, in pairs that Black
    /// begins, and with a number for each ply.
    fn all_at(number: u32, side: Color) -> [Self; 3] {
        let halves = 2 * u64::from(number);
        [(halves + side.pick(0, 1), false), (halves, false), (halves, true)]
            .map(|(halves, numbers_each_ply)| Self { halves, numbers_each_ply })
    }

    fn number(self) -> u32 {
        (self.halves / 2) as u32
    }
}

/// Follows the numbers of one line.
pub(super) struct Numbering {
    /// The ways that fit so far, the likeliest first. Empty while any number would do.
    counts: Vec<Count>,
    /// A wrong number is only a slip of the pen if the next one is right.
    doubt: Option<GameError>,
}

impl Numbering {
    /// A FEN seldom has the true move number, so after one the first number is taken on trust.
    pub fn of_main_line(has_fen: bool) -> Self {
        let counts = if has_fen { Vec::new() } else { Count::all_at(1, Color::White).into() };
        Self { counts, doubt: None }
    }

    /// A variation counts as the move that it replaces does, or as its position does, or from 1.
    pub fn of_variation(replaced: Option<Count>, start: &Position) -> Self {
        let own = [start.fullmove_number(), 1].map(|it| Count::all_at(it, start.side_to_move()));
        let counts = replaced.map(|count| [&[count], own.as_flattened()].concat());
        Self { counts: counts.unwrap_or_default(), doubt: None }
    }

    /// Checks the number of the next move, which has `text` and stands on that line.
    pub fn check(
        &mut self,
        number: Number,
        side: Color,
        text: &str,
        line_number: u64,
    ) -> Result<(), GameError> {
        if self.counts.is_empty() {
            self.counts = Count::all_at(number.value, side).into();
        }
        let is_blacks = side == Color::Black;
        let fits =
            |count: &Count| count.number() == number.value && (is_blacks || !number.is_blacks);
        if self.counts.iter().any(fits) {
            self.counts.retain(fits);
            self.doubt = None;
            return Ok(());
        }
        self.finish()?;
        let written = format!("{number} {}", excerpt(text));
        let due = Number { value: self.counts[0].number(), is_blacks }.to_string();
        self.doubt = Some(GameError::MoveNumber { written, due, line_number });
        Ok(())
    }

    /// Goes on by a move, and gives the count that it had.
    pub fn advance(&mut self, was_numbered: bool) -> Option<Count> {
        let passed = self.counts.first().copied();
        if !was_numbered && self.counts.iter().any(|count| !count.numbers_each_ply) {
            self.counts.retain(|count| !count.numbers_each_ply);
        }
        self.counts
            .iter_mut()
            .for_each(|count| count.halves += 1 + u64::from(count.numbers_each_ply));
        passed
    }

    /// Fails if the last number was wrong.
    pub fn finish(&self) -> Result<(), GameError> {
        self.doubt.clone().map_or(Ok(()), Err)
    }
}
