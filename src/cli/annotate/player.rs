//! `--player`: finding a player's games, and summing them up.

use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::chess::Color;
use crate::formats::excerpt;
use crate::formats::pgn::{Game, GameResult};
use crate::review::{Review, Summary};

const KINDS_SHOWN: usize = 5;
const NAMES_SHOWN: usize = 3;
const MOST_NAMES_COUNTED: usize = 10_000;

#[derive(Clone)]
pub struct Player {
    name: String,
}

impl Player {
    pub fn parse(name: &str) -> Result<Self, &'static str> {
        let name = name.to_owned();
        if words(&name).is_empty() { Err("expected a name") } else { Ok(Self { name }) }
    }

    /// Every word of the name must be in the tag, in any order and case. The whole name beats a part.
    pub fn side_in(&self, game: &Game) -> Result<Option<Color>, String> {
        let wanted = words(&self.name);
        let [white, black] = ["White", "Black"].map(|tag| {
            let name = words(&game.tag(tag)?);
            wanted.is_subset(&name).then(|| wanted == name)
        });
        match white.cmp(&black) {
            Ordering::Greater => Ok(Some(Color::White)),
            Ordering::Less => Ok(Some(Color::Black)),
            Ordering::Equal if white.is_none() => Ok(None),
            Ordering::Equal => Err(format!("both players are called {}", self.name)),
        }
    }
}

fn words(name: &str) -> BTreeSet<String> {
    let words = name.split(|it: char| it.is_whitespace() || it == ',' || it == '.');
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}

/// A player's games so far.
pub struct Record {
    player: Player,
    /// As the tags spell it. A surname may fit several people, and the summary shows that.
    names: BTreeSet<String>,
    /// Wins, draws, losses and games without a result.
    results: [usize; 4],
    summary: Summary,
    /// How many games the other people in the file have.
    others: BTreeMap<String, usize>,
}

impl Record {
    pub fn new(player: Player) -> Self {
        let (names, results, summary, others) = Default::default();
        Self { player, names, results, summary, others }
    }

    pub fn add(&mut self, game: &Game, review: &Review) {
        let Some(side) = review.player else { return };
        self.names.extend(game.tag(&side.to_string()).map(|name| excerpt(&name)));
        self.results[match game.result {
            GameResult::Win(winner) | GameResult::Forfeit { winner: Some(winner), .. }
                if winner == side =>
            {
                0
            }
            GameResult::Draw => 1,
            GameResult::Win(_) | GameResult::Forfeit { .. } => 2,
            GameResult::Unfinished => 3,
        }] += 1;
        self.summary.extend(review.moves_of(side));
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
        format!(
            "no readable game has a player called {}{hint}{}",
            self.player.name,
            names.join(", ")
        )
    }
}

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = Vec::from_iter(self.names.iter().map(String::as_str)).join(" / ");
        let ([won, drawn, lost, open], games) = (self.results, self.results.iter().sum::<usize>());
        let plural = if games == 1 { "" } else { "s" };
        write!(f, "{names}: {games} game{plural}, {won} won, {drawn} drawn, {lost} lost")?;
        if open > 0 {
            write!(f, ", {open} without a result")?;
        }
        write!(f, ".\n{}", self.summary)?;
        let kinds = self.summary.kinds_of_error();
        if !kinds.is_empty() {
            write!(f, "\nCommonest mistakes:")?;
        }
        kinds
            .iter()
            .take(KINDS_SHOWN)
            .try_for_each(|(kind, count)| write!(f, "\n{count:>5}  {kind}"))
    }
}
