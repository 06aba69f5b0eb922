//! Counting wins, draws and losses.

use std::fmt;

use crate::chess::Color;
use crate::formats::pgn::GameResult;

/// How a player's games ended. It displays as `3 games, 1 won, 0 drawn, 2 lost`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Results {
    /// By forfeit too.
    pub won: usize,
    /// Halves.
    pub drawn: usize,
    /// By forfeit too.
    pub lost: usize,
    /// Games without a result.
    pub unfinished: usize,
}

impl Results {
    /// All of them.
    pub fn games(self) -> usize {
        self.won + self.drawn + self.lost + self.unfinished
    }

    pub(super) fn add(&mut self, result: GameResult, side: Color) {
        *match result {
            GameResult::Win(winner) | GameResult::Forfeit { winner: Some(winner), .. }
                if winner == side =>
            {
                &mut self.won
            }
            GameResult::Draw => &mut self.drawn,
            GameResult::Win(_) | GameResult::Forfeit { .. } => &mut self.lost,
            GameResult::Unfinished => &mut self.unfinished,
        } += 1;
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self { won, drawn, lost, unfinished }, games) = (self, self.games());
        let plural = if games == 1 { "" } else { "s" };
        write!(f, "{games} game{plural}, {won} won, {drawn} drawn, {lost} lost")?;
        if *unfinished > 0 { write!(f, ", {unfinished} without a result") } else { Ok(()) }
    }
}
