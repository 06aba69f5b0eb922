//! `train`: fits a network to shards of labelled positions.

mod adam;
mod checkpoint;
mod errors;
mod king_buckets;
mod lanes;
mod model;
mod plain_checkpoint;
mod run;
mod stream;

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rocada::internal::network::{Shape, USUAL_WIDTH};

pub use self::model::tail;
use self::run::Run;
use crate::files::{load_weights, refuse_to_overwrite};

const SMALLEST_BATCH: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// The shards to train on
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,
    /// The shard to measure the loss on. Its games are never trained on
    #[arg(long, value_name = "SHARD")]
    validation: PathBuf,
    /// Gets network.nnue, loss.csv and the checkpoint. A run that finds a checkpoint there resumes
    #[arg(long, value_name = "FOLDER")]
    output: PathBuf,
    /// Samples to train on, counting repeats
    #[arg(long, value_parser = clap::value_parser!(u64).range(1..))]
    samples: u64,
    /// Pause once this many of them are done, to go on later with other shards
    #[arg(long, value_name = "SAMPLES", value_parser = clap::value_parser!(u64).range(1..))]
    pause_at: Option<u64>,
    /// Hidden neurons for each side, a multiple of 128
    #[arg(long, default_value_t = USUAL_WIDTH)]
    width: usize,
    /// Sets of input weights, chosen by the king's square: 1, 4, 5, 6 or 10
    #[arg(long, default_value_t = 10)]
    king_buckets: u8,
    /// Start from this network, in its shape, instead of from random weights
    #[arg(long, value_name = "FILE", conflicts_with_all = ["width", "king_buckets"])]
    continue_from: Option<PathBuf>,
    /// Samples in each step, a multiple of 1024
    #[arg(long, default_value_t = 32_768)]
    batch: usize,
    /// The highest learning rate; it falls in a straight line to zero
    #[arg(long, default_value_t = 0.0015)]
    rate: f32,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Steps between validations and checkpoints
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u64).range(1..))]
    save_every: u64,
    /// Threads [default: one for each core]
    #[arg(long)]
    threads: Option<usize>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let Arguments { batch, rate, .. } = *arguments;
    ensure!(
        batch > 0 && batch.is_multiple_of(SMALLEST_BATCH),
        "--batch must be a multiple of {SMALLEST_BATCH}"
    );
    ensure!(rate > 0.0 && rate < 1.0, "--rate must be between 0 and 1");
    let inputs =
        arguments.shards.iter().chain([&arguments.validation]).chain(&arguments.continue_from);
    for (name, start) in run::OUTPUTS {
        let is_its_kind = |bytes: &[u8]| bytes.starts_with(start);
        refuse_to_overwrite(&arguments.output.join(name), inputs.clone(), is_its_kind)?;
    }

    plain_checkpoint::rescue(&arguments.output)?;
    let start = arguments.continue_from.as_deref().map(load_weights).transpose()?;
    let shape = start.as_ref().map_or_else(|| chosen_shape(arguments), |start| Ok(start.shape))?;
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0));
    threads.build()?.install(|| Run::open(arguments, shape, start)?.finish())
}

fn chosen_shape(arguments: &Arguments) -> Result<Shape> {
    let buckets = king_buckets::layout(arguments.king_buckets)
        .context("--king-buckets must be 1, 4, 5, 6 or 10")?;
    Shape::new(arguments.width, buckets).context("--width must be a multiple of 128, up to 4096")
}
