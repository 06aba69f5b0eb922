//! How strongly Rocada plays, as the player names it.

use std::fmt;

use crate::engine::{Engine, Level};
use crate::human::{HIGHEST_ELO, LOWEST_ELO};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strength {
    Level(Level),
    Elo(i32),
}

impl Strength {
    pub fn parse_level(text: &str) -> Result<Self, String> {
        let highest = Level::FULL.number();
        let number = text.parse().ok().filter(|number| (1..=highest).contains(number));
        let level = number.ok_or(format!("a level is a whole number from 1 to {highest}"))?;
        Ok(Self::Level(Level::new(level)))
    }

    pub fn parse_elo(text: &str) -> Result<Self, String> {
        let elo = text.parse().ok().filter(|elo| (LOWEST_ELO..=HIGHEST_ELO).contains(elo));
        elo.map(Self::Elo)
            .ok_or(format!("a rating is a whole number from {LOWEST_ELO} to {HIGHEST_ELO}"))
    }

    /// What the engine's options come to.
    pub fn of(engine: &Engine) -> Self {
        let level = engine.level();
        engine.elo().filter(|&elo| level.elo() != Some(elo)).map_or(Self::Level(level), Self::Elo)
    }

    pub fn apply(self, engine: &mut Engine) {
        let (is_limited, option) = match self {
            Self::Level(level) => (0, ("Level", level.number())),
            Self::Elo(elo) => (1, ("UCI_Elo", elo)),
        };
        for (name, value) in [("UCI_LimitStrength", is_limited), option] {
            engine.set_option(name, &value.to_string()).expect("every strength is valid");
        }
    }

    pub fn nearest_level(self) -> Level {
        match self {
            Self::Level(level) => level,
            Self::Elo(elo) => Level::nearest_to(elo),
        }
    }

    /// With its place on the other scale.
    pub fn on_both_scales(self) -> String {
        match (self, self.nearest_level().elo()) {
            (Self::Elo(_), _) => format!("{self}, near level {}", self.nearest_level().number()),
            (Self::Level(_), Some(elo)) => format!("{self}, which is {elo} Elo"),
            (Self::Level(_), None) => format!("{self}, which is full strength"),
        }
    }
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Level(level) => write!(f, "level {} of {}", level.number(), Level::FULL.number()),
            Self::Elo(elo) => write!(f, "{elo} Elo"),
        }
    }
}
