//! Files that are either complete or absent, and never written over an input.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rocada::internal::Network;
use rocada::internal::network::{Stored, Weights, read_file};

pub fn load_network(path: &Path) -> Result<Network> {
    Network::load(path).with_context(|| format!("cannot use {}", path.display()))
}

pub fn load_weights(path: &Path) -> Result<Weights<'static>> {
    let load = || match Stored::from_bytes(&read_file(path)?)? {
        Stored::Layered(weights) => Ok(weights.into_owned()),
        Stored::Plain(_) => bail!("it is a plain network, which still plays but cannot be trained"),
    };
    load().with_context(|| format!("cannot use {}", path.display()))
}

/// Fails if `output` is one of `inputs`, by whatever name.
pub fn refuse_to_overwrite<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
) -> Result<()> {
    // Comparing opens the files, which for a pipe would wait.
    for input in inputs.into_iter().filter(|input| input.is_file() && output.is_file()) {
        let is_same = same_file::is_same_file(input, output).unwrap_or(false);
        ensure!(!is_same, "cannot write {}: it is an input of this command", output.display());
    }
    Ok(())
}

/// Writes `parts` beside `path` and renames the result, so a killed run leaves no half file.
/// The engine's commands may instead write in place, to keep a user's links and permissions.
pub fn write_atomically(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let write = || {
        let unfinished = path.with_added_extension("unfinished");
        let mut file = fs::File::create(&unfinished)?;
        for part in parts {
            file.write_all(part)?;
        }
        file.sync_all()?;
        fs::rename(unfinished, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// [`write_atomically`], with a CRC-32 of all the parts at the end.
pub fn write_with_checksum(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    write_atomically(path, &[parts, &[&hasher.finalize().to_le_bytes()]].concat())
}

/// What comes before the CRC-32 at the end of `bytes`, if that is right.
pub fn without_checksum(bytes: &[u8]) -> Option<&[u8]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then_some(content)
}
