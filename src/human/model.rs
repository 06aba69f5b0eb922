//! A small neural network that gives each move an appeal. The softmax of the appeals is the chance
//! that a person plays each move.

use std::sync::LazyLock;

use super::inputs::{AMOUNT_ONE, AMOUNTS, ANSWERS, Inputs, MoveInputs};

/// The neurons of the first hidden layer.
pub const FIRST: usize = 64;
/// The neurons of the second.
pub const SECOND: usize = 32;
/// The weights of the first layer: a row for each answer, then one for each amount.
pub const FIRST_WEIGHTS: usize = (ANSWERS + AMOUNTS) * FIRST;
/// After the first layer's come rows of [`SECOND`]: one for each of its neurons, the biases, and
/// the output's weights.
pub const WEIGHTS: usize = FIRST_WEIGHTS + (FIRST + 2) * SECOND;
/// A weight of one in the file, which is nothing but the weights as little-endian `i16`.
const STORED_ONE: f32 = 2048.0;

/// The network.
pub struct Model {
    /// [`WEIGHTS`] of them.
    pub weights: Vec<f32>,
}

/// What the network computes for one move.
pub struct Activations {
    /// The first hidden layer, after its ReLU.
    pub first: [f32; FIRST],
    /// The second, after its ReLU.
    pub second: [f32; SECOND],
    /// The output.
    pub appeal: f32,
}

impl Model {
    /// The fitted model that is part of the program.
    pub fn built_in() -> &'static Self {
        static MODEL: LazyLock<Model> =
            LazyLock::new(|| Model::from_bytes(include_bytes!("weights.bin")));
        &MODEL
    }

    /// The reverse of [`to_bytes`](Self::to_bytes).
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let weight = |&pair| f32::from(i16::from_le_bytes(pair)) / STORED_ONE;
        Self { weights: bytes.as_chunks().0.iter().map(weight).collect() }
    }

    /// The contents of `weights.bin`.
    pub fn to_bytes(&self) -> Vec<u8> {
        let stored = |weight: &f32| ((weight * STORED_ONE).round() as i16).to_le_bytes();
        self.weights.iter().flat_map(stored).collect()
    }

    /// Runs the network on every move.
    #[inline(always)]
    pub fn run(&self, inputs: &Inputs) -> Vec<Activations> {
        let (rows, _) = self.weights[..FIRST_WEIGHTS].as_chunks::<FIRST>();
        let mut shared = [0.0; FIRST];
        for &answer in &inputs.shared {
            add(&mut shared, &rows[usize::from(answer)], 1.0);
        }
        let mut all = Vec::with_capacity(inputs.moves.len());
        for mv in &inputs.moves {
            all.push(self.run_move(shared, mv));
        }
        all
    }

    #[inline(always)]
    fn run_move(&self, mut first: [f32; FIRST], mv: &MoveInputs) -> Activations {
        let (rows, later_rows) = self.weights.split_at(FIRST_WEIGHTS);
        let (rows, later_rows) = (rows.as_chunks::<FIRST>().0, later_rows.as_chunks::<SECOND>().0);
        for &answer in &mv.answers {
            add(&mut first, &rows[usize::from(answer)], 1.0);
        }
        for (row, &amount) in rows[ANSWERS..].iter().zip(&mv.amounts) {
            add(&mut first, row, f32::from(amount) / AMOUNT_ONE);
        }
        rectify(&mut first);
        let mut second = later_rows[FIRST];
        for (row, &activation) in later_rows.iter().zip(&first) {
            add(&mut second, row, activation);
        }
        rectify(&mut second);
        Activations { first, second, appeal: dot(&second, &later_rows[FIRST + 1]) }
    }
}

/// Adds `factor` times `row` to `sum`.
#[inline(always)]
pub fn add<const N: usize>(sum: &mut [f32; N], row: &[f32; N], factor: f32) {
    // In a copy, the compiler sees that the two do not overlap, and so uses vectors.
    let mut copy = *sum;
    for index in 0..N {
        copy[index] += factor * row[index];
    }
    *sum = copy;
}

#[inline(always)]
fn dot(one: &[f32; SECOND], other: &[f32; SECOND]) -> f32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

#[inline(always)]
fn rectify(layer: &mut [f32]) {
    for neuron in layer {
        *neuron = neuron.max(0.0);
    }
}

/// The chance of each move.
pub fn softmax(moves: &[Activations]) -> Vec<f32> {
    let most = moves.iter().map(|mv| mv.appeal).fold(f32::MIN, f32::max);
    let odds: Vec<f32> = moves.iter().map(|mv| (mv.appeal - most).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_built_in_weights_fit_the_inputs_and_are_stored_without_loss() {
        assert_eq!(Model::built_in().weights.len(), WEIGHTS);
        assert!(Model::built_in().to_bytes() == include_bytes!("weights.bin"));
    }
}
