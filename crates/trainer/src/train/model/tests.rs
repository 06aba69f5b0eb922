use rocada::chess::Position;
use rocada::internal::Network;
use rocada::internal::network::SCORE_SCALE;

use super::testing::{Recorder, assert_slopes, labelled_positions};
use super::*;
use crate::sample::Sample;

/// A little training makes every weight differ; a trip through the engine's integers then puts
/// them where rounding changes nothing.
fn fixture() -> (Model, Vec<Position>, Batch) {
    let mut random = Random::seed_from_u64(1);
    let shape = Shape::new(128, std::array::from_fn(|place| u8::from(place >= 4))).unwrap();
    let mut labelled = labelled_positions(120, &mut random);
    labelled.sort_by_key(|(position, score)| batch::kinship(&Sample::new(position, *score)));
    let samples: Vec<_> =
        labelled.iter().map(|(position, score)| Sample::new(position, *score)).collect();
    let mut batch = Batch::new(shape);
    batch.fill(&samples.iter().copied().step_by(2).collect::<Vec<_>>());
    let mut model = Model::random(shape, &mut random).unwrap();
    for number in 1..=5 {
        model.learn(&batch, Step::new(number, 0.01));
    }
    batch.fill(&samples);
    let model = Model::from_weights(&model.to_weights()).unwrap();
    (model, labelled.into_iter().map(|(position, _)| position).collect(), batch)
}

/// The products of each column, in plain floating point.
fn textbook_products(model: &Model, batch: &Batch, sample: usize) -> Vec<[f64; LANES]> {
    let of_column = |column: &Column| {
        let weight = |row: usize, lane: usize| f64::from(column.parameters.weights()[row][lane]);
        let sum = |side: usize, lane: usize| {
            let input = |rows: &[u16; 2]| {
                let row = usize::from(rows[side]);
                let is_man = row < model.shape.input_counts()[0];
                let shared =
                    if is_man { weight(SHARED_ROW + row % INPUTS_PER_BUCKET, lane) } else { 0.0 };
                weight(INPUT_ROW + row, lane) + shared
            };
            let rows = batch.groups(sample).as_flattened().iter();
            let inputs = rows.filter(|rows| rows[side] != batch::NO_INPUT).map(input);
            (weight(BIAS_ROW, lane) + inputs.sum::<f64>()).clamp(0.0, 1.0)
        };
        lanes(|lane| sum(lane / PAIRS, lane % PAIRS) * sum(lane / PAIRS, PAIRS + lane % PAIRS))
    };
    model.columns.iter().map(of_column).collect()
}

/// The summed loss by the definition. Each product is moved by its entry of `roundings`.
fn textbook_loss(model: &Model, batch: &Batch, roundings: &[Vec<[f64; LANES]>]) -> f64 {
    let loss = |(sample, roundings): (usize, &Vec<[f64; LANES]>)| {
        let tail = model.tail(batch, sample).map(|row| row.map(f64::from));
        let [.., second_biases, output_weights, other_biases] = tail;
        let mut first = other_biases[..FIRST_LAYER].to_vec();
        for (index, products) in textbook_products(model, batch, sample).into_iter().enumerate() {
            let rows = &model.columns[index].parameters.weights()[FIRST_LAYER_ROW..];
            for (sum, row) in
                first.iter_mut().zip(&rows[FIRST_LAYER * batch.output_bucket(sample)..])
            {
                let term =
                    |lane: usize| (products[lane] + roundings[index][lane]) * f64::from(row[lane]);
                *sum += (0..LANES).map(term).sum::<f64>();
            }
        }
        let rows = &model.tally_weights.by_neuron()[FIRST_LAYER * batch.output_bucket(sample)..];
        for (sum, row) in first.iter_mut().zip(rows) {
            let term = |(&weight, tally): (&f32, u8)| f64::from(weight) * f64::from(tally);
            *sum +=
                row.iter().zip(batch.tallies[sample]).map(term).sum::<f64>() / f64::from(BYTE_ONE);
        }
        let activations = first.iter().copied().chain(first.iter().map(|sum| sum * sum));
        let second = |neuron: usize| {
            let terms = activations
                .clone()
                .zip(&tail)
                .map(|(input, row)| input.clamp(0.0, 1.0) * row[neuron]);
            (second_biases[neuron] + terms.sum::<f64>()).clamp(0.0, 1.0) * output_weights[neuron]
        };
        let output = (0..LANES).map(second).sum::<f64>()
            + other_biases[FIRST_LAYER]
            + first[FIRST_LAYER - 1];
        (1.0 / (1.0 + (-output).exp()) - f64::from(batch.targets[sample])).powi(2)
    };
    roundings.iter().enumerate().map(loss).sum()
}

#[test]
fn the_gradient_of_every_layer_is_the_numerical_one() {
    let (mut model, positions, batch) = fixture();
    let passes = model.forward(&batch);
    let outputs: Vec<_> = passes.iter().map(|pass| pass.output).collect();
    let [men, threats, pawn_pairs] = model.shape.input_counts();
    let rows = INPUT_ROW + men + threats + pawn_pairs;
    let [mut tails, mut of_tallies, mut column] =
        [OUTPUT_BUCKETS * tail::ROWS, tallies::ROWS, rows]
            .map(|rows| Recorder(vec![[0.0; LANES]; rows]));
    let errors = Errors::new(&outputs, &batch.targets);
    let lessons = model.backward_through_tails(&batch, &passes, &errors, &mut tails);
    model.tally_weights.backward(&batch, &lessons, &mut of_tallies);
    model.columns[1].backward(
        &batch,
        &lessons,
        &mut Scratch::new(model.shape).unwrap(),
        &mut column,
    );

    // The gradient passes straight through the rounding of a product, so here that stays as it is.
    let rounding = |sample: usize| {
        let columns = textbook_products(&model, &batch, sample).into_iter().zip(&model.columns);
        let of_column = |(exact, column): ([f64; LANES], &Column)| {
            lanes(|lane| {
                f64::from(column.products(sample)[lane]) / f64::from(BYTE_ONE) - exact[lane]
            })
        };
        columns.map(of_column).collect::<Vec<_>>()
    };
    let roundings: Vec<_> = (0..positions.len()).map(rounding).collect();
    assert!(roundings.concat().as_flattened().iter().all(|rounding| rounding.abs() < 0.01));
    let loss = |model: &Model| textbook_loss(model, &batch, &roundings);

    for (start, end) in [(0, 16), (16, 32), (32, 33), (33, 34), (34, 35)] {
        let rows = 5 * tail::ROWS + start..5 * tail::ROWS + end;
        assert_slopes(&mut model, loss, |model| &mut model.tails, &tails.0, rows, 0.01);
    }
    assert_slopes(
        &mut model,
        loss,
        |model| &mut model.tally_weights.0,
        &of_tallies.0,
        0..tallies::ROWS,
        0.01,
    );
    let layers = [
        BIAS_ROW,
        FIRST_LAYER_ROW,
        SHARED_ROW,
        INPUT_ROW,
        INPUT_ROW + men,
        rows - pawn_pairs,
        rows,
    ];
    for layer in layers.windows(2) {
        let rows = layer[0]..layer[1];
        assert_slopes(
            &mut model,
            loss,
            |model| &mut model.columns[1].parameters,
            &column.0,
            rows,
            0.05,
        );
    }
}

#[test]
fn the_engine_computes_what_the_trainer_does() {
    let (mut model, positions, batch) = fixture();
    let network = Network::from_bytes(&model.to_weights().to_bytes()).unwrap();
    let passes = model.forward(&batch);
    assert!(passes.iter().any(|pass| pass.output.abs() > 0.5));
    for (position, pass) in positions.iter().zip(passes) {
        let difference = network.evaluate(position) as f32 - pass.output * SCORE_SCALE as f32;
        assert!(difference.abs() < 3.0, "{position:?} is off by {difference}");
    }
}

#[test]
fn continuing_from_a_network_starts_with_its_weights() {
    let weights = fixture().0.to_weights();
    assert!(Model::from_weights(&weights).unwrap().to_weights().to_bytes() == weights.to_bytes());
}

#[test]
fn every_instruction_set_learns_the_same() {
    let weights_after_a_step = |cpu| {
        let (mut model, _, batch) = fixture();
        model.cpu = cpu;
        model.learn(&batch, Step::new(1, 0.01));
        model.to_weights().to_bytes()
    };
    let expected = weights_after_a_step(Cpu::best());
    assert!(Cpu::available().all(|cpu| weights_after_a_step(cpu) == expected));
}
