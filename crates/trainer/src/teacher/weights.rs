//! Reads the networks that Stockfish 15.1 and 17.1 write on `export_net`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use bytemuck::Pod;
use rocada::internal::Pages;

pub const HEADS: usize = 8;
pub const ROWS_PER_KING: usize = 11 * 64;
const ROWS: usize = 32 * ROWS_PER_KING;
const FILE_VERSION: u32 = 0x7af3_2f20;
const FOREIGN: &str = "it is not the network that Stockfish 15.1 or 17.1 exports";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Release {
    Stockfish15,
    Stockfish17,
}

impl Release {
    fn with_file_size(bytes: usize) -> Option<Self> {
        match bytes {
            47_001_499 => Some(Self::Stockfish15),
            74_874_478 => Some(Self::Stockfish17),
            _ => None,
        }
    }

    pub fn width(self) -> usize {
        match self {
            Self::Stockfish15 => 1024,
            Self::Stockfish17 => 3072,
        }
    }

    /// Puts a value on the scale of Stockfish 15.1.
    pub fn scale(self, value: i32) -> i32 {
        match self {
            Self::Stockfish15 => value,
            Self::Stockfish17 => value * 87 / 100,
        }
    }
}

/// A small fully connected layer, laid out as in the file.
pub struct Layer<const OUTPUTS: usize> {
    pub biases: [i32; OUTPUTS],
    pub weights: [[i8; 32]; OUTPUTS],
}

pub struct Head {
    pub first_biases: [i32; 16],
    /// By neuron and input.
    pub first_weights: Pages<i8>,
    pub second: Layer<32>,
    pub third: Layer<1>,
}

pub struct Weights {
    pub release: Release,
    pub biases: Pages<i16>,
    /// By input and neuron.
    pub rows: Pages<i16>,
    /// By input and head: what goes straight to the output.
    pub direct_terms: Pages<i32>,
    pub heads: Vec<Head>,
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self> {
        let load = || Self::parse(&fs::read(path)?);
        load().with_context(|| format!("cannot use {} as the teacher", path.display()))
    }

    #[inline(always)]
    pub fn add_direct_terms(&self, sums: &mut [i32; HEADS], row: usize, sign: i32) {
        for (sum, term) in sums.iter_mut().zip(&self.direct_terms[row * HEADS..][..HEADS]) {
            *sum += sign * term;
        }
    }

    /// Small random weights, in the shape of Stockfish 15.1's.
    #[cfg(test)]
    pub fn random() -> Self {
        fn block<T: Pod + From<i8>>(len: usize) -> Pages<T> {
            let mut block = Pages::zeroed(len).unwrap();
            for (index, weight) in (len as u32..).zip(block.iter_mut()) {
                *weight =
                    ((index.wrapping_mul(index).wrapping_mul(0x9e37_79b9) >> 24) as i8 / 8).into();
            }
            block
        }
        let (release, width) = (Release::Stockfish15, Release::Stockfish15.width());
        let head = |head| Head {
            first_biases: [100 * head as i32; 16],
            first_weights: block(16 * width),
            second: Layer { biases: [0; 32], weights: [[3; 32]; 32] },
            third: Layer { biases: [0], weights: [[2; 32]] },
        };
        let (biases, rows, direct_terms) = (block(width), block(ROWS * width), block(ROWS * HEADS));
        Self { release, biases, rows, direct_terms, heads: (0..HEADS).map(head).collect() }
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        let release = Release::with_file_size(bytes.len()).context(FOREIGN)?;
        let mut reader = Reader { bytes, release };
        let [version, _hash, description_bytes]: [u32; 3] = reader.read()?;
        ensure!(version == FILE_VERSION, FOREIGN);
        reader.take(description_bytes as usize)?;

        let _hash: u32 = reader.read()?;
        let biases = reader.input_block(release.width())?;
        let rows = reader.input_block(ROWS * release.width())?;
        let direct_terms = reader.input_block(ROWS * HEADS)?;
        let heads = (0..HEADS).map(|_| reader.head()).collect::<Result<_>>()?;
        ensure!(reader.bytes.is_empty(), FOREIGN);
        Ok(Self { release, biases, rows, direct_terms, heads })
    }
}

struct Reader<'a> {
    bytes: &'a [u8],
    release: Release,
}

impl<'a> Reader<'a> {
    fn take(&mut self, bytes: usize) -> Result<&'a [u8]> {
        self.bytes.split_off(..bytes).context("it ends early")
    }

    fn read<T: Pod>(&mut self) -> Result<T> {
        Ok(bytemuck::pod_read_unaligned(self.take(size_of::<T>())?))
    }

    fn block<T: Pod>(&mut self, len: usize) -> Result<Pages<T>> {
        let mut block = Pages::zeroed(len)?;
        bytemuck::cast_slice_mut(&mut block).copy_from_slice(self.take(len * size_of::<T>())?);
        Ok(block)
    }

    fn input_block<T: Pod + TryFrom<i64>>(&mut self, len: usize) -> Result<Pages<T>> {
        if self.release == Release::Stockfish15 {
            return self.block(len);
        }
        ensure!(self.take(17)? == b"COMPRESSED_LEB128", FOREIGN);
        let byte_count: u32 = self.read()?;
        let mut bytes = self.take(byte_count as usize)?;
        let mut block = Pages::zeroed(len)?;
        for number in block.iter_mut() {
            *number = leb128::read::signed(&mut bytes)?.try_into().ok().context(FOREIGN)?;
        }
        ensure!(bytes.is_empty(), FOREIGN);
        Ok(block)
    }

    fn layer<const OUTPUTS: usize>(&mut self) -> Result<Layer<OUTPUTS>> {
        Ok(Layer { biases: self.read()?, weights: self.read()? })
    }

    fn head(&mut self) -> Result<Head> {
        let _hash: u32 = self.read()?;
        let (first_biases, first_weights) = (self.read()?, self.block(16 * self.release.width())?);
        Ok(Head { first_biases, first_weights, second: self.layer()?, third: self.layer()? })
    }
}
