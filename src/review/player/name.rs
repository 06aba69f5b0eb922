//! Finding a player in a game's tags.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::fmt;

use thiserror::Error;

use crate::chess::Color;
use crate::formats::pgn::Game;

/// A name, or a part of one, as a person would type it.
#[derive(Clone, Debug)]
pub struct Player {
    name: String,
}

/// A name fits both sides of a game equally well.
#[derive(Clone, Debug, Error)]
#[error("both players are called {0}")]
pub struct SameName(String);

impl Player {
    /// `None` if `name` has no word.
    pub fn named(name: &str) -> Option<Self> {
        (!words(name).is_empty()).then(|| Self { name: name.to_owned() })
    }

    /// Every word of the name must be in the tag, in any order and case. The whole name beats a part.
    pub fn side_in(&self, game: &Game) -> Result<Option<Color>, SameName> {
        let wanted = words(&self.name);
        let [white, black] = ["White", "Black"].map(|tag| {
            let name = words(&game.tag(tag)?);
            wanted.is_subset(&name).then(|| wanted == name)
        });
        match white.cmp(&black) {
            Ordering::Greater => Ok(Some(Color::White)),
            Ordering::Less => Ok(Some(Color::Black)),
            Ordering::Equal if white.is_none() => Ok(None),
            Ordering::Equal => Err(SameName(self.name.clone())),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)
    }
}

fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|it: char| it.is_whitespace() || it == ',' || it == '.');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
