//! Accuracy as Lichess defines it (<https://lichess.org/page/accuracy>), so that the figures compare.
//!
//! The constants are Lichess's. A plain mean would let forty easy moves hide a blunder.

use super::{MoveReview, Review};
use crate::chess::Color;

/// The winning chances of this many positions in a row show how sharp the game is there.
const SHORTEST_WINDOW: usize = 2;
const LONGEST_WINDOW: usize = 8;
const LEAST_WEIGHT: f64 = 0.5;
const GREATEST_WEIGHT: f64 = 12.0;
/// For what the analysis itself may have missed.
const BONUS: f64 = 1.0;

/// The accuracy of one move, and how much it counts.
#[derive(Clone, Copy)]
pub struct Weighted {
    accuracy: f64,
    weight: f64,
}

/// One for each move of `review`. They rest on the scores that are written into the game.
pub fn of_each_move(review: &Review) -> Vec<Weighted> {
    let first = review.moves.first().map(|first| first.before.evaluation);
    let scores = first.into_iter().chain(review.moves.iter().map(|it| it.after.evaluation));
    let chances: Vec<f64> = scores.map(|score| score.capped().chances(Color::White)).collect();
    let window = (review.moves.len() / 10).clamp(SHORTEST_WINDOW, LONGEST_WINDOW);
    let weigh = |(ply, review): (usize, &MoveReview)| {
        let lost = (chances[ply] - chances[ply + 1]) * review.mover().pick(1.0, -1.0);
        let start = (ply + 2).saturating_sub(window);
        let weight = standard_deviation(&chances[start..start + window]);
        Weighted {
            accuracy: after_losing(lost),
            weight: weight.clamp(LEAST_WEIGHT, GREATEST_WEIGHT),
        }
    };
    review.moves.iter().enumerate().map(weigh).collect()
}

/// Halfway between the weighted mean and the harmonic mean.
pub fn mean(moves: impl Iterator<Item = Weighted> + Clone) -> Option<f64> {
    let sum = |term: fn(Weighted) -> f64| moves.clone().map(term).sum::<f64>();
    let weighted = sum(|it| it.accuracy * it.weight) / sum(|it| it.weight);
    let count = moves.clone().count();
    let harmonic = count as f64 / sum(|it| 1.0 / it.accuracy.max(1.0));
    (count > 0).then(|| weighted.midpoint(harmonic))
}

fn after_losing(points: f64) -> f64 {
    (103.1668 * (-0.04354 * points).exp() - 3.1669 + BONUS).clamp(0.0, 100.0)
}

fn standard_deviation(values: &[f64]) -> f64 {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    (values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt()
}
