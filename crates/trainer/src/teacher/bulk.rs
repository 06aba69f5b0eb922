//! Many positions at once, several times faster than one by one.
//!
//! The first layer is far larger than the CPU's cache. So the views of all positions are sorted by
//! their king's square, and go through one slice of the neurons at a time.

use rocada::chess::{Bitboard, Color, Position, Role};
use rocada::internal::network::ByteLayer;

use super::weights::{HEADS, ROWS_PER_KING};
use super::{Teacher, head_of, king_bucket};

/// The pairs of neurons in a slice.
const PAIRS: usize = 256;

/// A position as one side sees it: a board for each kind of man, in the order of the rows.
type View = [u64; ROWS_PER_KING / 64];

/// What turns one view into the next.
struct Step {
    position: usize,
    head: usize,
    /// 0 for the side to move, and 1 for the other.
    half: usize,
    /// Whether it starts from an empty board instead.
    is_fresh: bool,
    added: usize,
    removed: usize,
}

impl Teacher {
    /// [`Teacher::evaluate`] for each position. It is fastest when they come in the order of play.
    pub fn evaluate_all(&self, positions: &[Position]) -> Vec<i32> {
        let values = self.evaluate_all_unscaled(positions).into_iter();
        values.map(|value| self.weights.release.scale(value)).collect()
    }

    pub(super) fn evaluate_all_unscaled(&self, positions: &[Position]) -> Vec<i32> {
        self.cpu.run(
            #[inline(always)]
            || {
                let (steps, rows) = steps(positions);
                let mut sums = vec![[0; 16]; steps.len()];
                for first in (0..self.weights.release.width() / 2).step_by(PAIRS) {
                    self.add_slice(first, &steps, &rows, &mut sums);
                }

                let mut totals = vec![([0; 16], 0); positions.len()];
                let (mut direct, mut rows) = ([0; HEADS], &rows[..]);
                for (step, sums) in steps.iter().zip(sums) {
                    if step.is_fresh {
                        direct = [0; HEADS];
                    }
                    for (count, sign) in [(step.added, 1), (step.removed, -1)] {
                        for &row in rows.split_off(..count).unwrap_or_default() {
                            self.weights.add_direct_terms(&mut direct, row.into(), sign);
                        }
                    }
                    let (first_layer, direct_lead) = &mut totals[step.position];
                    first_layer.iter_mut().zip(sums).for_each(|(total, sum)| *total += sum);
                    *direct_lead += [1, -1][step.half] * direct[step.head];
                }
                let mut values = Vec::with_capacity(positions.len());
                for (position, (first_layer, direct_lead)) in positions.iter().zip(totals) {
                    values.push(self.finish(head_of(position), first_layer, direct_lead));
                }
                values
            },
        )
    }

    /// Adds what the pairs from `first` on give to each step's 16 neurons.
    #[inline(always)]
    fn add_slice(&self, first: usize, steps: &[Step], mut rows: &[u16], totals: &mut [[i32; 16]]) {
        let width = self.weights.release.width();
        let mut first_weights = Vec::new();
        for head in &self.weights.heads {
            for half in [0, width / 2] {
                for neuron in head.first_weights.chunks(width) {
                    first_weights.extend_from_slice(&neuron[half + first..][..PAIRS]);
                }
            }
        }
        let layers = first_weights.chunks(16 * PAIRS).map(|rows| ByteLayer::new(self.cpu, rows));
        let layers: Vec<_> = layers.collect();

        let places = [first, width / 2 + first];
        let mut sums = [[0_i16; PAIRS]; 2];
        for (step, totals) in steps.iter().zip(totals) {
            let added = rows.split_off(..step.added).unwrap_or_default();
            let removed = rows.split_off(..step.removed).unwrap_or_default();
            for (kept, place) in sums.iter_mut().zip(places) {
                let mut sums =
                    if step.is_fresh { *slice(&self.weights.biases, place) } else { *kept };
                for &row in added {
                    let weights = slice(&self.weights.rows, usize::from(row) * width + place);
                    for lane in 0..PAIRS {
                        sums[lane] = sums[lane].wrapping_add(weights[lane]);
                    }
                }
                for &row in removed {
                    let weights = slice(&self.weights.rows, usize::from(row) * width + place);
                    for lane in 0..PAIRS {
                        sums[lane] = sums[lane].wrapping_sub(weights[lane]);
                    }
                }
                *kept = sums;
            }
            let mut products = [0; PAIRS];
            super::activate(sums.as_flattened(), &mut products);
            let weighed = layers[2 * step.head + step.half].weigh(self.cpu, &products);
            totals.iter_mut().zip(weighed).for_each(|(total, sum)| *total += sum);
        }
    }
}

#[inline(always)]
fn slice(weights: &[i16], first: usize) -> &[i16; PAIRS] {
    weights[first..].first_chunk().expect("the width is a multiple of a slice")
}

/// Both views of every position, and all the rows that they add and remove, in turn.
#[inline(always)]
fn steps(positions: &[Position]) -> (Vec<Step>, Vec<u16>) {
    let mut order = Vec::with_capacity(2 * positions.len());
    for (index, position) in positions.iter().enumerate() {
        for side in Color::ALL {
            order.push((king_bucket(side, position.king(side)) as u8, side as u8, index as u32));
        }
    }
    order.sort_unstable();

    let (mut steps, mut rows) = (Vec::with_capacity(order.len()), Vec::new());
    let (mut before, mut bucket_before) = (View::default(), None);
    for (bucket, side, index) in order {
        let (position, side) = (&positions[index as usize], Color::ALL[usize::from(side)]);
        let now = view(position, side);
        let changes: u32 =
            now.iter().zip(before).map(|(now, before)| (now ^ before).count_ones()).sum();
        let is_fresh =
            bucket_before.replace(bucket) != Some(bucket) || changes > position.occupied().count();
        if is_fresh {
            before = View::default();
        }
        let mut list = |present: &View, absent: &View| {
            let known = rows.len();
            for kind in 0..present.len() {
                for square in Bitboard(present[kind] & !absent[kind]) {
                    rows.push(
                        (ROWS_PER_KING * usize::from(bucket) + 64 * kind + square.index()) as u16,
                    );
                }
            }
            rows.len() - known
        };
        let (added, removed) = (list(&now, &before), list(&before, &now));
        let (head, half) = (head_of(position), usize::from(side != position.side_to_move()));
        steps.push(Step { position: index as usize, head, half, is_fresh, added, removed });
        before = now;
    }
    (steps, rows)
}

#[inline(always)]
fn view(position: &Position, side: Color) -> View {
    let mut view = View::default();
    for role in Role::ALL {
        for (offset, color) in [side, !side].into_iter().enumerate() {
            let kind = (2 * role.index() + offset).min(view.len() - 1);
            view[kind] |= position.pieces(color, role).0;
        }
    }
    let is_mirrored = position.king(side).file() < 4;
    for men in &mut view {
        *men = side.pick(*men, men.swap_bytes());
        if is_mirrored {
            *men = men.reverse_bits().swap_bytes();
        }
    }
    view
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::teacher::check::random_positions;
    use crate::teacher::weights::Weights;

    #[test]
    fn many_at_once_have_the_values_of_one_by_one() {
        let mut teacher = Teacher::new(Weights::random()).unwrap();
        let positions: Vec<_> = random_positions().take(300).collect();
        let one_by_one: Vec<_> =
            positions.iter().map(|position| teacher.evaluate(position)).collect();
        assert!(one_by_one.windows(2).filter(|pair| pair[0] != pair[1]).count() > 250);
        assert_eq!(teacher.evaluate_all(&positions), one_by_one);
    }
}
