//! Shards: files of samples. docs/network.md has the format.

use std::fs::{self, File};
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};

use crate::files::{without_checksum, write_with_checksum};
use crate::sample::Sample;

pub const MAGIC: [u8; 8] = *b"ROCADASH";
/// Version 1 has no [`Trailer`].
const VERSION: u32 = 2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    magic: [u8; 8],
    version: [u8; 4],
    samples: [u8; 4],
    seed: [u8; 8],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Trailer {
    is_labelled: [u8; 4],
    checksum: [u8; 4],
}

/// A shard on disk whose header, size and checksum have been checked.
#[derive(Debug)]
pub struct Shard {
    pub path: PathBuf,
    pub samples: usize,
    /// Shards with different seeds come from different games.
    pub seed: u64,
    /// If not, it is unshuffled, and in place of a score each sample has the tablebases' verdict.
    pub is_labelled: bool,
}

impl Shard {
    pub fn write(path: &Path, seed: u64, samples: &[Sample], is_labelled: bool) -> Result<()> {
        let header = Header {
            magic: MAGIC,
            version: VERSION.to_le_bytes(),
            samples: u32::try_from(samples.len())?.to_le_bytes(),
            seed: seed.to_le_bytes(),
        };
        let is_labelled = u32::from(is_labelled).to_le_bytes();
        write_with_checksum(
            path,
            &[bytemuck::bytes_of(&header), bytemuck::cast_slice(samples), &is_labelled],
        )
    }

    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            let mut file = File::open(path)?;
            let mut header = Header::zeroed();
            let has_header = file.read_exact(bytemuck::bytes_of_mut(&mut header)).is_ok();
            ensure!(has_header && header.magic == MAGIC, "it is not a shard");
            let version = u32::from_le_bytes(header.version);
            let is_known = (1..=VERSION).contains(&version);
            ensure!(is_known, "it has version {version}; this trainer reads 1 to {VERSION}");
            let samples = u32::from_le_bytes(header.samples) as usize;
            let trailer_bytes = if version == 1 { 0 } else { size_of::<Trailer>() as u64 };
            let is_whole = file.metadata()?.len() == offset_of_sample(samples) + trailer_bytes;
            ensure!(is_whole, "its size does not match its {samples} positions");
            let is_labelled = version == 1 || checked_trailer(path)?.is_labelled != [0; 4];
            Ok(Self {
                path: path.to_owned(),
                samples,
                seed: u64::from_le_bytes(header.seed),
                is_labelled,
            })
        };
        open().with_context(|| format!("cannot use {}", path.display()))
    }

    pub fn open_labelled(path: &Path) -> Result<Self> {
        let shard = Self::open(path)?;
        ensure!(shard.is_labelled, "cannot use {}: it was made without a teacher", path.display());
        Ok(shard)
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

fn checked_trailer(path: &Path) -> Result<Trailer> {
    let bytes = fs::read(path)?;
    without_checksum(&bytes).context("its checksum is wrong")?;
    let trailer = bytes.last_chunk::<{ size_of::<Trailer>() }>().context("it ends early")?;
    Ok(bytemuck::cast(*trailer))
}

fn offset_of_sample(number: usize) -> u64 {
    size_of::<Header>() as u64 + number as u64 * size_of::<Sample>() as u64
}
