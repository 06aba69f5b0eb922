use rocada::chess::{Color, Position};
use rocada::eval::network::{SCORE_SCALE, output_bucket};

use super::*;
use crate::sample::Sample;
use crate::train::model::{Batch as _, Model as _};
use crate::train::testing::{Recorder, assert_slopes, labelled_positions};

struct Fixture {
    model: Model,
    positions: Vec<Position>,
    samples: Vec<Sample>,
    batch: Batch,
}

/// A little training makes every weight differ; a trip through the engine's integers then puts
/// them where rounding changes nothing.
fn fixture() -> Fixture {
    let mut random = Random::seed_from_u64(1);
    let shape = Shape::new(128, std::array::from_fn(|place| u8::from(place >= 4))).unwrap();
    let labelled = labelled_positions(120, &mut random);
    let samples: Vec<_> =
        labelled.iter().map(|(position, score)| Sample::new(position, *score)).collect();
    let mut batch = Batch::new(shape);
    batch.fill(&samples[..60]);
    let mut model = Model::random(shape, &mut random).unwrap();
    for number in 1..=5 {
        model.learn(&batch, Step::new(number, 0.01));
    }
    batch.fill(&samples);
    let model = Model::from_network(&model.to_network().unwrap()).unwrap();
    let positions = labelled.into_iter().map(|(position, _)| position).collect();
    Fixture { model, positions, samples, batch }
}

/// The summed loss by the definition, in plain floating point.
fn textbook_loss(model: &Model, samples: &[Sample]) -> f64 {
    let sigmoid = |value: f64| 1.0 / (1.0 + (-value).exp());
    let loss = |sample: &Sample| {
        let bucket = output_bucket(sample.occupied().count());
        let mut output = f64::from(model.output_biases.weights()[0][bucket]);
        for side in Color::ALL {
            let view = model.shape.view(side, sample.king(side));
            let inputs: Vec<_> =
                sample.men().map(|(piece, square)| view.input(piece, square)).collect();
            for (column, lane) in
                model.columns.iter().flat_map(|column| (0..LANES).map(move |lane| (column, lane)))
            {
                let weight = |row: usize| f64::from(column.parameters.weights()[row][lane]);
                let own = column::first_row_of_bucket(view.bucket());
                let input =
                    |input: &usize| weight(own + input) + weight(column::FIRST_SHARED_ROW + input);
                let sum = weight(column::BIAS_ROW) + inputs.iter().map(input).sum::<f64>();
                let output_row = column::FIRST_OUTPUT_ROW + 2 * bucket + side.index();
                output += sum.clamp(0.0, 1.0).powi(2) * weight(output_row);
            }
        }
        (sigmoid(output) - sigmoid(f64::from(sample.score()) / f64::from(SCORE_SCALE))).powi(2)
    };
    samples.iter().map(loss).sum()
}

#[test]
fn the_gradient_of_every_layer_is_the_numerical_one() {
    let mut fixture = fixture();
    let Fixture { model, batch, samples, .. } = &mut fixture;
    let loss = |model: &Model| textbook_loss(model, samples);
    let rows = column::first_row_of_bucket;
    let (mut biases, mut weights) =
        (Recorder(vec![[0.0; LANES]]), Recorder(vec![[0.0; LANES]; rows(2)]));
    let outputs = model.outputs(batch);
    model.find_errors(&outputs, batch, &mut biases);
    model.columns[1].backward(batch, &model.errors, &mut weights);

    assert_slopes(model, loss, |model| &mut model.output_biases, &biases.0, 0..1, 0.003);
    let layers = [
        column::BIAS_ROW,
        column::FIRST_OUTPUT_ROW,
        column::FIRST_SHARED_ROW,
        rows(0),
        rows(1),
        rows(2),
    ];
    for layer in layers.windows(2) {
        let rows = layer[0]..layer[1];
        assert_slopes(
            model,
            loss,
            |model| &mut model.columns[1].parameters,
            &weights.0,
            rows,
            0.003,
        );
    }
}

#[test]
fn the_engine_computes_what_the_trainer_does() {
    let Fixture { mut model, positions, batch, .. } = fixture();
    let network = model.to_network().unwrap();
    let outputs = model.outputs(&batch);
    assert!(outputs.iter().any(|output| output.abs() > 0.5));
    for (position, output) in positions.iter().zip(outputs) {
        let difference = network.evaluate(position) as f32 - output * SCORE_SCALE as f32;
        assert!(difference.abs() < 1.1, "{position:?} is off by {difference}");
    }
}

#[test]
fn continuing_from_a_network_starts_with_its_weights() {
    let network = fixture().model.to_network().unwrap();
    let again = Model::from_network(&network).unwrap().to_network().unwrap();
    assert!(again.weights() == network.weights());
}

#[test]
fn every_instruction_set_learns_the_same() {
    let weights_after_a_step = |cpu| {
        let Fixture { mut model, batch, .. } = fixture();
        model.cpu = cpu;
        model.learn(&batch, Step::new(1, 0.01));
        model.to_network().unwrap().to_bytes()
    };
    let expected = weights_after_a_step(Cpu::best());
    assert!(Cpu::available().all(|cpu| weights_after_a_step(cpu) == expected));
}
