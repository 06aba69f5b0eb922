//! Reads the network that Stockfish 15.1 writes on `export_net`.

use std::path::Path;
use std::{array, fs};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use rocada::pages::Pages;

pub const WIDTH: usize = 1024;
pub const HEADS: usize = 8;
pub const ROWS_PER_KING: usize = 11 * 64;
const ROWS: usize = 32 * ROWS_PER_KING;
const FILE_BYTES: usize = 47_001_499;
const FILE_VERSION: u32 = 0x7af3_2f20;

/// A fully connected layer, laid out as in the file.
#[derive(Clone, Copy, Zeroable)]
#[repr(C, align(64))]
pub struct Layer<const INPUTS: usize, const OUTPUTS: usize> {
    pub weights: [[i8; INPUTS]; OUTPUTS],
    pub biases: [i32; OUTPUTS],
}

pub struct Head {
    pub first: Layer<WIDTH, 16>,
    pub second: Layer<32, 32>,
    pub third: Layer<32, 1>,
}

pub struct Weights {
    pub biases: [i16; WIDTH],
    pub rows: Pages<[i16; WIDTH]>,
    /// What each feature adds straight to the output of each head.
    pub direct_terms: Vec<[i32; HEADS]>,
    pub heads: Vec<Head>,
}

impl Weights {
    pub fn load(path: &Path) -> Result<Self> {
        let load = || Self::parse(&fs::read(path)?);
        load().with_context(|| format!("cannot use {} as the teacher", path.display()))
    }

    fn parse(bytes: &[u8]) -> Result<Self> {
        const FOREIGN: &str = "it is not the network that Stockfish 15.1 exports";
        ensure!(bytes.len() == FILE_BYTES, FOREIGN);
        let mut reader = Reader(bytes);
        let [version, _hash, description_bytes]: [u32; 3] = reader.read()?;
        ensure!(version == FILE_VERSION, FOREIGN);
        reader.take(description_bytes as usize)?;

        let _hash: u32 = reader.read()?;
        let biases = reader.read()?;
        let mut rows = Pages::zeroed(ROWS)?;
        for row in rows.iter_mut() {
            *row = reader.read()?;
        }
        let direct_terms = (0..ROWS).map(|_| reader.read()).collect::<Result<_>>()?;
        let heads = array::from_fn::<_, HEADS, _>(|_| reader.head());
        ensure!(reader.0.is_empty(), FOREIGN);
        Ok(Self { biases, rows, direct_terms, heads: heads.into_iter().collect::<Result<_>>()? })
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, bytes: usize) -> Result<&'a [u8]> {
        self.0.split_off(..bytes).context("it ends early")
    }

    fn read<T: Pod>(&mut self) -> Result<T> {
        Ok(bytemuck::pod_read_unaligned(self.take(size_of::<T>())?))
    }

    fn layer<const INPUTS: usize, const OUTPUTS: usize>(
        &mut self,
    ) -> Result<Layer<INPUTS, OUTPUTS>> {
        Ok(Layer { biases: self.read()?, weights: self.read()? })
    }

    fn head(&mut self) -> Result<Head> {
        let _hash: u32 = self.read()?;
        Ok(Head { first: self.layer()?, second: self.layer()?, third: self.layer()? })
    }
}
