//! Games between rated players, from PGN.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rocada::chess::{GameInstance, Move};
use rocada::formats::pgn::Reader;

/// One game in this many is never fitted to.
const HELD_OUT_EVERY: usize = 10;

/// The ratings that tables have a row for. Each stands for the players within 100 points of it.
pub const BANDS: [i32; 7] = [900, 1100, 1300, 1500, 1700, 1900, 2100];

/// An index into [`BANDS`].
pub fn band_of(elo: i32) -> Option<usize> {
    BANDS.iter().position(|band| (band - 100..band + 100).contains(&elo))
}

#[derive(clap::Args)]
pub struct Source {
    /// Games with the tags WhiteElo and BlackElo; others are skipped
    #[arg(required = true, value_name = "PGN")]
    pub files: Vec<PathBuf>,
}

pub struct RatedGame {
    pub game: GameInstance,
    /// White's, then Black's.
    pub ratings: [i32; 2],
    pub is_held_out: bool,
}

impl Source {
    pub fn read(&self) -> Result<Vec<RatedGame>> {
        let (mut games, mut skipped) = (Vec::new(), 0);
        for path in &self.files {
            let context = || format!("cannot read {}", path.display());
            for entry in Reader::new(File::open(path).with_context(context)?) {
                let rated = entry.with_context(context)?.game.ok().and_then(|game| {
                    let rating =
                        |tag| game.tag(tag)?.trim().parse::<u16>().ok().filter(|&elo| elo > 0);
                    let ratings = [rating("WhiteElo")?, rating("BlackElo")?].map(i32::from);
                    let is_held_out = (games.len() + 1).is_multiple_of(HELD_OUT_EVERY);
                    Some(RatedGame { game: game.replay(), ratings, is_held_out })
                });
                skipped += usize::from(rated.is_none());
                games.extend(rated);
            }
        }
        ensure!(!games.is_empty(), "no readable game has the tags WhiteElo and BlackElo");
        eprintln!("{} games; {skipped} more are unreadable or lack a rating", games.len());
        Ok(games)
    }
}

impl RatedGame {
    /// Shows `visit` the game before each move, the mover's rating and the move.
    pub fn for_each_move(&self, mut visit: impl FnMut(&GameInstance, i32, Move)) {
        let mut so_far = GameInstance::new(*self.game.start(), self.game.variant());
        for (position, mv) in self.game.history() {
            if mv != Move::NULL {
                visit(&so_far, self.ratings[position.side_to_move().index()], mv);
            }
            so_far.play(mv).expect("the move was played in this position");
        }
    }
}
