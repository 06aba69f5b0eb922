//! `human fit`: minimises the surprise at the moves played, by AdamW.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;
use rocada::chess::GameInstance;
use rocada::internal::human::{FIRST_WEIGHTS, Inputs, Model, WEIGHTS, softmax};
use rocada::internal::{Cpu, Evaluator, Network, Searcher};

use super::games::{RatedGame, Source};
use super::gradient;
use crate::Random;
use crate::files::{refuse_to_overwrite, write_whole};

const BATCH: usize = 256;
/// One position in this many comes without the moves before it, as one set up from a FEN does.
const WITHOUT_HISTORY_EVERY: u64 = 25;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    source: Source,
    /// Where to write the weights; the engine is built with src/human/weights.bin
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    /// Passes over the games
    #[arg(long, default_value_t = 4)]
    epochs: usize,
    /// The first learning rate, which falls evenly to zero
    #[arg(long, default_value_t = 0.002)]
    rate: f32,
    /// The weight decay
    #[arg(long, default_value_t = 0.1)]
    decay: f32,
    /// For the first weights and the order of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

struct Example {
    inputs: Inputs,
    /// An index into the moves of `inputs`.
    played: usize,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    // The weights have no header, so only their size tells them.
    let size = Model { weights: vec![0.0; WEIGHTS] }.to_bytes().len();
    refuse_to_overwrite(&arguments.output, &arguments.source.files, |start| start.len() == size)?;
    let (held_out, fitted): (Vec<_>, Vec<_>) =
        arguments.source.read()?.into_iter().partition(|game| game.is_held_out);
    let (held_out, mut fitted) = (examples(&held_out), examples(&fitted));
    ensure!(!fitted.is_empty(), "the games have no moves to learn from");
    println!("{} positions, and {} held out", fitted.len(), held_out.len());

    let mut random = Random::seed_from_u64(arguments.seed);
    let mut model = untrained(&mut random);
    let mut adam = Adam::new();
    let steps = arguments.epochs * fitted.len().div_ceil(BATCH);
    for epoch in 1..=arguments.epochs {
        fitted.shuffle(&mut random);
        let mut loss = 0.0;
        for batch in fitted.chunks(BATCH) {
            let rate = arguments.rate * (1.0 - adam.steps as f32 / steps as f32);
            Cpu::best().run(
                #[inline(always)]
                || {
                    for Example { inputs, played } in batch {
                        let gradient = &mut adam.gradient;
                        loss += f64::from(gradient::accumulate(&model, inputs, *played, gradient));
                    }
                    adam.step(&mut model, rate, arguments.decay);
                },
            );
        }
        println!(
            "epoch {epoch}: loss {:.4}{}",
            loss / fitted.len() as f64,
            judge(&model, &held_out)
        );
    }
    write_whole(&arguments.output, &[&model.to_bytes()])
}

fn examples(games: &[RatedGame]) -> Vec<Example> {
    let evaluator = Evaluator::Network(Network::built_in());
    let progress = ProgressBar::new(games.len() as u64);
    let of_game = |searcher: &mut Searcher, rated: &RatedGame| {
        let mut examples = Vec::new();
        rated.for_each_move(|game, elo, mv| {
            let (position, moves) = (game.position(), game.position().legal_moves());
            let bare = GameInstance::new(*position, game.variant());
            // Going by the rating too, a common position is seen both ways.
            let forgets = (position.key() ^ elo as u64).is_multiple_of(WITHOUT_HISTORY_EVERY);
            let inputs = Inputs::new(searcher, if forgets { &bare } else { game }, &evaluator, elo);
            let played = moves.iter().position(|&legal| legal == mv);
            examples.extend(played.map(|played| Example { inputs, played }));
        });
        progress.inc(1);
        examples
    };
    games.par_iter().map_init(Searcher::new, of_game).flatten_iter().collect()
}

pub fn untrained(random: &mut Random) -> Model {
    let spread = |index| if index < FIRST_WEIGHTS { 0.05 } else { 0.25 };
    let weights = (0..WEIGHTS).map(|index| spread(index) * random.random_range(-1.0..1.0_f32));
    Model { weights: weights.collect() }
}

fn judge(model: &Model, held_out: &[Example]) -> String {
    if held_out.is_empty() {
        return String::new();
    }
    let (mut loss, mut matches) = (0.0, 0.0);
    for Example { inputs, played } in held_out {
        let chances = softmax(&model.run(inputs));
        loss -= f64::from(chances[*played].max(f32::MIN_POSITIVE).ln());
        matches += f64::from(chances.iter().all(|&chance| chance <= chances[*played]));
    }
    let count = held_out.len() as f64;
    format!("; held out {:.4}, {:.1}% matched", loss / count, 100.0 * matches / count)
}

struct Adam {
    gradient: Vec<f32>,
    mean: Vec<f32>,
    mean_square: Vec<f32>,
    steps: i32,
}

impl Adam {
    const MEMORY: f32 = 0.9;
    const SQUARE_MEMORY: f32 = 0.999;
    /// Large enough that an input which is seldom seen does not take full steps.
    const EPSILON: f32 = 1e-3;
    /// Keeps the means of unused weights from decaying into subnormal numbers, which are slow.
    const FLOOR: f32 = 1e-12;

    fn new() -> Self {
        let zeros = || vec![0.0; WEIGHTS];
        Self { gradient: zeros(), mean: zeros(), mean_square: zeros(), steps: 0 }
    }

    /// Uses up the gradient.
    #[inline(always)]
    fn step(&mut self, model: &mut Model, rate: f32, decay: f32) {
        self.steps += 1;
        let warmth = (1.0 - Self::SQUARE_MEMORY.powi(self.steps)).sqrt();
        let moments = self.mean.iter_mut().zip(&mut self.mean_square);
        let weights = model.weights.iter_mut().zip(&mut self.gradient);
        for ((weight, gradient), (mean, mean_square)) in weights.zip(moments) {
            let slope = std::mem::take(gradient) + Self::FLOOR;
            *mean += (slope - *mean) * (1.0 - Self::MEMORY);
            *mean_square += (slope * slope - *mean_square) * (1.0 - Self::SQUARE_MEMORY);
            let direction = *mean * warmth / (mean_square.sqrt() + Self::EPSILON);
            *weight -= rate * (direction + decay * *weight);
        }
    }
}
