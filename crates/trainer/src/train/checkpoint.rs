//! A training run's state on disk, from which it goes on exactly as if it had never stopped.

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, ensure};

use super::model::Model;
use crate::files::{without_checksum, write_with_checksum};

const MAGIC: &[u8; 8] = b"ROCADACK";
const VERSION: u32 = 1;

/// `recipe` describes the run, in one line. Only a run with the same one may resume.
pub fn save(path: &Path, recipe: &str, steps_done: u64, model: &mut impl Model) -> Result<()> {
    let (version, steps) = (VERSION.to_le_bytes(), steps_done.to_le_bytes());
    let mut parts = vec![&MAGIC[..], &version, &steps, recipe.as_bytes(), b"\n"];
    parts.extend(model.state().map(|bytes| &*bytes));
    write_with_checksum(path, &parts)
}

/// Restores `model` and returns the steps done, which are none if there is no checkpoint yet.
pub fn resume(path: &Path, recipe: &str, model: &mut impl Model) -> Result<u64> {
    let restored = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(0),
        read => read.map_err(Into::into).and_then(|bytes| restore(&bytes, recipe, model)),
    };
    restored.with_context(|| format!("cannot resume from {}", path.display()))
}

fn restore(bytes: &[u8], recipe: &str, model: &mut impl Model) -> Result<u64> {
    const DAMAGED: &str = "it is damaged";
    let rest = bytes.strip_prefix(MAGIC).context("it is not a checkpoint")?;
    let (version, rest) = rest.split_first_chunk().context(DAMAGED)?;
    let version = u32::from_le_bytes(*version);
    ensure!(version == VERSION, "it has version {version}; this trainer reads {VERSION}");
    let rest = without_checksum(bytes).and_then(|content| content.get(bytes.len() - rest.len()..));
    let rest = rest.context(DAMAGED)?;

    let (steps, rest) = rest.split_first_chunk().context(DAMAGED)?;
    let line_end = rest.iter().position(|&byte| byte == b'\n').context(DAMAGED)?;
    let (saved_recipe, mut rest) =
        (String::from_utf8_lossy(&rest[..line_end]), &rest[line_end + 1..]);
    ensure!(saved_recipe == recipe, "it belongs to a run with other settings: {saved_recipe}");
    for state in model.state() {
        state.copy_from_slice(rest.split_off(..state.len()).context(DAMAGED)?);
    }
    ensure!(rest.is_empty(), "it belongs to a network with other inputs");
    Ok(u64::from_le_bytes(*steps))
}
