//! The time that a player had left, from the `[%clk]` commands of a PGN game.

use std::time::Duration;

use super::Review;
use crate::chess::Color;
use crate::formats::pgn::{Game, Ply};

/// Little time is less than a tenth of what a player began with, and never more than this.
const MOST_THAT_IS_LITTLE: Duration = Duration::from_secs(5 * 60);

impl Review {
    /// Takes each move's clock from the game that was reviewed, if it has clocks.
    pub fn read_clocks(&mut self, game: &Game) {
        for (review, ply) in self.moves.iter_mut().zip(&game.main_line.plies) {
            review.clock = clock_of(ply);
        }
        for side in Color::ALL {
            let own = self.moves.iter().filter(|review| review.mover() == side);
            let fullest = own.filter_map(|review| review.clock).chain(base_time(game)).max();
            let little = (fullest.unwrap_or_default() / 10).min(MOST_THAT_IS_LITTLE);
            for review in self.moves.iter_mut().filter(|review| review.mover() == side) {
                review.is_hurried = review.clock.is_some_and(|left| left < little);
            }
        }
    }
}

/// From `[%clk 1:05:09.3]`.
pub fn clock_of(ply: &Ply) -> Option<Duration> {
    let (time, _) = ply.comments().find_map(|text| text.split_once("[%clk")?.1.split_once(']'))?;
    let mut parts = time.split(':').map(|part| part.trim().parse::<f64>().ok());
    let seconds = parts.try_fold(0.0, |sum, part| Some(60.0 * sum + part?))?;
    Duration::try_from_secs_f64(seconds).ok()
}

/// From a `TimeControl` such as `300+3`.
fn base_time(game: &Game) -> Option<Duration> {
    game.tag("TimeControl")?.split('+').next()?.parse().ok().map(Duration::from_secs)
}
