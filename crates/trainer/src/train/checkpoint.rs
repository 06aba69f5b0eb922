//! A training run's state on disk, from which it goes on exactly as if it had never stopped.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::model::Model;
use crate::files::{without_checksum, write_with_checksum};

pub const MAGIC: &[u8; 8] = b"ROCADACK";
const VERSION: u32 = 1;
pub const DAMAGED: &str = "it is damaged";

/// `recipe` describes the run, in one line. Only a run with the same one may resume.
pub fn save(path: &Path, recipe: &str, steps_done: u64, model: &mut Model) -> Result<()> {
    let (version, steps) = (VERSION.to_le_bytes(), steps_done.to_le_bytes());
    let mut parts = vec![&MAGIC[..], &version, &steps, recipe.as_bytes(), b"\n"];
    parts.extend(model.state().map(|bytes| &*bytes));
    write_with_checksum(path, &parts)
}

/// Restores `model` and returns the steps done, which are none if there is no checkpoint yet.
pub fn resume(path: &Path, recipe: &str, model: &mut Model) -> Result<u64> {
    let restore = |Checkpoint { steps_done, recipe: saved, mut state }: Checkpoint| {
        ensure!(saved == recipe, "it belongs to a run with other settings: {saved}");
        for part in model.state() {
            part.copy_from_slice(state.split_off(..part.len()).context(DAMAGED)?);
        }
        ensure!(state.is_empty(), "it belongs to a network with other inputs");
        Ok(steps_done)
    };
    read(path, restore).map(Option::unwrap_or_default)
}

pub struct Checkpoint<'a> {
    pub steps_done: u64,
    pub recipe: &'a str,
    pub state: &'a [u8],
}

/// Hands the checkpoint at `path` to `take`, if there is one.
pub fn read<T>(path: &Path, take: impl FnOnce(Checkpoint) -> Result<T>) -> Result<Option<T>> {
    let taken = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        read => read.map_err(Into::into).and_then(|bytes| take(parse(&bytes)?)),
    };
    taken.map(Some).with_context(|| format!("cannot resume from {}", path.display()))
}

fn parse(bytes: &[u8]) -> Result<Checkpoint<'_>> {
    let rest = bytes.strip_prefix(MAGIC).context("it is not a checkpoint")?;
    let (version, rest) = rest.split_first_chunk().context(DAMAGED)?;
    let version = u32::from_le_bytes(*version);
    ensure!(version == VERSION, "it has version {version}; this trainer reads {VERSION}");
    let rest = without_checksum(bytes).and_then(|content| content.get(bytes.len() - rest.len()..));
    let (steps, rest) = rest.and_then(<[u8]>::split_first_chunk).context(DAMAGED)?;
    let line_end = rest.iter().position(|&byte| byte == b'\n').context(DAMAGED)?;
    let recipe = str::from_utf8(&rest[..line_end]).context(DAMAGED)?;
    Ok(Checkpoint { steps_done: u64::from_le_bytes(*steps), recipe, state: &rest[line_end + 1..] })
}
