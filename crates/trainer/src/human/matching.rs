//! `human matching`: how often the built-in model, and a level, play the move that a person did.

use std::collections::BTreeMap;
use std::ops::Range;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rocada::internal::{Searcher, human};

use super::games::Source;
use crate::Random;

/// The first moves are left out: they would be too easy.
const FIRST_MOVE: u32 = 6;
const RATINGS: Range<i32> = 1100..2000;
const BAND: i32 = 300;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
}

#[derive(Default)]
struct Tally {
    positions: u32,
    likeliest: u32,
    drawn: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut searcher, mut random) = (Searcher::new(), Random::seed_from_u64(1));
    let (mut bands, mut all) = (BTreeMap::<i32, Tally>::new(), Tally::default());
    for rated in arguments.source.read()?.iter().filter(|rated| rated.is_held_out) {
        rated.for_each_move(|game, elo, mv| {
            if game.position().fullmove_number() < FIRST_MOVE || !RATINGS.contains(&elo) {
                return;
            }
            let likeliest = human::predict(&mut searcher, game, elo)[0].0;
            let drawn = human::choose(&mut searcher, game, elo, random.random());
            let band = elo - (elo - RATINGS.start) % BAND;
            for tally in [bands.entry(band).or_default(), &mut all] {
                tally.positions += 1;
                tally.likeliest += u32::from(likeliest == mv);
                tally.drawn += u32::from(drawn.as_ref().is_some_and(|drawn| drawn.mv == mv));
            }
        });
    }
    ensure!(all.positions > 0, "no held-out game has a move to match; every tenth is held out");

    println!("| Rating | Positions | Likeliest move | Move played |\n|---|---|---|---|");
    let named = bands.iter().map(|(low, tally)| (format!("{low} to {}", low + BAND - 1), tally));
    for (name, tally) in named.chain([("All".to_owned(), &all)]) {
        let [likeliest, drawn] = [tally.likeliest, tally.drawn]
            .map(|matches| 100.0 * f64::from(matches) / f64::from(tally.positions));
        println!("| {name} | {} | {likeliest:.1}% | {drawn:.1}% |", tally.positions);
    }
    Ok(())
}
