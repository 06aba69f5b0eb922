//! One training run: its schedule, its validation and the files that it keeps up to date.

use std::io::Write;
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Context, Result, ensure};
use bytemuck::Zeroable;
use indicatif::{ProgressBar, ProgressStyle};
use rand::SeedableRng;
use rocada::internal::network::{MAGIC, Shape, Weights};

use super::adam::Step;
use super::model::{Batch, Model};
use super::stream::Stream;
use super::{Arguments, checkpoint};
use crate::Random;
use crate::files::write_whole;
use crate::sample::Sample;
use crate::shard::Shard;

/// The files of a run, in its folder, and how each begins.
pub const OUTPUTS: [(&str, &[u8]); 3] =
    [(NETWORK, &MAGIC), (LOG, LOG_HEADER.as_bytes()), (CHECKPOINT, checkpoint::MAGIC)];
pub const NETWORK: &str = "network.nnue";
const LOG: &str = "loss.csv";
const LOG_HEADER: &str = "samples,training_loss,validation_loss,samples_per_second";
pub const CHECKPOINT: &str = "checkpoint";
const WARM_UP_STEPS: u64 = 200;
const MOST_VALIDATION_SAMPLES: usize = 1 << 20;

pub struct Run<'a> {
    arguments: &'a Arguments,
    recipe: String,
    shape: Shape,
    model: Model,
    /// What `--continue-from` named.
    start: Option<Weights<'a>>,
    stream: Stream,
    validation: Vec<Sample>,
    steps: u64,
    steps_done: u64,
}

impl<'a> Run<'a> {
    pub fn open(
        arguments: &'a Arguments,
        shape: Shape,
        start: Option<Weights<'a>>,
    ) -> Result<Self> {
        let held_out = Shard::open_labelled(&arguments.validation)?;
        ensure!(held_out.samples > 0, "{} holds no position", held_out.path.display());
        let mut validation = vec![Sample::zeroed(); held_out.samples.min(MOST_VALIDATION_SAMPLES)];
        held_out.read(0, &mut validation)?;
        let mut shards: Vec<_> = arguments
            .shards
            .iter()
            .map(|path| Shard::open_labelled(path))
            .collect::<Result<_>>()?;
        shards.retain(|shard| shard.seed != held_out.seed);
        let stream = Stream::new(shards, arguments.seed, arguments.batch)?;

        let mut model = match &start {
            Some(weights) => Model::from_weights(weights)?,
            None => Model::random(shape, &mut Random::seed_from_u64(arguments.seed))?,
        };
        let Arguments { samples, batch, rate, seed, output, .. } = arguments;
        let recipe = format!(
            "layered with tallies, width {}, king buckets {}, samples {samples}, batch {batch}, rate {rate}, seed {seed}",
            shape.width(),
            shape.king_bucket_count(),
        );
        fs::create_dir_all(output).with_context(|| format!("cannot make {}", output.display()))?;
        let steps_done = checkpoint::resume(&output.join(CHECKPOINT), &recipe, &mut model)?;
        let steps = samples.div_ceil(*batch as u64);
        Ok(Self { arguments, recipe, shape, model, start, stream, validation, steps, steps_done })
    }

    pub fn finish(mut self) -> Result<()> {
        let style = ProgressStyle::with_template("{wide_bar} {percent}% {eta} left {msg}")?;
        let bar = ProgressBar::new(self.steps).with_position(self.steps_done).with_style(style);
        let pause =
            self.arguments.pause_at.unwrap_or(u64::MAX).div_ceil(self.arguments.batch as u64);
        let last_step = self.steps.min(pause);
        if self.steps_done >= last_step {
            eprintln!("note: the checkpoint has come this far already; writing its network");
            self.write_network()?;
        }
        while self.steps_done < last_step {
            let steps = self.arguments.save_every.min(last_step - self.steps_done);
            let began = Instant::now();
            let training_loss = self.learn(steps, &bar)?;
            let speed =
                (steps * self.arguments.batch as u64) as f64 / began.elapsed().as_secs_f64();
            let validation_loss = self.validation_loss();
            self.save(training_loss, validation_loss, speed)?;
            bar.set_message(format!("loss {validation_loss:.5}"));
        }
        bar.finish_and_clear();
        let mut loss = self.validation_loss();
        if self.steps_done == self.steps {
            loss = self.keep_the_better(loss)?;
        }
        println!("{}: validation loss {loss:.6}", self.arguments.output.join(NETWORK).display());
        Ok(())
    }

    /// Writes the network that the run began with, if its loss is below `loss`. Returns the lower.
    fn keep_the_better(&mut self, loss: f64) -> Result<f64> {
        let Some(start) = &self.start else { return Ok(loss) };
        self.model = Model::from_weights(start)?;
        let first_loss = self.validation_loss();
        if first_loss < loss {
            eprintln!(
                "note: training raised the validation loss to {loss:.6}, so the network that it began \
                 with is kept; train for longer, on more games or at a lower --rate"
            );
            self.write_network()?;
        }
        Ok(first_loss.min(loss))
    }

    /// Takes `steps` steps, preparing each batch during the one before. Returns their mean loss.
    fn learn(&mut self, steps: u64, bar: &ProgressBar) -> Result<f64> {
        let (first, last) = (self.steps_done + 1, self.steps_done + steps);
        self.steps_done = last;
        thread::scope(|scope| {
            let samples = self.stream.read_ahead(scope, first - 1..last + 1);
            let [mut current, mut next] = [(); 2].map(|()| Batch::new(self.shape));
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
        let mut batch = Batch::new(self.shape);
        let summed_loss = |samples: &[Sample]| {
            batch.fill(samples);
            self.model.loss(&batch) * samples.len() as f64
        };
        let total: f64 = self.validation.chunks(self.arguments.batch).map(summed_loss).sum();
        total / self.validation.len() as f64
    }

    fn write_network(&self) -> Result<()> {
        write_whole(&self.arguments.output.join(NETWORK), &[&self.model.to_weights().to_bytes()])
    }

    /// The checkpoint goes last, so whatever it claims to have done is on disk.
    fn save(&mut self, training_loss: f64, validation_loss: f64, speed: f64) -> Result<()> {
        let folder = &self.arguments.output;
        self.write_network()?;
        let mut log = fs::File::options().create(true).append(true).open(folder.join(LOG))?;
        if log.metadata()?.len() == 0 {
            writeln!(log, "{LOG_HEADER}")?;
        }
        let samples = self.steps_done * self.arguments.batch as u64;
        writeln!(log, "{samples},{training_loss:.6},{validation_loss:.6},{speed:.0}")?;
        checkpoint::save(&folder.join(CHECKPOINT), &self.recipe, self.steps_done, &mut self.model)
    }
}

/// A short rise, while the optimiser's averages settle, then a straight fall.
fn rate_factor(number: u64, steps: u64) -> f32 {
    let rise = number as f32 / WARM_UP_STEPS.min(steps / 10 + 1) as f32;
    let fall = (steps + 1 - number) as f32 / steps as f32;
    rise.min(fall)
}
