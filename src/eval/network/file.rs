//! The network's file, whose format docs/network.md describes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use thiserror::Error;

use super::head::{FIRST_LAYER, SECOND_LAYER};
use super::tallies::TALLIES;
use super::{Design, Network, OUTPUT_BUCKETS, Shape};

const MAGIC: [u8; 8] = *b"ROCADANN";
const PLAIN_VERSION: u32 = 1;
/// Layered, with no weights for the tallies.
const UNTALLIED_VERSION: u32 = 2;
const LAYERED_VERSION: u32 = 3;
/// What a file of version 2 lacks.
pub const TALLY_WEIGHT_BYTES: usize = OUTPUT_BUCKETS * FIRST_LAYER * TALLIES;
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

impl Network {
    /// The network inside the binary, decoded at its first use.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            #[cfg(target_family = "wasm")]
            let network = Network::from_bytes(&crate::host::network());
            #[cfg(not(target_family = "wasm"))]
            let network = Network::from_bytes(include_bytes!(env!("ROCADA_NETWORK")));
            Arc::new(network.expect("EVALFILE named a sound network"))
        });
        Arc::clone(&NETWORK)
    }

    /// Reads a network's file, of any released version.
    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    /// [`Network::load`], from the content of the file.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut rest = bytes.strip_prefix(&MAGIC).ok_or(NetworkError::Foreign)?;
        let version = u32::from_le_bytes(take(&mut rest)?);
        let shape = read_shape(version, &mut rest)?;
        let (weights, checksum) = rest.split_last_chunk().ok_or(NetworkError::Size)?;
        let is_untallied = version == UNTALLIED_VERSION;
        let absent = if is_untallied { TALLY_WEIGHT_BYTES } else { 0 };
        if weights.len() + absent != 2 * shape.layout().weight_count() {
            return Err(NetworkError::Size);
        }
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum)
        {
            return Err(NetworkError::Checksum);
        }
        let mut network = Self::zeroed(shape)?;
        let weights = if is_untallied { &ignoring_tallies(&shape, weights) } else { weights };
        bytemuck::cast_slice_mut(&mut network.weights).copy_from_slice(weights);
        Ok(network)
    }

    /// The content of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        let is_plain = self.shape.design() == Design::Plain;
        let version = if is_plain { PLAIN_VERSION } else { LAYERED_VERSION };
        for number in [version, self.shape.width() as u32, OUTPUT_BUCKETS as u32] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(self.shape.king_buckets());
        if !is_plain {
            bytes.extend(bytemuck::bytes_of(&layers(&self.shape)));
        }
        bytes.extend(bytemuck::cast_slice::<_, u8>(&self.weights));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The weights of a version 2 file, with zeros for the tallies.
fn ignoring_tallies(shape: &Shape, weights: &[u8]) -> Vec<u8> {
    let (before, rest) = weights.split_at(2 * shape.layout().outputs.start);
    let (first_layer, after) = rest.split_at(OUTPUT_BUCKETS * FIRST_LAYER * shape.width());
    let mut parts = vec![before];
    parts.extend(first_layer.chunks(shape.width()).flat_map(|row| [row, &[0; TALLIES]]));
    parts.push(after);
    parts.concat()
}

fn read_shape(version: u32, bytes: &mut &[u8]) -> Result<Shape, NetworkError> {
    let mut number = || take(bytes).map(u32::from_le_bytes);
    if !(PLAIN_VERSION..=LAYERED_VERSION).contains(&version) {
        return Err(NetworkError::Version(version));
    }
    let (width, output_buckets) = (number()? as usize, number()? as usize);
    let shape = Shape::new(width, take(bytes)?)
        .filter(|_| output_buckets == OUTPUT_BUCKETS)
        .ok_or(NetworkError::Shape)?;
    if version == PLAIN_VERSION {
        return Ok(shape);
    }
    let described: [u32; 5] = bytemuck::cast(take::<20>(bytes)?);
    let (threats, pawn_pairs) = (described[1] > 0, described[2] > 0);
    let shape = shape.with_design(Design::Layered { threats, pawn_pairs });
    (layers(&shape) == described).then_some(shape).ok_or(NetworkError::Shape)
}

/// The inputs of each kind, and the neurons of each layer after the accumulators.
fn layers(shape: &Shape) -> [u32; 5] {
    let [men, threats, pawn_pairs] = shape.input_counts();
    [men, threats, pawn_pairs, FIRST_LAYER, SECOND_LAYER].map(|count| count as u32)
}

fn take<const LEN: usize>(bytes: &mut &[u8]) -> Result<[u8; LEN], NetworkError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(NetworkError::Size)?;
    *bytes = rest;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::network::DESIGNS;

    #[test]
    fn a_network_survives_its_file() {
        for network in DESIGNS.map(|design| Network::random(design, 128, 1)) {
            let loaded = Network::from_bytes(&network.to_bytes()).unwrap();
            assert_eq!(loaded.shape(), network.shape());
            assert!(loaded.weights() == network.weights());
        }
    }

    #[test]
    fn a_version_2_file_opens_whole_and_ignores_the_tallies() {
        let mut network = Network::random(DESIGNS[1], 128, 1);
        let (layout, row_words) = (network.layout.clone(), (128 + TALLIES) / 2);
        let header_bytes = 72;
        let mut bytes = network.to_bytes()[..header_bytes + 2 * layout.outputs.start].to_vec();
        bytes[8] = 2;
        for row in network.weights[layout.outputs].chunks_mut(row_words) {
            let (of_products, of_tallies) = row.split_at_mut(128 / 2);
            bytes.extend(bytemuck::cast_slice::<_, u8>(of_products));
            of_tallies.fill(0);
        }
        bytes.extend(bytemuck::cast_slice::<_, u8>(&network.weights[layout.output_biases]));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        assert!(Network::from_bytes(&bytes).unwrap().weights() == network.weights());
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = Network::random(DESIGNS[1], 128, 1).to_bytes();
        let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap();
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
