//! Samples to test on, and a numerical check of gradients.

use std::ops::Range;

use rand::prelude::*;
use rocada::chess::Position;

use crate::Random;
use crate::train::adam::{Parameters, Update};
use crate::train::lanes::{LANES, Row};

/// Positions from random games, labelled by their material.
pub fn labelled_positions(count: usize, random: &mut Random) -> Vec<(Position, i32)> {
    let mut position = Position::start();
    let mut next = || {
        for _ in 0..7 {
            position = position
                .legal_moves()
                .choose(random)
                .map_or(Position::start(), |&mv| position.play(mv));
        }
        if position.occupied().count() < 5 {
            position = Position::start();
        }
        let worth = |(piece, _): (rocada::chess::Piece, _)| {
            let sign = if piece.color() == position.side_to_move() { 1 } else { -1 };
            sign * piece.role().exchange_value()
        };
        (position, position.men().map(worth).sum())
    };
    (0..count).map(|_| next()).collect()
}

pub struct Recorder(pub Vec<Row>);

impl Update for Recorder {
    fn apply(&mut self, _: &mut Parameters, first_row: usize, gradient: &[Row]) {
        self.0[first_row..][..gradient.len()].copy_from_slice(gradient);
    }
}

/// Asserts that `gradient` is the slope of `loss` along a dozen of the weights in `rows`, within 3%
/// of itself plus the share `noise` of the largest.
pub fn assert_slopes<Model>(
    model: &mut Model,
    loss: impl Fn(&Model) -> f64,
    parameters: fn(&mut Model) -> &mut Parameters,
    gradient: &[Row],
    rows: Range<usize>,
    noise: f32,
) {
    const NUDGE: f32 = 1e-3;
    let weights: Vec<_> = rows.flat_map(|row| (0..LANES).map(move |lane| (row, lane))).collect();
    let size = |&(row, lane): &(usize, usize)| gradient[row][lane].abs();
    let largest = weights.iter().map(size).fold(0.0, f32::max);
    let notable: Vec<_> =
        weights.into_iter().filter(|weight| size(weight) > largest / 20.0).collect();
    assert!(!notable.is_empty());

    for &(row, lane) in notable.iter().step_by(notable.len().div_ceil(12)) {
        let weight = parameters(model).weights()[row][lane];
        let [above, below, _] = [weight + NUDGE, weight - NUDGE, weight].map(|weight| {
            parameters(model).weights_mut()[row][lane] = weight;
            loss(model)
        });
        let (numerical, found) = ((above - below) as f32 / (2.0 * NUDGE), gradient[row][lane]);
        let tolerance = 0.03 * numerical.abs() + noise * largest;
        assert!((found - numerical).abs() < tolerance, "row {row}: {found} against {numerical}");
    }
}
