//! What the model is told about a position and each of its moves.
//!
//! Everything is seen from the side to move, so nothing tells White from Black. A change here or
//! in `appearance.rs` needs a new fit.

use std::cmp::Reverse;

use super::appearance::Scene;
use super::form::{Form, flag, grade};
use super::lookahead::{Glance, Lookahead, Sight};
use crate::chess::{GameInstance, Move};
use crate::eval::{Evaluator, PathEvaluator};
use crate::search::Searcher;

/// The questions that are asked about each move.
pub const QUESTIONS: usize = 34;
/// The numbers that are measured for each move.
pub const AMOUNTS: usize = 14;
/// The possible answers to all questions, about the position and about a move.
pub const ANSWERS: usize = 3364;
/// An amount of one, as it is stored.
pub const AMOUNT_ONE: f32 = 1024.0;

/// The first amounts are multiples of the rating's distance from 1600.
const RATED_AMOUNTS: usize = 2;
/// Few players are below 800, but the model's trend carries on there. Above, it has little to add.
const KNOWN_RATINGS: (i32, i32) = (0, 2400);
/// This many of the best-looking moves are tried against every reply.
const STUDIED_MOVES: usize = 6;
/// In centipawns behind the best move.
const GAPS: [i32; 14] = [1, 10, 20, 35, 50, 75, 100, 140, 200, 280, 400, 600, 900, 1500];
const LEADS: [i32; 10] = [-1500, -800, -400, -200, -70, 70, 200, 400, 800, 1500];

/// A position as the model sees it.
pub struct Inputs {
    /// The answers that hold for every move, each a number below [`ANSWERS`].
    pub shared: Vec<u16>,
    /// In the order of `Position::legal_moves`.
    pub moves: Vec<MoveInputs>,
}

/// A move as the model sees it.
#[derive(Clone, Copy)]
pub struct MoveInputs {
    /// Each is a number below [`ANSWERS`].
    pub answers: [u16; QUESTIONS],
    /// In units of [`AMOUNT_ONE`].
    pub amounts: [i16; AMOUNTS],
}

/// The scores of one move, from the quickest look to the longest.
struct Scores {
    at_once: i32,
    after_captures: Glance,
    after_checks: i32,
    after_any_reply: Option<i32>,
    threat: i32,
}

impl Inputs {
    /// Describes the current position of `game` for a player rated `elo`. What `searcher` has
    /// seen before makes no difference.
    pub fn new(
        searcher: &mut Searcher,
        game: &GameInstance,
        evaluator: &Evaluator,
        elo: i32,
    ) -> Self {
        Self::along(searcher.evaluator(), game, evaluator, elo)
    }

    /// The same with no more of a searcher than it needs.
    pub(super) fn along(
        path: &mut PathEvaluator,
        game: &GameInstance,
        evaluator: &Evaluator,
        elo: i32,
    ) -> Self {
        let moves = game.position().legal_moves();
        let scores = score(&moves, Lookahead::new(game.position(), evaluator, path));
        let columns: [Vec<i32>; 4] = [
            scores.iter().map(|scores| scores.at_once).collect(),
            scores.iter().map(|scores| scores.after_captures.score).collect(),
            scores.iter().map(|scores| scores.after_checks).collect(),
            scores.iter().filter_map(|scores| scores.after_any_reply).collect(),
        ];
        let best = columns.each_ref().map(|column| column.iter().copied().max().unwrap_or(0));
        let rating = (elo.clamp(KNOWN_RATINGS.0, KNOWN_RATINGS.1) - 1600) as f32 / 400.0;

        let (scene, mut form) = (Scene::new(game), Form::default());
        scene.describe_position(&mut form);
        form.answer([grade(best[1], &LEADS)]);
        let (shared, first_free) = (std::mem::take(&mut form.answers), form.first_free);

        let describe = |(&mv, scores): (&Move, &Scores)| {
            form.answers.clear();
            form.first_free = first_free;
            scene.describe_move(mv, scores.after_captures.mv, &mut form);
            let quick = [scores.at_once, scores.after_captures.score, scores.after_checks];
            for ((score, column), best) in quick.into_iter().zip(&columns).zip(best) {
                form.answer([grade(best - score, &GAPS)]);
                form.answer([(column.iter().filter(|&&other| other > score).count(), 10)]);
            }
            let studied_gap = scores.after_any_reply.map(|score| best[3] - score);
            form.answer([flag(studied_gap.is_some()), grade(studied_gap.unwrap_or(0), &GAPS)]);
            form.answer([grade(scores.threat, &[60, 120, 200, 350, 600, 1000, 2500])]);
            debug_assert_eq!(form.first_free, ANSWERS);

            let gaps = [0, 1, 2].map(|look| best[look] - quick[look]);
            let amounts = measure(gaps, studied_gap.unwrap_or(0), scores, rating);
            MoveInputs {
                answers: form.answers[..].try_into().expect("every question has one answer"),
                amounts: amounts.map(|amount| (amount * AMOUNT_ONE) as i16),
            }
        };
        Self { shared, moves: moves.iter().zip(&scores).map(describe).collect() }
    }

    /// For a player as far on the other side of 1600, without looking at the moves again.
    pub(super) fn with_mirrored_rating(mut self) -> Self {
        for amount in self.moves.iter_mut().flat_map(|mv| &mut mv.amounts[..RATED_AMOUNTS]) {
            *amount = -*amount;
        }
        self
    }
}

fn score(moves: &[Move], mut lookahead: Lookahead) -> Vec<Scores> {
    let glance = |&mv: &Move| {
        let at_once = lookahead.at_once(mv);
        Scores {
            at_once,
            after_captures: lookahead.with_reply(mv, &[]),
            after_checks: lookahead.with_reply(mv, &[Sight::ChecksAndCaptures; 2]).score,
            after_any_reply: None,
            threat: lookahead.if_ignored(mv).map_or(0, |score| score - at_once),
        }
    };
    let mut scores: Vec<Scores> = moves.iter().map(glance).collect();
    let mut order: Vec<usize> = (0..moves.len()).collect();
    order.sort_by_key(|&index| Reverse(scores[index].after_checks));
    for index in order.into_iter().take(STUDIED_MOVES) {
        let studied = lookahead.with_reply(moves[index], &[Sight::Everything]);
        scores[index].after_any_reply = Some(studied.score);
    }
    scores
}

fn measure(gaps: [i32; 3], studied_gap: i32, scores: &Scores, rating: f32) -> [f32; AMOUNTS] {
    let squash = |centipawns: i32, half: i32| centipawns as f32 / (centipawns.abs() + half) as f32;
    [
        rating,
        rating * squash(gaps[2], 200),
        squash(gaps[0], 60),
        squash(gaps[0], 400),
        squash(gaps[1], 60),
        squash(gaps[1], 400),
        squash(gaps[2], 60),
        squash(gaps[2], 400),
        squash(studied_gap, 60),
        squash(studied_gap, 400),
        squash(scores.after_checks, 300),
        squash(scores.at_once - scores.after_captures.score, 200),
        squash(scores.after_any_reply.map_or(0, |score| score - scores.after_checks), 100),
        squash(scores.threat, 300),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_rating_gives_the_inputs_of_that_rating() {
        let (game, mut path) = (GameInstance::default(), PathEvaluator::default());
        let mut at = |elo| Inputs::along(&mut path, &game, &Evaluator::Classical, elo);
        let amounts = |inputs: Inputs| inputs.moves.iter().map(|mv| mv.amounts).collect::<Vec<_>>();
        assert_eq!(amounts(at(2000).with_mirrored_rating()), amounts(at(1200)));
    }
}
