//! Files that are either complete or absent, and never written over an input or another kind of file.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use rocada::internal::network::{Stored, Weights, read_file};
use rocada::internal::{Network, replace_file};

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

/// Fails if `output` is one of `inputs`, by whatever name, or holds something of another kind.
///
/// `is_its_kind` gets the first megabyte.
pub fn refuse_to_overwrite<'a>(
    output: &Path,
    inputs: impl IntoIterator<Item = &'a PathBuf>,
    is_its_kind: impl Fn(&[u8]) -> bool,
) -> Result<()> {
    // Looking into a pipe would wait.
    if !output.is_file() {
        return Ok(());
    }
    let check = || {
        for input in inputs.into_iter().filter(|input| input.is_file()) {
            ensure!(!same_file::is_same_file(input, output)?, "it is an input of this command");
        }
        let mut start = Vec::new();
        File::open(output)?.take(1 << 20).read_to_end(&mut start)?;
        ensure!(start.is_empty() || is_its_kind(&start), "it holds another kind of thing");
        Ok(())
    };
    check().with_context(|| format!("cannot write {}", output.display()))
}

/// Gives `path` all of `parts`, or leaves it as it was.
pub fn write_whole(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let written = replace_file(path, &mut Cursor::new(parts.concat()), || Ok(true));
    written.map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// [`write_whole`], with a CRC-32 of all the parts at the end.
pub fn write_with_checksum(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let mut hasher = crc32fast::Hasher::new();
    parts.iter().for_each(|part| hasher.update(part));
    write_whole(path, &[parts, &[&hasher.finalize().to_le_bytes()]].concat())
}

/// What comes before the CRC-32 at the end of `bytes`, if that is right.
pub fn without_checksum(bytes: &[u8]) -> Option<&[u8]> {
    let (content, checksum) = bytes.split_last_chunk()?;
    (crc32fast::hash(content) == u32::from_le_bytes(*checksum)).then_some(content)
}
