//! `human mates`: how often people miss a mate in one, and how often a level does in their place.

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rocada::chess::{Move, Position};
use rocada::internal::{Searcher, human};

use super::games::{BANDS, Source, band_of};
use crate::Random;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    chances: u32,
    missed_by_people: u32,
    missed_by_level: u32,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (mut searcher, mut random) = (Searcher::new(), Random::seed_from_u64(1));
    let mut tallies = [Tally::default(); BANDS.len()];
    for rated in arguments.source.read()? {
        rated.for_each_move(|game, elo, mv| {
            let position = game.position();
            let has_mate = position.legal_moves().into_iter().any(|mv| mates(position, mv));
            let Some(band) = band_of(elo).filter(|_| has_mate) else { return };
            let choice = human::choose(&mut searcher, game, elo, random.random());
            let tally = &mut tallies[band];
            tally.chances += 1;
            tally.missed_by_people += u32::from(!mates(position, mv));
            tally.missed_by_level += u32::from(choice.is_none_or(|it| !mates(position, it.mv)));
        });
    }

    println!("| Rating | Chances | People miss | Rocada misses |\n|---|---|---|---|");
    for (band, tally) in BANDS.iter().zip(tallies).filter(|(_, tally)| tally.chances > 0) {
        let [people, level] = [tally.missed_by_people, tally.missed_by_level]
            .map(|missed| 100.0 * f64::from(missed) / f64::from(tally.chances));
        println!("| {band} | {} | {people:.0}% | {level:.0}% |", tally.chances);
    }
    Ok(())
}

fn mates(position: &Position, mv: Move) -> bool {
    let after = position.play(mv);
    after.is_check() && !after.has_moves()
}
