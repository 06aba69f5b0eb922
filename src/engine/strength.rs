//! The options that limit the strength, and the rating that they come to.

use super::{Engine, Level};
use crate::human::{HIGHEST_ELO, LOWEST_ELO};

pub(crate) const LEVEL: &str = "Level";
pub(crate) const LIMIT_STRENGTH: &str = "UCI_LimitStrength";
pub(crate) const ELO: &str = "UCI_Elo";

#[derive(Default)]
pub(super) struct Strength {
    pub level: Level,
    /// Kept apart from `level`, so that a client that sends both at their defaults undoes neither.
    pub skill_level: Level,
    pub is_limited: bool,
    pub elo: i32,
    pub matches_opponent: bool,
    opponent_elo: Option<i32>,
}

impl Strength {
    /// The rating that outranks the level, if there is one.
    fn exact_elo(&self) -> Option<i32> {
        let matched = self.opponent_elo.filter(|_| self.matches_opponent);
        matched.or(self.is_limited.then_some(self.elo))
    }
}

impl Engine {
    /// The rating that the options ask for: the opponent's under `Match Opponent`, or else
    /// `UCI_Elo` under `UCI_LimitStrength`, or else that of the level. `None` at full strength.
    pub fn elo(&self) -> Option<i32> {
        self.settings.strength.exact_elo().or_else(|| self.level().elo())
    }

    /// The level that is nearest to [`elo`](Self::elo).
    pub fn level(&self) -> Level {
        let strength = &self.settings.strength;
        strength.exact_elo().map_or(strength.level.min(strength.skill_level), Level::nearest_to)
    }

    /// Gives the rating for `Match Opponent` to match. Clients send zero for an opponent without one.
    pub fn set_opponent_rating(&mut self, rating: i32) {
        self.settings.strength.opponent_elo =
            (rating > 0).then(|| rating.clamp(LOWEST_ELO, HIGHEST_ELO));
    }

    /// `GM 2800 human Garry Kasparov`, where the title and the rating may each be `none`.
    pub(super) fn set_opponent(&mut self, description: &str) {
        let rating = description.split_whitespace().take(2).find_map(|word| word.parse().ok());
        self.set_opponent_rating(rating.unwrap_or(0));
    }
}
