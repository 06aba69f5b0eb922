//! `train`: fits a network to shards of labelled positions.

mod adam;
mod batch;
mod checkpoint;
mod column;
mod errors;
mod king_buckets;
mod model;
mod stream;

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::thread;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rocada::eval::network::{Network, Shape};

use self::adam::Step;
use self::batch::Batch;
use self::model::Model;
use self::stream::Stream;
use crate::Random;
use crate::files::write_atomically;
use crate::sample::Sample;
use crate::shard::Shard;

const SMALLEST_BATCH: usize = 1024;
const WARM_UP_STEPS: u64 = 200;
const MOST_VALIDATION_SAMPLES: usize = 1 << 20;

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
    #[arg(long)]
    samples: u64,
    /// Hidden neurons for each side, a multiple of 128
    #[arg(long, default_value_t = 512)]
    width: usize,
    /// Sets of input weights, chosen by the king's square: 1, 4, 5, 6 or 10
    #[arg(long, default_value_t = 4)]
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
    let threads = rayon::ThreadPoolBuilder::new().num_threads(arguments.threads.unwrap_or(0));
    threads.build()?.install(|| Run::open(arguments)?.finish())
}

struct Run<'a> {
    arguments: &'a Arguments,
    recipe: String,
    model: Model,
    stream: Stream,
    validation: Vec<Sample>,
    steps: u64,
    steps_done: u64,
}

impl<'a> Run<'a> {
    fn open(arguments: &'a Arguments) -> Result<Self> {
        let held_out = Shard::open_labelled(&arguments.validation)?;
        let mut validation = vec![Sample::zeroed(); held_out.samples.min(MOST_VALIDATION_SAMPLES)];
        held_out.read(0, &mut validation)?;
        let mut shards: Vec<_> = arguments
            .shards
            .iter()
            .map(|path| Shard::open_labelled(path))
            .collect::<Result<_>>()?;
        shards.retain(|shard| shard.seed != held_out.seed);
        let stream = Stream::new(shards, arguments.seed, arguments.batch)?;

        let mut model = first_model(arguments)?;
        let Arguments { samples, batch, rate, seed, output, .. } = arguments;
        let recipe = format!(
            "width {}, king buckets {}, samples {samples}, batch {batch}, rate {rate}, seed {seed}",
            model.shape().width(),
            model.shape().king_bucket_count(),
        );
        fs::create_dir_all(output).with_context(|| format!("cannot make {}", output.display()))?;
        let steps_done = checkpoint::resume(&output.join("checkpoint"), &recipe, &mut model)?;
        let steps = samples.div_ceil(*batch as u64);
        Ok(Self { arguments, recipe, model, stream, validation, steps, steps_done })
    }

    fn finish(mut self) -> Result<()> {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta} left {msg}")?;
        let bar = ProgressBar::new(self.steps).with_position(self.steps_done).with_style(style);
        while self.steps_done < self.steps {
            let steps = self.arguments.save_every.min(self.steps - self.steps_done);
            let began = Instant::now();
            let training_loss = self.learn(steps, &bar)?;
            let speed =
                (steps * self.arguments.batch as u64) as f64 / began.elapsed().as_secs_f64();
            let validation_loss = self.validation_loss();
            self.save(training_loss, validation_loss, speed)?;
            bar.set_message(format!("loss {validation_loss:.5}"));
        }
        bar.finish_and_clear();
        let network = self.arguments.output.join("network.nnue");
        println!("{}: validation loss {:.6}", network.display(), self.validation_loss());
        Ok(())
    }

    /// Takes `steps` steps, preparing each batch during the one before. Returns their mean loss.
    fn learn(&mut self, steps: u64, bar: &ProgressBar) -> Result<f64> {
        let (first, last) = (self.steps_done + 1, self.steps_done + steps);
        self.steps_done = last;
        thread::scope(|scope| {
            let samples = self.stream.read_ahead(scope, first - 1..last + 1);
            let [mut current, mut next] = [(); 2].map(|()| Batch::new(self.model.shape()));
            current.fill(&samples.recv()??);

            let mut total_loss = 0.0;
            for number in first..=last {
                let step = Step::new(number, self.arguments.rate * rate_factor(number, self.steps));
                let samples = samples.recv()??;
                total_loss +=
                    rayon::join(|| self.model.learn(&current, step), || next.fill(&samples)).0;
                std::mem::swap(&mut current, &mut next);
                bar.inc(1);
            }
            Ok(total_loss / steps as f64)
        })
    }

    fn validation_loss(&mut self) -> f64 {
        let mut batch = Batch::new(self.model.shape());
        let summed_loss = |samples: &[Sample]| {
            batch.fill(samples);
            self.model.loss(&batch) * samples.len() as f64
        };
        let total: f64 = self.validation.chunks(self.arguments.batch).map(summed_loss).sum();
        total / self.validation.len() as f64
    }

    /// The checkpoint goes last, so whatever it claims to have done is on disk.
    fn save(&mut self, training_loss: f64, validation_loss: f64, speed: f64) -> Result<()> {
        let folder = &self.arguments.output;
        write_atomically(&folder.join("network.nnue"), &[&self.model.to_network()?.to_bytes()])?;
        let mut log =
            fs::File::options().create(true).append(true).open(folder.join("loss.csv"))?;
        if log.metadata()?.len() == 0 {
            writeln!(log, "samples,training_loss,validation_loss,samples_per_second")?;
        }
        let samples = self.steps_done * self.arguments.batch as u64;
        writeln!(log, "{samples},{training_loss:.6},{validation_loss:.6},{speed:.0}")?;
        checkpoint::save(&folder.join("checkpoint"), &self.recipe, self.steps_done, &mut self.model)
    }
}

fn first_model(arguments: &Arguments) -> Result<Model> {
    if let Some(path) = &arguments.continue_from {
        let network =
            Network::load(path).with_context(|| format!("cannot use {}", path.display()))?;
        return Model::from_network(&network);
    }
    let buckets = king_buckets::layout(arguments.king_buckets)
        .context("--king-buckets must be 1, 4, 5, 6 or 10")?;
    let shape = Shape::new(arguments.width, buckets)
        .context("--width must be a multiple of 128, up to 4096")?;
    Model::random(shape, &mut Random::seed_from_u64(arguments.seed))
}

/// A short rise, while the optimiser's averages settle, then a straight fall.
fn rate_factor(number: u64, steps: u64) -> f32 {
    let rise = number as f32 / WARM_UP_STEPS.min(steps / 10 + 1) as f32;
    let fall = (steps + 1 - number) as f32 / steps as f32;
    rise.min(fall)
}
