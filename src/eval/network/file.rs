//! The network's file, whose format docs/network.md describes.

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytemuck::{Pod, bytes_of, cast_slice, pod_read_unaligned};
use thiserror::Error;

use super::plain::Plain;
use super::shape::{FIRST_LAYER, OUTPUT_BUCKETS, SECOND_LAYER, Shape, TALLIES};
use super::weights::Weights;

/// How every network's file begins.
pub const MAGIC: [u8; 8] = *b"ROCADANN";
const PLAIN_VERSION: u32 = 1;
/// Layered, with no weights for the tallies.
const UNTALLIED_VERSION: u32 = 2;
const LAYERED_VERSION: u32 = 3;
/// Above the size of the largest shape, so that a wrong path cannot fill the memory.
const MOST_BYTES: u64 = 256 << 20;

/// Why a file cannot serve as a network.
#[derive(Debug, Error)]
pub enum NetworkError {
    /// The system could not read it.
    #[error("it cannot be read ({})", .0.kind())]
    Unreadable(#[from] io::Error),
    /// It is some other kind of file.
    #[error("it is not a Rocada network")]
    Foreign,
    /// It has this version of the format, which is unknown.
    #[error("it has format version {0}, and this engine reads versions 1 to {LAYERED_VERSION}")]
    Version(u32),
    /// It describes layers that the engine does not have.
    #[error("its shape is not one that this engine can run")]
    Shape,
    /// It is too short or too long.
    #[error("its size does not match its shape")]
    Size,
    /// It is damaged.
    #[error("its checksum is wrong")]
    Checksum,
}

/// The content of a file that may be a network's.
pub fn read_file(path: &Path) -> Result<Vec<u8>, NetworkError> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(NetworkError::Foreign);
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What a file holds.
pub enum Stored<'a> {
    /// The design that is trained.
    Layered(Weights<'a>),
    /// An older design, which only plays.
    Plain(Plain),
}

impl<'a> Stored<'a> {
    /// Checks and reads a whole file.
    pub fn from_bytes(bytes: &'a [u8]) -> Result<Self, NetworkError> {
        let mut rest = Reader(bytes.strip_prefix(&MAGIC).ok_or(NetworkError::Foreign)?);
        let version = rest.one()?;
        if !(PLAIN_VERSION..=LAYERED_VERSION).contains(&version) {
            return Err(NetworkError::Version(version));
        }
        let [width, output_buckets]: [u32; 2] = rest.one()?;
        let shape = Shape::new(width as usize, rest.one()?)
            .filter(|_| output_buckets as usize == OUTPUT_BUCKETS)
            .ok_or(NetworkError::Shape)?;
        let stored = if version == PLAIN_VERSION {
            Self::Plain(Plain { shape, weights: rest.many(Plain::weight_count(&shape))? })
        } else {
            Self::Layered(rest.layered(shape, version != UNTALLIED_VERSION)?)
        };
        let checksum: u32 = rest.one()?;
        if !rest.0.is_empty() {
            return Err(NetworkError::Size);
        }
        let is_intact = crc32fast::hash(&bytes[..bytes.len() - size_of::<u32>()]) == checksum;
        is_intact.then_some(stored).ok_or(NetworkError::Checksum)
    }
}

impl Weights<'_> {
    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layers = layers(&self.shape);
        let parts = [
            bytes_of(&layers),
            cast_slice(&self.inputs),
            cast_slice(&self.biases),
            cast_slice(&self.first_layer),
            cast_slice(&self.tails),
        ];
        file(LAYERED_VERSION, &self.shape, &parts)
    }
}

impl Plain {
    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        file(PLAIN_VERSION, &self.shape, &[cast_slice(&self.weights)])
    }
}

fn file(version: u32, shape: &Shape, parts: &[&[u8]]) -> Vec<u8> {
    let numbers = [version, shape.width() as u32, OUTPUT_BUCKETS as u32];
    let mut bytes = [&[&MAGIC, bytes_of(&numbers), &shape.king_buckets()], parts].concat().concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

/// What is left of a file.
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], NetworkError> {
        self.0.split_off(..count).ok_or(NetworkError::Size)
    }

    fn one<T: Pod>(&mut self) -> Result<T, NetworkError> {
        self.bytes(size_of::<T>()).map(pod_read_unaligned)
    }

    fn many<T: Pod>(&mut self, count: usize) -> Result<Vec<T>, NetworkError> {
        let bytes = self.bytes(count * size_of::<T>())?;
        Ok(bytes.chunks_exact(size_of::<T>()).map(pod_read_unaligned).collect())
    }

    fn layered(&mut self, shape: Shape, has_tallies: bool) -> Result<Weights<'a>, NetworkError> {
        if self.one::<[u32; 5]>()? != layers(&shape) {
            return Err(NetworkError::Shape);
        }
        let inputs = Cow::Borrowed(cast_slice(self.bytes(shape.inputs() * shape.width())?));
        let (biases, mut first_layer) = (self.many(shape.width())?, Vec::new());
        for _ in 0..OUTPUT_BUCKETS * FIRST_LAYER {
            first_layer.extend(cast_slice::<_, i8>(self.bytes(shape.width())?));
            first_layer.extend(if has_tallies { self.one()? } else { [0; TALLIES] });
        }
        Ok(Weights { shape, inputs, biases, first_layer, tails: self.many(OUTPUT_BUCKETS)? })
    }
}

/// The inputs of each kind, and the neurons of each layer after the accumulators.
fn layers(shape: &Shape) -> [u32; 5] {
    let [men, threats, pawn_pairs] = shape.input_counts();
    [men, threats, pawn_pairs, FIRST_LAYER, SECOND_LAYER].map(|count| count as u32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rewritten(bytes: &[u8]) -> Vec<u8> {
        match Stored::from_bytes(bytes).unwrap() {
            Stored::Layered(weights) => weights.to_bytes(),
            Stored::Plain(plain) => plain.to_bytes(),
        }
    }

    #[test]
    fn a_network_survives_its_file() {
        let layered = Weights::random(128, 1);
        let weights = (0..Plain::weight_count(&layered.shape)).map(|n| n as i16).collect();
        for bytes in [layered.to_bytes(), Plain { shape: layered.shape, weights }.to_bytes()] {
            assert!(rewritten(&bytes) == bytes);
        }
    }

    #[test]
    fn a_version_2_file_opens_whole_and_ignores_the_tallies() {
        let mut weights = Weights::random(128, 1);
        let header_bytes = 72;
        let mut bytes =
            weights.to_bytes()[..header_bytes + weights.inputs.len() + 2 * 128].to_vec();
        bytes[8] = 2;
        for row in weights.first_layer.chunks_mut(128 + TALLIES) {
            let (of_products, of_tallies) = row.split_at_mut(128);
            bytes.extend(cast_slice::<_, u8>(of_products));
            of_tallies.fill(0);
        }
        bytes.extend(cast_slice::<_, u8>(&weights.tails));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert!(rewritten(&bytes) == weights.to_bytes());
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = Weights::random(128, 1).to_bytes();
        let refusal = |bytes: &[u8]| Stored::from_bytes(bytes).err().unwrap();
        let flipped = |offset: usize| {
            let mut bytes = good.clone();
            bytes[offset] ^= 0x40;
            refusal(&bytes)
        };
        assert!(matches!(refusal(b""), NetworkError::Foreign));
        assert!(matches!(flipped(0), NetworkError::Foreign));
        assert!(matches!(flipped(8), NetworkError::Version(0x43)));
        assert!(matches!(flipped(12), NetworkError::Shape));
        for offset in [16, 20, 52, 56, 60, 64, 68] {
            assert!(matches!(flipped(offset), NetworkError::Shape), "{offset}");
        }
        assert!(matches!(flipped(5000), NetworkError::Checksum));
        for len in [8, 30, 54, good.len() - 1] {
            assert!(matches!(refusal(&good[..len]), NetworkError::Size));
        }
    }
}
