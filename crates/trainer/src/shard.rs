//! Shards: files of shuffled samples. docs/network.md has the format.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use crate::files::write_atomically;
use crate::sample::Sample;

const MAGIC: [u8; 8] = *b"ROCADASH";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: [u8; 4],
    samples: [u8; 4],
    seed: [u8; 8],
}

/// A shard on disk whose header and size have been checked.
#[derive(Debug)]
pub struct Shard {
    pub path: PathBuf,
    pub samples: usize,
    /// Shards with different seeds come from different games.
    pub seed: u64,
}

impl Shard {
    pub fn write(path: &Path, seed: u64, samples: &[Sample]) -> Result<()> {
        let header = Header {
            magic: MAGIC,
            version: VERSION.to_le_bytes(),
            samples: u32::try_from(samples.len())?.to_le_bytes(),
            seed: seed.to_le_bytes(),
        };
        write_atomically(path, &[bytemuck::bytes_of(&header), bytemuck::cast_slice(samples)])
    }

    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::open(path)?;
            let mut header = Header::zeroed();
            let has_header = file.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok();
            ensure!(has_header && header.magic == MAGIC, "it is not a shard");
            let version = u32::from_le_bytes(header.version);
            ensure!(version == VERSION, "it has version {version}; this trainer reads {VERSION}");
            let samples = u32::from_le_bytes(header.samples) as usize;
            let is_whole = file.metadata()?.len() == offset_of_sample(samples);
            ensure!(is_whole, "its size does not match its {samples} positions");
            Ok(Self { path: path.to_owned(), samples, seed: u64::from_le_bytes(header.seed) })
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    /// Fills `samples`, from the one numbered `first`. Opens the file anew, as there may be thousands.
    pub fn read(&self, first: usize, samples: &mut [Sample]) -> Result<()> {
        let mut read = || {
            let mut file = File::open(&self.path)?;
            file.seek(SeekFrom::Start(offset_of_sample(first)))?;
            file.read_exact(bytemuck::cast_slice_mut(samples))?;
            let is_sound = |sample: &Sample| (2..=32).contains(&sample.occupied().count());
            ensure!(samples.iter().all(is_sound), "it holds a damaged position");
            Ok(())
        };
        read().with_context(|| format!("cannot read {}", self.path.display()))
    }
}

fn offset_of_sample(number: usize) -> u64 {
    size_of::<Header>() as u64 + number as u64 * size_of::<Sample>() as u64
}
