//! Games played and labelled by Rocada's own search, for a network that owes nothing to another.

use std::sync::Arc;

use rand::prelude::*;
use rocada::chess::{GameInstance, Move, Position, Variant};
use rocada::internal::{Evaluator, Request, Searcher, Signals};
use rocada::search::Limits;

use super::Labeller;
use crate::Random;
use crate::sample::Sample;

/// A game ends once a score passes this.
const DECIDED: i32 = 1500;

pub struct SelfPlay {
    pub searcher: Searcher,
    pub evaluator: Evaluator,
    pub nodes: u64,
}

impl SelfPlay {
    /// The move and its score.
    pub fn choose_move(&mut self, game: &GameInstance, random: &mut Random) -> (Move, i32) {
        let request = Request {
            earlier_keys: game.earlier_keys(),
            tie_break_seed: Some(random.random()),
            ..Request::new(*game.position(), self.evaluator.clone())
        };
        let signals = Arc::new(Signals::default());
        signals.start_clock(Limits { nodes: Some(self.nodes), ..Limits::default() });
        let report = self.searcher.search(request, &signals, &mut |_| {});
        (report.lines[0].moves[0], report.lines[0].score.value())
    }
}

impl Labeller for SelfPlay {
    fn play_game(&mut self, start: Position, random: &mut Random, samples: &mut Vec<Sample>) {
        self.searcher.clear();
        let mut game = GameInstance::new(start, Variant::Chess960);
        while game.outcome().is_none() {
            let position = *game.position();
            let (mv, score) = self.choose_move(&game, random);
            if score.abs() > DECIDED {
                break;
            }
            // The network is asked only about quiet positions; captures are the search's business.
            if !position.is_check() && !position.is_noisy(mv) {
                samples.push(Sample::new(&position, score));
            }
            game.play(mv).expect("the search plays legal moves");
        }
    }
}
