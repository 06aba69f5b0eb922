//! The layers after the first, of one output bucket, in floating point.

use std::hint::black_box;

use rocada::internal::network::{FIRST_LAYER, SECOND_LAYER, TAIL_ONE, Tail};

use crate::train::lanes::{LANES, Row, add_multiple, lanes, round};

const _: () = assert!(SECOND_LAYER == LANES && 2 * FIRST_LAYER == LANES);

// The rows of a tail. The first 32 are the second layer's weights, for each neuron of the first
// layer clipped and then for each squared.
const SECOND_BIAS_ROW: usize = 2 * FIRST_LAYER;
const OUTPUT_ROW: usize = SECOND_BIAS_ROW + 1;
/// The first layer's biases, then the output's.
const OTHER_BIASES_ROW: usize = OUTPUT_ROW + 1;
pub const ROWS: usize = OTHER_BIASES_ROW + 1;

pub type Rows = [Row; ROWS];

/// Every neuron's value, for one sample.
pub struct Pass {
    first: [f32; FIRST_LAYER],
    activations: Row,
    second: Row,
    pub output: f32,
}

/// `uniform` gives numbers from -1 to 1.
pub fn random(mut uniform: impl FnMut() -> f32) -> Rows {
    let mut rows = [[0.1; LANES]; ROWS];
    for row in (0..SECOND_BIAS_ROW).chain([OUTPUT_ROW]) {
        rows[row].fill_with(|| uniform() / (LANES as f32).sqrt());
    }
    rows
}

/// `sums` are the first layer's, without its biases.
#[inline(always)]
pub fn forward(rows: &Rows, sums: &[f32; FIRST_LAYER]) -> Pass {
    let (mut first, mut activations) = (*sums, [0.0; LANES]);
    for neuron in 0..FIRST_LAYER {
        first[neuron] += rows[OTHER_BIASES_ROW][neuron];
        activations[neuron] = first[neuron].clamp(0.0, 1.0);
        activations[FIRST_LAYER + neuron] = first[neuron].powi(2).min(1.0);
    }
    let mut second = rows[SECOND_BIAS_ROW];
    for (&activation, weights) in activations.iter().zip(rows) {
        add_multiple(&mut second, activation, weights);
    }
    let output = dot(&lanes(|lane| second[lane].clamp(0.0, 1.0)), &rows[OUTPUT_ROW])
        + rows[OTHER_BIASES_ROW][FIRST_LAYER]
        + first[FIRST_LAYER - 1];
    Pass { first, activations, second, output }
}

/// Adds to `gradient` what `error` at the output gives, and returns the gradient at the first layer.
#[inline(always)]
pub fn backward(rows: &Rows, pass: &Pass, error: f32, gradient: &mut Rows) -> [f32; FIRST_LAYER] {
    let is_open = |sum: f32| f32::from(0.0 < sum && sum < 1.0);
    add_multiple(
        &mut gradient[OUTPUT_ROW],
        error,
        &lanes(|lane| pass.second[lane].clamp(0.0, 1.0)),
    );
    let at_second = lanes(|lane| error * rows[OUTPUT_ROW][lane] * is_open(pass.second[lane]));
    add_multiple(&mut gradient[SECOND_BIAS_ROW], 1.0, &at_second);
    for (&activation, gradient) in pass.activations.iter().zip(gradient.iter_mut()) {
        // In plain view, the compiler vectorises across the rows, by slow gathers.
        add_multiple(black_box(gradient), activation, &at_second);
    }

    let mut at_first = [0.0; FIRST_LAYER];
    at_first[FIRST_LAYER - 1] = error;
    for (neuron, &sum) in pass.first.iter().enumerate() {
        let (clipped, squared) = (is_open(sum), 2.0 * sum * is_open(sum.abs()));
        let rows = black_box(rows);
        let slopes =
            lanes(|lane| clipped * rows[neuron][lane] + squared * rows[FIRST_LAYER + neuron][lane]);
        at_first[neuron] += dot(&slopes, &at_second);
        gradient[OTHER_BIASES_ROW][neuron] += at_first[neuron];
    }
    gradient[OTHER_BIASES_ROW][FIRST_LAYER] += error;
    at_first
}

/// Adds in a tree, which vectorises where a running total would not.
#[inline(always)]
fn dot(left: &Row, right: &Row) -> f32 {
    let mut terms = lanes(|lane| left[lane] * right[lane]);
    for len in [16, 8, 4, 2, 1] {
        for lane in 0..len {
            terms[lane] += terms[len + lane];
        }
    }
    terms[0]
}

/// Calls `visit` with each weight of `rows` and its integer in `tail`.
fn match_up(rows: &mut Rows, tail: &mut Tail, mut visit: impl FnMut(&mut f32, &mut i16)) {
    let mut visit_row = |row: usize, integers: &mut dyn Iterator<Item = &mut i16>| {
        rows[row].iter_mut().zip(integers).for_each(|(weight, integer)| visit(weight, integer));
    };
    for row in 0..SECOND_BIAS_ROW {
        let pairs = tail.second_weights[row % FIRST_LAYER].iter_mut();
        visit_row(row, &mut pairs.map(|pair| &mut pair[row / FIRST_LAYER]));
    }
    visit_row(SECOND_BIAS_ROW, &mut tail.second_biases.iter_mut());
    visit_row(OUTPUT_ROW, &mut tail.output_weights.iter_mut());
    visit_row(OTHER_BIASES_ROW, &mut tail.first_biases.iter_mut().chain([&mut tail.output_bias]));
}

pub fn write(mut rows: Rows, tail: &mut Tail) {
    match_up(&mut rows, tail, |weight, integer| *integer = round(*weight * TAIL_ONE as f32));
}

pub fn read(rows: &mut Rows, mut tail: Tail) {
    match_up(rows, &mut tail, |weight, integer| *weight = f32::from(*integer) / TAIL_ONE as f32);
}
