//! `human mistakes`: the engine's review of people's games, beside that of the levels' own.

use std::ops::Range;

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use rocada::chess::GameInstance;
use rocada::engine::Engine;
use rocada::internal::{Searcher, human};
use rocada::review::{MoveReview, Review, Verdict};
use rocada::search::Limits;

use super::games::{RatedGame, Source};
use crate::Random;

/// Both players of a game are at most this far from the rating that it stands for.
const BAND: i32 = 150;
/// Only moves made with these winning chances count: people resign, and a level plays on.
const UNDECIDED: Range<f64> = 10.0..90.0;
/// Only so much of each game is reviewed, and shorter ones than this were hardly played.
const PLIES: Range<usize> = 20..80;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// The ratings to compare at
    #[arg(long, value_delimiter = ',', default_value = "1000,1250,1500,1750,2000")]
    ratings: Vec<i32>,
    /// The most games of each kind at each rating
    #[arg(long, default_value_t = 150)]
    games: usize,
    /// The review's nodes for each move
    #[arg(long, default_value_t = 2000)]
    nodes: u64,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let games = arguments.source.read()?;
    println!(
        "| Rating | Players | Games | Blunders a game | Blunders in 100 moves | Mean loss | Blunders that give up material at once |"
    );
    println!("|---|---|---|---|---|---|---|");
    for &elo in &arguments.ratings {
        let fits = |rated: &&RatedGame| {
            rated.game.moves().len() >= PLIES.start
                && rated.ratings.iter().all(|rating| rating.abs_diff(elo) <= BAND as u32)
        };
        let mut people: Vec<_> = games.iter().filter(fits).collect();
        people.sort_by_key(|rated| (rated.ratings[0] + rated.ratings[1]).abs_diff(2 * elo));
        let people = people.iter().take(arguments.games).map(|rated| rated.game.clone()).collect();
        let seeds = (0..arguments.games as u64).into_par_iter();
        let levels = seeds.map_init(Searcher::new, |searcher, seed| self_play(searcher, elo, seed));
        for (players, games) in [("People", people), ("Rocada", levels.collect())] {
            println!("| {elo} | {players} | {} |", summary(&review(games, arguments.nodes)));
        }
    }
    Ok(())
}

fn self_play(searcher: &mut Searcher, elo: i32, seed: u64) -> GameInstance {
    let (mut game, mut random) = (GameInstance::default(), Random::seed_from_u64(seed));
    searcher.clear();
    while game.moves().len() < PLIES.end && game.outcome().is_none() {
        let choice = human::choose(searcher, &game, elo, random.random());
        game.play(choice.expect("the game is not over").mv).expect("a level plays legal moves");
    }
    game
}

/// The undecided moves of each game.
fn review(games: Vec<GameInstance>, nodes: u64) -> Vec<Vec<MoveReview>> {
    let of_game = |engine: &mut Engine, mut game: GameInstance| {
        while game.moves().len() > PLIES.end {
            game.undo();
        }
        let mut moves = Review::new(engine, game, Limits::nodes(nodes), || {}).moves;
        moves.retain(|mv| UNDECIDED.contains(&mv.before.evaluation.chances(mv.mover())));
        moves
    };
    games.into_par_iter().map_init(Engine::new, of_game).collect()
}

fn summary(games: &[Vec<MoveReview>]) -> String {
    let moves = games.iter().map(Vec::len).sum::<usize>() as f64;
    if moves == 0.0 {
        return "0 | | | |".to_owned();
    }
    let loss_in = |game: &Vec<MoveReview>| game.iter().map(MoveReview::lost_chances).sum::<f64>();
    let loss = games.iter().map(loss_in).sum::<f64>() / moves;
    // The moves of a game are not independent, so the error goes by games.
    let residuals = games.iter().map(|game| (loss_in(game) - loss * game.len() as f64).powi(2));
    let error = 1.96 * residuals.sum::<f64>().sqrt() / moves;
    let blunders = || games.iter().flatten().filter(|mv| mv.verdict() == Some(Verdict::Blunder));
    let count = blunders().count() as f64;
    format!(
        "{} | {:.1} | {:.1} | {loss:.2} ± {error:.2} | {:.0}%",
        games.len(),
        count / (2 * games.len()) as f64,
        100.0 * count / moves,
        100.0 * blunders().filter(|mv| hangs_material(mv)).count() as f64 / count.max(1.0),
    )
}

/// Whether a plain capture answers the move, and wins two pawns more than the move took.
fn hangs_material(review: &MoveReview) -> bool {
    let after = review.position.play(review.played);
    let needed = review.position.immediate_gain(review.played) + 200;
    after.legal_moves().into_iter().any(|reply| after.exchange_gains(reply, needed))
}
