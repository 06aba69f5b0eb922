//! `arrays`: turns networks into plain arrays and back, so that the GPU trainer parses no such file.
//!
//! The arrays pass through standard input and output, each after its length in bytes as a `u64`.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, cast_slice_mut};
use rocada::internal::network::{OUTPUT_BUCKETS, Shape, Weights};

use crate::files::load_weights;
use crate::teacher;
use crate::train::tail;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Print a network's king buckets (u8), biases (i16), inputs (i8), first layer (i8) and tails (f32)
    FromNetwork { file: PathBuf },
    /// Read those arrays, and print the network's file
    ToNetwork,
    /// Print a teacher's biases (i16), rows (i16), direct terms (i32), first layers (i8) and tails
    FromTeacher { file: PathBuf },
}

pub fn run(command: &Command) -> Result<()> {
    match command {
        Command::FromNetwork { file } => print_network(file),
        Command::ToNetwork => {
            let weights = read_network().context("cannot make a network of these arrays")?;
            print(&[&weights.to_bytes()])
        }
        Command::FromTeacher { file } => print_teacher(file),
    }
}

fn print_network(path: &Path) -> Result<()> {
    let weights = load_weights(path)?;
    let mut tails = [tail::Rows::zeroed(); OUTPUT_BUCKETS];
    tails.iter_mut().zip(&weights.tails).for_each(|(rows, &stored)| tail::read(rows, stored));
    print_arrays(&[
        &weights.shape.king_buckets(),
        cast_slice(&weights.biases),
        cast_slice(&weights.inputs),
        cast_slice(&weights.first_layer),
        cast_slice(&tails),
    ])
}

fn read_network() -> Result<Weights<'static>> {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input)?;
    let mut rest = &input[..];
    let mut next = || {
        let (len, after) = rest.split_first_chunk().context("one is missing")?;
        let len = usize::try_from(u64::from_le_bytes(*len))?;
        rest = after;
        rest.split_off(..len).context("one ends early")
    };
    let (king_buckets, biases) = (next()?, next()?);
    let shape =
        king_buckets.try_into().ok().and_then(|buckets| Shape::new(biases.len() / 2, buckets));
    let mut weights = Weights::zeroed(shape.context("the engine cannot run their shape")?);
    let mut tails = [tail::Rows::zeroed(); OUTPUT_BUCKETS];
    fill(&mut weights.biases, biases)?;
    fill(weights.inputs.to_mut(), next()?)?;
    fill(&mut weights.first_layer, next()?)?;
    fill(&mut tails, next()?)?;
    ensure!(rest.is_empty(), "there are too many");
    tails.into_iter().zip(&mut weights.tails).for_each(|(rows, stored)| tail::write(rows, stored));
    Ok(weights)
}

fn fill<T: Pod>(numbers: &mut [T], bytes: &[u8]) -> Result<()> {
    ensure!(size_of_val(numbers) == bytes.len(), "their sizes do not match");
    cast_slice_mut(numbers).copy_from_slice(bytes);
    Ok(())
}

fn print_teacher(path: &Path) -> Result<()> {
    let weights = teacher::weights::Weights::load(path)?;
    let (mut first_layers, mut tails) = (Vec::new(), Vec::new());
    for teacher::weights::Head { first_biases, first_weights, second, third } in &weights.heads {
        first_layers.extend_from_slice(cast_slice(first_weights));
        // As in `TeacherTail` of ../gpu/teacher.cu.
        tails.extend_from_slice(bytes_of(first_biases));
        tails.extend([bytes_of(&second.biases), bytes_of(&second.weights)].concat());
        tails.extend([bytes_of(&third.biases), bytes_of(&third.weights)].concat());
    }
    let (biases, rows) = (cast_slice(&weights.biases), cast_slice(&weights.rows));
    print_arrays(&[biases, rows, cast_slice(&weights.direct_terms), &first_layers, &tails])
}

fn print_arrays(arrays: &[&[u8]]) -> Result<()> {
    arrays.iter().try_for_each(|array| print(&[&(array.len() as u64).to_le_bytes(), array]))
}

fn print(parts: &[&[u8]]) -> Result<()> {
    let mut output = io::stdout().lock();
    parts.iter().try_for_each(|part| output.write_all(part))?;
    Ok(output.flush()?)
}
