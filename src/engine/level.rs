//! Twenty levels of strength: nineteen ratings, and no handicap at all.

const LIMITED_LEVELS: usize = 19;

const ELO: [i32; LIMITED_LEVELS] = [
    400, 550, 700, 850, 1000, 1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900, 2000, 2150,
    2300, 2450, 2600,
];

/// A strength from 1 to 20, where 20 is full strength.
#[doc(alias = "skill")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(usize);

impl Level {
    /// Level 20, with no handicap.
    pub const FULL: Self = Self(LIMITED_LEVELS);

    /// The level with this number, or the nearest that exists.
    pub fn new(number: i32) -> Self {
        Self(number.clamp(1, Self::FULL.number()) as usize - 1)
    }

    /// The limited level whose rating is closest to `elo`.
    pub fn nearest_to(elo: i32) -> Self {
        Self((0..LIMITED_LEVELS).min_by_key(|&index| ELO[index].abs_diff(elo)).unwrap_or(0))
    }

    /// From 1 to 20.
    pub const fn number(self) -> i32 {
        self.0 as i32 + 1
    }

    /// The rating on the scale of `UCI_Elo`. Full strength has none: it depends on the machine.
    pub fn elo(self) -> Option<i32> {
        ELO.get(self.0).copied()
    }
}

impl Default for Level {
    fn default() -> Self {
        Self::FULL
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::human::{HIGHEST_ELO, LOWEST_ELO};

    #[test]
    fn the_levels_rise_within_the_scale() {
        assert!(ELO.is_sorted_by(|lower, higher| lower < higher));
        assert!(ELO.iter().all(|elo| (LOWEST_ELO..=HIGHEST_ELO).contains(elo)));
    }
}
