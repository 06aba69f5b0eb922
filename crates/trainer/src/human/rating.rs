//! `human rating`: fits the scale of the rating estimate, and tests it by cross-validation.
//!
//! Only held-out games serve, since the model tells ratings apart too well in those that it knows.

use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rayon::prelude::*;
use rocada::chess::Color;
use rocada::internal::human::Scale;
use rocada::review::{RatingEstimate, RatingEvidence};

use super::games::{BANDS, RatedGame, Source, band_of};
use crate::Random;
use crate::files::{refuse_to_overwrite, write_whole};

const HEADER: &str = "//! Written by `rocada-trainer human rating`.\n";
const GAMES_IN_A_SET: usize = 20;
/// Of each band, from each half of the games.
const SETS: usize = 500;
const CLOSE: u32 = 150;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Where to write the scale; the engine is built with src/human/rating/fitted.rs
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

/// One side of one game, and its rating.
type Player = (RatingEvidence, i32);

/// Estimates, each with the true rating.
#[derive(Default)]
struct Trials {
    singles: Vec<(RatingEstimate, i32)>,
    sets: Vec<(RatingEstimate, i32)>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if let Some(output) = &arguments.output {
        let is_scale = |start: &[u8]| start.starts_with(HEADER.as_bytes());
        refuse_to_overwrite(output, &arguments.source.files, is_scale)?;
    }
    let mut games = arguments.source.read()?;
    games.retain(|rated| rated.is_held_out);
    let games: Vec<[Player; 2]> = games.par_iter().map(players).collect();
    let halves: [Vec<Player>; 2] =
        [0, 1].map(|half| games.iter().skip(half).step_by(2).flatten().copied().collect());

    let mut random = Random::seed_from_u64(1);
    let mut bands = BANDS.map(|_| Trials::default());
    for (fitted, tested) in [(&halves[0], &halves[1]), (&halves[1], &halves[0])] {
        let scale = fit(fitted)?;
        for (band, trials) in bands.iter_mut().enumerate() {
            let mut members = tested.clone();
            members.retain(|&(_, elo)| band_of(elo) == Some(band));
            trials.add(scale, &members, &mut random);
        }
    }
    println!(
        "| Rating | Games | One game: interval's width | Holds the rating | Twenty games: estimate | Within {CLOSE} | Interval's width | Holds the rating |"
    );
    println!("|---|---|---|---|---|---|---|---|");
    for (band, trials) in BANDS.iter().zip(bands).filter(|(_, trials)| !trials.sets.is_empty()) {
        println!("| {band} | {} |", trials.summary(*band));
    }

    let Some(output) = &arguments.output else { return Ok(()) };
    let Scale { offset, gain, noise } = fit(games.as_flattened())?;
    let scale = format!("Scale {{ offset: {offset:.4}, gain: {gain:.4}, noise: {noise:.4} }}");
    let source = format!("{HEADER}\nuse super::Scale;\n\npub const SCALE: Scale = {scale};\n");
    write_whole(output, &[source.as_bytes()])
}

fn players(rated: &RatedGame) -> [Player; 2] {
    Color::ALL.map(|side| {
        (RatingEvidence::of_moves(&rated.game, side).sum(), rated.ratings[side.index()])
    })
}

fn fit(players: &[Player]) -> Result<Scale> {
    Scale::fit(players)
        .context("too few held-out games tell ratings apart; every tenth is held out")
}

impl Trials {
    /// Sets are drawn with replacement, or those of a small band would be too much alike.
    fn add(&mut self, scale: Scale, players: &[Player], random: &mut Random) {
        let trial = |players: &[Player]| {
            let estimate = scale.estimate(players.iter().map(|player| player.0).sum())?;
            let total: i32 = players.iter().map(|player| player.1).sum();
            Some((estimate, total / players.len() as i32))
        };
        self.singles.extend(players.chunks(1).filter_map(trial));
        for _ in 0..SETS {
            let set = (0..GAMES_IN_A_SET).filter_map(|_| players.choose(random).copied());
            self.sets.extend(trial(&set.collect::<Vec<_>>()));
        }
    }

    fn summary(&self, band: i32) -> String {
        let width = |trials| mean(trials, |estimate, _| estimate.high - estimate.low);
        let cover = |trials| {
            mean(trials, |estimate, elo| percent((estimate.low..=estimate.high).contains(&elo)))
        };
        format!(
            "{} | {:.0} | {:.0}% | {:.0} | {:.0}% | {:.0} | {:.0}%",
            self.singles.len(),
            width(&self.singles),
            cover(&self.singles),
            mean(&self.sets, |estimate, _| estimate.rating),
            mean(&self.sets, |estimate, _| percent(estimate.rating.abs_diff(band) <= CLOSE)),
            width(&self.sets),
            cover(&self.sets),
        )
    }
}

fn percent(holds: bool) -> i32 {
    100 * i32::from(holds)
}

fn mean(trials: &[(RatingEstimate, i32)], of: impl Fn(RatingEstimate, i32) -> i32) -> f64 {
    let total: f64 = trials.iter().map(|&(estimate, elo)| f64::from(of(estimate, elo))).sum();
    total / trials.len().max(1) as f64
}
