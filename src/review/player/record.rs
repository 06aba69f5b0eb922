//! The sum of a player's games.

use std::collections::BTreeSet;
use std::fmt;

use super::Results;
use crate::chess::Color;
use crate::formats::excerpt;
use crate::formats::pgn::Game;
use crate::review::{Review, Summary};

/// The text has no more rows than this in a list.
const ROWS_SHOWN: usize = 5;

/// A player's reviewed games, summed up. It displays as a short report.
#[derive(Clone, Debug, Default)]
pub struct PlayerRecord {
    names: BTreeSet<String>,
    results: Results,
    summary: Summary,
}

impl PlayerRecord {
    /// Counts a game in which the player had `side`.
    pub fn add(&mut self, game: &Game, review: &Review, side: Color) {
        self.names.extend(game.tag(&side.to_string()).map(|name| excerpt(&name)));
        self.results.add(game.result, side);
        self.summary.merge(&review.summary(side));
    }

    /// As the tags spell the player. A surname may fit several people, and this shows it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Of all the games.
    pub fn results(&self) -> Results {
        self.results
    }

    /// Of all the moves.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl fmt::Display for PlayerRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.names.is_empty() {
            write!(f, "{}: ", Vec::from_iter(self.names()).join(" / "))?;
        }
        write!(f, "{}.\n{}", self.results, self.summary)?;
        let kinds = self.summary.kinds_of_error().into_iter();
        list(f, "Commonest mistakes", kinds.map(|(kind, count)| (count, kind)))
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    rows: impl ExactSizeIterator<Item = (usize, impl fmt::Display)>,
) -> fmt::Result {
    if rows.len() > 0 {
        write!(f, "\n{heading}:")?;
    }
    rows.take(ROWS_SHOWN).try_for_each(|(count, text)| write!(f, "\n{count:>5}  {text}"))
}
