//! `--player`: the sum of one player's games, or who else is in the file.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use crate::formats::excerpt;
use crate::review::{Player, PlayerRecord};

const NAMES_SHOWN: usize = 3;
const MOST_NAMES_COUNTED: usize = 10_000;

pub fn parse_player(name: &str) -> Result<Player, &'static str> {
    Player::named(name).ok_or("expected a name")
}

/// What is known of a player so far.
pub struct Dossier {
    player: Player,
    pub record: PlayerRecord,
    /// How many games the other people in the file have.
    others: BTreeMap<String, usize>,
}

impl Dossier {
    pub fn new(player: Player) -> Self {
        Self { player, record: PlayerRecord::default(), others: BTreeMap::new() }
    }

    pub fn notice(&mut self, players: &[String]) {
        for name in players.iter().map(|name| excerpt(name)) {
            if self.others.len() < MOST_NAMES_COUNTED || self.others.contains_key(&name) {
                *self.others.entry(name).or_default() += 1;
            }
        }
    }

    /// For a file without a game of the player's.
    pub fn why_empty(&self) -> String {
        let mut others: Vec<_> = self.others.iter().collect();
        others.sort_by_key(|&(_, games)| Reverse(games));
        let names: Vec<_> =
            others.iter().take(NAMES_SHOWN).map(|(name, _)| format!("\"{name}\"")).collect();
        let hint = if names.is_empty() { "" } else { "; the commonest names are " };
        format!("no readable game has a player called {}{hint}{}", self.player, names.join(", "))
    }
}
