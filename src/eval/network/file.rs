//! The network's file, whose format docs/network.md describes.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use thiserror::Error;

use super::{Network, OUTPUT_BUCKETS, Shape};

const MAGIC: [u8; 8] = *b"ROCADANN";
const VERSION: u32 = 1;
/// Above the size of the largest shape, so that a wrong path cannot fill the memory.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Debug, Error)]
pub enum NetworkError {
    #[error("it cannot be read ({})", .0.kind())]
    Unreadable(#[from] io::Error),
    #[error("it is not a Rocada network")]
    Foreign,
    #[error("it has format version {0}, and this engine reads version {VERSION}")]
    Version(u32),
    #[error("its shape is not one that this engine can run")]
    Shape,
    #[error("its size does not match its shape")]
    Size,
    #[error("its checksum is wrong")]
    Checksum,
}

impl Network {
    /// The network inside the binary, decoded at its first use.
    pub fn built_in() -> Arc<Self> {
        static NETWORK: LazyLock<Arc<Network>> = LazyLock::new(|| {
            let network = Network::from_bytes(include_bytes!(env!("ROCADA_NETWORK")));
            Arc::new(network.expect("EVALFILE named a sound network"))
        });
        Arc::clone(&NETWORK)
    }

    pub fn load(path: &Path) -> Result<Self, NetworkError> {
        // Opening a pipe would wait for ever.
        if !path.metadata()?.is_file() {
            return Err(NetworkError::Foreign);
        }
        let mut bytes = Vec::new();
        File::open(path)?.take(MOST_BYTES).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let mut rest = bytes.strip_prefix(&MAGIC).ok_or(NetworkError::Foreign)?;
        let mut number = || take(&mut rest).map(u32::from_le_bytes);
        let version = number()?;
        if version != VERSION {
            return Err(NetworkError::Version(version));
        }
        let (width, output_buckets) = (number()? as usize, number()? as usize);
        let shape = Shape::new(width, take(&mut rest)?)
            .filter(|_| output_buckets == OUTPUT_BUCKETS)
            .ok_or(NetworkError::Shape)?;

        let (weights, checksum) = rest.split_last_chunk().ok_or(NetworkError::Size)?;
        if weights.len() != 2 * shape.layout().weight_count() {
            return Err(NetworkError::Size);
        }
        if crc32fast::hash(&bytes[..bytes.len() - checksum.len()]) != u32::from_le_bytes(*checksum)
        {
            return Err(NetworkError::Checksum);
        }
        let mut network = Self::zeroed(shape)?;
        for (weight, bytes) in network.weights.iter_mut().zip(weights.as_chunks().0) {
            *weight = i16::from_le_bytes(*bytes);
        }
        Ok(network)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = MAGIC.to_vec();
        for number in [VERSION, self.shape.width() as u32, OUTPUT_BUCKETS as u32] {
            bytes.extend(number.to_le_bytes());
        }
        bytes.extend(self.shape.king_buckets());
        bytes.extend(self.weights.iter().flat_map(|weight| weight.to_le_bytes()));
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

fn take<const LEN: usize>(bytes: &mut &[u8]) -> Result<[u8; LEN], NetworkError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(NetworkError::Size)?;
    *bytes = rest;
    Ok(*taken)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_network_survives_its_file() {
        let network = Network::random(1);
        let loaded = Network::from_bytes(&network.to_bytes()).unwrap();
        assert_eq!(loaded.shape(), network.shape());
        assert!(loaded.weights() == network.weights());
    }

    #[test]
    fn each_kind_of_damage_is_named() {
        let good = Network::random(1).to_bytes();
        let refusal = |bytes: &[u8]| Network::from_bytes(bytes).err().unwrap();
        let flipped = |offset: usize| {
            let mut bytes = good.clone();
            bytes[offset] ^= 0x40;
            refusal(&bytes)
        };
        assert!(matches!(refusal(b""), NetworkError::Foreign));
        assert!(matches!(flipped(0), NetworkError::Foreign));
        assert!(matches!(flipped(8), NetworkError::Version(0x41)));
        assert!(matches!(flipped(12), NetworkError::Shape));
        assert!(matches!(flipped(20), NetworkError::Shape));
        assert!(matches!(flipped(5000), NetworkError::Checksum));
        for len in [8, 30, 54, good.len() - 1] {
            assert!(matches!(refusal(&good[..len]), NetworkError::Size));
        }
    }
}
