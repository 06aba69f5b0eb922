//! The checkpoint of a plain network cannot be resumed, but it yields its network.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use bytemuck::pod_read_unaligned;
use rocada::internal::network::{
    HIDDEN_ONE, INPUTS_PER_BUCKET, OUTPUT_BUCKETS, OUTPUT_ONE, Plain, Shape,
};

use super::checkpoint::{self, Checkpoint, DAMAGED};
use super::king_buckets;
use super::lanes::{LANES, Row, round};
use super::run::{CHECKPOINT, NETWORK};
use crate::files::write_whole;

// A column's rows: its biases, its output weights, the inputs that all king buckets share, and then
// each bucket's own. The optimiser's two averages follow, and a last row has the output biases.
const SHARED_ROW: usize = 1 + 2 * OUTPUT_BUCKETS;
const OWN_ROW: usize = SHARED_ROW + INPUTS_PER_BUCKET;

/// If `folder` has such a checkpoint, writes its network there and fails with the reason.
pub fn rescue(folder: &Path) -> Result<()> {
    let rescue = |checkpoint: Checkpoint| {
        let Some(recipe) = checkpoint.recipe.strip_prefix("width ") else { return Ok(()) };
        let network = folder.join(NETWORK);
        let plain = weights(shape(recipe).context(DAMAGED)?, checkpoint.state)?;
        write_whole(&network, &[&plain.to_bytes()])?;
        bail!(
            "it is of a plain network, which is no longer trained. {} now holds that network, and \
             plays through EvalFile; give a new run another --output",
            network.display()
        )
    };
    checkpoint::read(&folder.join(CHECKPOINT), rescue).map(drop)
}

fn shape(recipe: &str) -> Option<Shape> {
    let (width, rest) = recipe.split_once(", king buckets ")?;
    Shape::new(width.parse().ok()?, king_buckets::layout(rest.split_once(',')?.0.parse().ok()?)?)
}

fn weights(shape: Shape, state: &[u8]) -> Result<Plain> {
    let (inputs, columns) = (shape.input_counts()[0], shape.width() / LANES);
    let column_len = 3 * (OWN_ROW + inputs);
    ensure!(state.len() == (columns * column_len + 3) * size_of::<Row>(), DAMAGED);
    let rows: Vec<Row> = state.chunks(size_of::<Row>()).map(pod_read_unaligned).collect();
    let row = |row| {
        (0..columns).map(move |column| column * column_len + row).flat_map(|at: usize| rows[at])
    };
    let (hidden_one, output_one) = (f32::from(HIDDEN_ONE), f32::from(OUTPUT_ONE));

    let mut weights = Vec::new();
    for input in 0..inputs {
        let parts = row(OWN_ROW + input).zip(row(SHARED_ROW + input % INPUTS_PER_BUCKET));
        weights.extend(parts.map(|(own, shared)| round((own + shared) * hidden_one)));
    }
    weights.extend(row(0).map(|bias| round(bias * hidden_one)));
    weights.extend((1..SHARED_ROW).flat_map(row).map(|weight| round(weight * output_one)));
    let biases = &rows[columns * column_len][..OUTPUT_BUCKETS];
    weights.extend(biases.iter().map(|bias| (bias * (hidden_one * output_one)).round() as i16));
    Ok(Plain { shape, weights })
}
