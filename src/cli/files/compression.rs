//! gzip, bzip2 and Zstandard: told by their contents when read, and by the name when written.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// A Zstandard frame is made in memory.
const FRAME_BYTES: u64 = 4 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Plain,
    Gzip,
    Bzip2,
    Zstandard,
}

impl Compression {
    pub fn of_name(path: &Path) -> Self {
        Self::of_extension(path.extension().and_then(|it| it.to_str()).unwrap_or(""))
    }

    pub fn of_contents(start: &[u8]) -> Self {
        Self::of_extension(infer::get(start).map_or("", |kind| kind.extension()))
    }

    fn of_extension(extension: &str) -> Self {
        match extension.to_ascii_lowercase().as_str() {
            "gz" => Self::Gzip,
            "bz2" => Self::Bzip2,
            "zst" => Self::Zstandard,
            _ => Self::Plain,
        }
    }

    /// Reads to the end of `source`, which may be several archives that were joined.
    pub fn unpack(self, source: impl BufRead + Send + 'static) -> Box<dyn Read + Send> {
        match self {
            Self::Plain => Box::new(source),
            Self::Gzip => Box::new(Archive(flate2::bufread::MultiGzDecoder::new(source))),
            Self::Bzip2 => Box::new(Archive(bzip2::bufread::MultiBzDecoder::new(source))),
            Self::Zstandard => Box::new(Archive(Frames { source, frame: FrameDecoder::new() })),
        }
    }

    pub fn pack(self, mut source: impl Read, target: &mut impl Write) -> io::Result<()> {
        match self {
            Self::Plain => io::copy(&mut source, target).map(drop),
            Self::Gzip => {
                let mut packed = flate2::read::GzEncoder::new(source, Default::default());
                io::copy(&mut packed, target).map(drop)
            }
            Self::Bzip2 => {
                let mut packed = bzip2::read::BzEncoder::new(source, bzip2::Compression::best());
                io::copy(&mut packed, target).map(drop)
            }
            Self::Zstandard => {
                let mut source = BufReader::new(source);
                loop {
                    let mut part = Vec::new();
                    source.by_ref().take(FRAME_BYTES).read_to_end(&mut part)?;
                    target.write_all(&compress_to_vec(&*part, CompressionLevel::Fastest))?;
                    if source.fill_buf()?.is_empty() {
                        return Ok(());
                    }
                }
            }
        }
    }
}

/// Says what a decompressor's errors mean.
struct Archive<R>(R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None => io::Error::other(format!("the archive is damaged or cut short ({error})")),
        })
    }
}

/// `ruzstd` reads one frame. Lichess's files have many, with skippable ones between them.
struct Frames<R> {
    source: R,
    frame: FrameDecoder,
}

impl<R: BufRead> Read for Frames<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self { source, frame } = self;
        while frame.can_collect() == 0 {
            if !frame.is_finished() {
                let one_block = BlockDecodingStrategy::UptoBlocks(1);
                frame.decode_blocks(&mut *source, one_block).map_err(io::Error::other)?;
                continue;
            }
            let stated = frame.get_checksum_from_data();
            if stated.is_some() && stated != frame.get_calculated_checksum() {
                return Err(io::Error::other("wrong checksum"));
            }
            if source.fill_buf()?.is_empty() {
                return Ok(0);
            }
            match frame.reset(&mut *source) {
                Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                    length,
                    ..
                })) => drop(io::copy(&mut source.by_ref().take(length.into()), &mut io::sink())?),
                result => result.map_err(io::Error::other)?,
            }
        }
        frame.read(buffer)
    }
}
