//! Backpropagation of the cross-entropy between the model's chances and the move played.

use rocada::internal::human::{
    AMOUNT_ONE, ANSWERS, FIRST, FIRST_WEIGHTS, Inputs, Model, SECOND, add, softmax,
};

/// A move that was not played and has less chance than this teaches too little to be worth the time.
const NEGLIGIBLE: f32 = 0.001;

/// Adds the gradient of the loss to `gradient`, and returns the loss.
#[inline(always)]
pub fn accumulate(model: &Model, inputs: &Inputs, played: usize, gradient: &mut [f32]) -> f32 {
    let activations = model.run(inputs);
    let chances = softmax(&activations);
    let (later_weights, _) = model.weights[FIRST_WEIGHTS..].as_chunks::<SECOND>();
    let (rows, later_rows) = gradient.split_at_mut(FIRST_WEIGHTS);
    let (rows, later_rows) = (rows.as_chunks_mut::<FIRST>().0, later_rows.as_chunks_mut().0);
    let mut by_second = [[0.0; FIRST]; SECOND];
    for (first, row) in later_weights[..FIRST].iter().enumerate() {
        for (column, &weight) in by_second.iter_mut().zip(row) {
            column[first] = weight;
        }
    }

    // The errors must still add up to nothing, or all appeals drift upwards without end.
    let counts = |index: usize| index == played || chances[index] >= NEGLIGIBLE;
    let total: f32 =
        (0..chances.len()).filter(|&index| counts(index)).map(|index| chances[index]).sum();
    let mut shared = [0.0; FIRST];
    for (index, (mv, seen)) in inputs.moves.iter().zip(&activations).enumerate() {
        if !counts(index) {
            continue;
        }
        let error = chances[index] / total - f32::from(index == played);
        add(&mut later_rows[FIRST + 1], &seen.second, error);
        let mut second = [0.0; SECOND];
        add(&mut second, &later_weights[FIRST + 1], error);
        keep_active(&mut second, &seen.second);
        add(&mut later_rows[FIRST], &second, 1.0);
        for (row, &activation) in later_rows.iter_mut().zip(&seen.first) {
            add(row, &second, activation);
        }

        let mut first = [0.0; FIRST];
        for (column, &error) in by_second.iter().zip(&second) {
            add(&mut first, column, error);
        }
        keep_active(&mut first, &seen.first);
        add(&mut shared, &first, 1.0);
        for &answer in &mv.answers {
            add(&mut rows[usize::from(answer)], &first, 1.0);
        }
        for (row, &amount) in rows[ANSWERS..].iter_mut().zip(&mv.amounts) {
            add(row, &first, f32::from(amount) / AMOUNT_ONE);
        }
    }
    for &answer in &inputs.shared {
        add(&mut rows[usize::from(answer)], &shared, 1.0);
    }
    -chances[played].max(f32::MIN_POSITIVE).ln()
}

/// A ReLU that was off passes no error back.
#[inline(always)]
fn keep_active<const N: usize>(errors: &mut [f32; N], activations: &[f32; N]) {
    for (error, &activation) in errors.iter_mut().zip(activations) {
        *error = if activation > 0.0 { *error } else { 0.0 };
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rocada::chess::GameInstance;
    use rocada::internal::human::WEIGHTS;
    use rocada::internal::{Evaluator, Searcher};

    use super::*;
    use crate::Random;
    use crate::human::fit::untrained;

    #[test]
    fn the_gradient_is_the_slope_of_the_loss_in_every_part_of_the_model() {
        let inputs = Inputs::new(
            &mut Searcher::new(),
            &GameInstance::default(),
            &Evaluator::Classical,
            1200,
        );
        let mut model = untrained(&mut Random::seed_from_u64(1));
        let mut gradient = vec![0.0; WEIGHTS];
        accumulate(&model, &inputs, 3, &mut gradient);

        let shared = usize::from(inputs.shared[0]) * FIRST;
        let biases = FIRST_WEIGHTS + FIRST * SECOND;
        let ends = [
            shared,
            shared + FIRST,
            ANSWERS * FIRST,
            FIRST_WEIGHTS,
            biases,
            biases + SECOND,
            WEIGHTS,
        ];
        for &[start, end] in ends.array_windows() {
            let size = |&index: &usize| gradient[index].abs().to_bits();
            let steepest = (start..end).max_by_key(size).unwrap();
            let mut loss_after = |step: f32| {
                model.weights[steepest] += step;
                accumulate(&model, &inputs, 3, &mut vec![0.0; WEIGHTS])
            };
            let slope = (loss_after(0.0005) - loss_after(-0.001)) / 0.001;
            let expected = gradient[steepest];
            assert!((slope / expected - 1.0).abs() < 0.1, "{start}: {slope} and {expected}");
        }
    }
}
