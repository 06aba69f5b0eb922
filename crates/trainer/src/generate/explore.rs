//! The positions that Rocada's search evaluates while it plays itself.
//!
//! Most lie a few doubtful moves away from any sensible game, and those are what a network is asked.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};

use anyhow::Result;
use rand::prelude::*;
use rocada::chess::{GameInstance, Position, Variant};
use rocada::internal::{Evaluator, Network, Searcher, watch_evaluations};

use super::Labeller;
use super::labels::Queue;
use super::self_play::SelfPlay;
use crate::Random;
use crate::sample::Sample;

/// A game ends after this many plies in a row beyond [`LOPSIDED`].
const LOPSIDED_PLIES: u32 = 6;
const LOPSIDED: i32 = 1100;
/// A game ends after this many plies without a capture or a pawn move.
const IDLE_PLIES: u16 = 24;
/// At this value, positions are kept half as often as level ones.
const HALF_INTEREST: f32 = 700.0;
/// Where a capture wins material, the search takes it, and the position's own value matters little.
pub const INTEREST_WITH_A_WINNING_CAPTURE: f32 = 0.25;

pub struct Explorer {
    player: SelfPlay,
    /// Each position that the search has evaluated, with its value.
    evaluated: Receiver<(Position, i32)>,
    queue: Queue,
    /// The share of level positions that is kept.
    kept_share: f32,
}

impl Explorer {
    pub fn new(network: Arc<Network>, nodes: u64, kept_share: f32, queue: Queue) -> Result<Self> {
        let mut searcher = Searcher::new();
        searcher.set_hash_megabytes(1)?;
        let (sender, evaluated) = mpsc::channel();
        watch_evaluations(&mut searcher, move |position, value| {
            _ = sender.send((*position, value))
        });
        let player = SelfPlay { searcher, evaluator: Evaluator::Network(network), nodes };
        Ok(Self { player, evaluated, queue, kept_share })
    }

    fn keep_some(&mut self, random: &mut Random, samples: &mut Vec<Sample>) {
        for (position, value) in self.evaluated.try_iter() {
            let interest = (1.0 / (1.0 + (value as f32 / HALF_INTEREST).powi(2))).max(0.1);
            let need = random.random::<f32>() / (self.kept_share * interest);
            if need < 1.0
                && !position.is_check()
                && (need < INTEREST_WITH_A_WINNING_CAPTURE || !has_winning_capture(&position))
            {
                self.queue.add(&position, samples);
            }
        }
    }
}

fn has_winning_capture(position: &Position) -> bool {
    let mut has_one = false;
    // Bishop for knight is a trade, not a win.
    position.for_each_noisy_move(|mv| has_one = has_one || position.exchange_gains(mv, 50));
    has_one
}

impl Labeller for Explorer {
    fn play_game(&mut self, start: Position, random: &mut Random, samples: &mut Vec<Sample>) {
        let (mut game, mut lopsided_plies) = (GameInstance::new(start, Variant::Chess960), 0);
        while lopsided_plies < LOPSIDED_PLIES
            && game.position().halfmove_clock() < IDLE_PLIES
            && game.outcome().is_none()
        {
            let (mv, score) = self.player.choose_move(&game, random);
            self.keep_some(random, samples);
            lopsided_plies = if score.abs() > LOPSIDED { lopsided_plies + 1 } else { 0 };
            game.play(mv).expect("the search plays legal moves");
        }
    }
}
