//! gzip, bzip2 and Zstandard: told by their contents when read, and by the name when written.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use bzip2::bufread::BzDecoder;
use flate2::bufread::GzDecoder;
use ruzstd::decoding::errors::{FrameDecoderError, ReadFrameHeaderError};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};

/// A Zstandard frame is made in memory.
const FRAME_BYTES: u64 = 4 << 20;
/// That of `zstd --long=31`. Memory is taken only as the window fills.
const LARGEST_WINDOW: u64 = 1 << 31;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Compression {
    Plain,
    Gzip,
    Bzip2,
    Zstandard,
}

impl Compression {
    pub fn of_name(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("gz") => Self::Gzip,
            Some("bz2") => Self::Bzip2,
            Some("zst") => Self::Zstandard,
            _ => Self::Plain,
        }
    }

    pub fn of_contents(start: &[u8]) -> Self {
        match start {
            _ if infer::archive::is_gz(start) => Self::Gzip,
            _ if infer::archive::is_bz2(start) => Self::Bzip2,
            _ if infer::archive::is_zst(start) => Self::Zstandard,
            _ => Self::Plain,
        }
    }

    /// Reads to the end of `source`, which may be several archives that were joined.
    pub fn unpack(self, source: impl BufRead + Send + 'static) -> Box<dyn Read + Send> {
        match self {
            Self::Plain => Box::new(source),
            Self::Gzip => Box::new(Members::new(source, GzDecoder::new, GzDecoder::into_inner)),
            Self::Bzip2 => Box::new(Members::new(source, BzDecoder::new, BzDecoder::into_inner)),
            Self::Zstandard => Box::new(Members::new(source, Frame::new, |frame| frame.source)),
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

/// Archives in a row, with the zeros after each that tapes and some downloads pad them with.
struct Members<R, D> {
    /// `None` at the end.
    decoder: Option<D>,
    begin: fn(R) -> D,
    end: fn(D) -> R,
}

impl<R: BufRead, D: Read> Members<R, D> {
    fn new(source: R, begin: fn(R) -> D, end: fn(D) -> R) -> Self {
        Self { decoder: Some(begin(source)), begin, end }
    }

    fn begin_next(&mut self) -> io::Result<()> {
        let Some(mut source) = self.decoder.take().map(self.end) else { return Ok(()) };
        while let Some(&byte) = source.fill_buf()?.first() {
            if byte != 0 {
                self.decoder = Some((self.begin)(source));
                break;
            }
            source.consume(1);
        }
        Ok(())
    }
}

impl<R: BufRead, D: Read> Read for Members<R, D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = self.decoder.as_mut().filter(|_| !buffer.is_empty()) {
            match decoder.read(buffer).map_err(explain)? {
                0 => self.begin_next()?,
                count => return Ok(count),
            }
        }
        Ok(0)
    }
}

/// Says what a decompressor's error means.
fn explain(error: io::Error) -> io::Error {
    if error.raw_os_error().is_some() || error.kind() == io::ErrorKind::Unsupported {
        return error;
    }
    io::Error::other(format!("the archive is damaged or cut short ({error})"))
}

/// One frame of Zstandard. Lichess's files have many, with skippable ones between them.
struct Frame<R> {
    source: R,
    decoder: FrameDecoder,
    has_begun: bool,
}

impl<R: Read> Frame<R> {
    fn new(source: R) -> Self {
        let mut decoder = FrameDecoder::new();
        decoder.set_max_window_size(LARGEST_WINDOW);
        Self { source, decoder, has_begun: false }
    }

    fn read_header(&mut self) -> io::Result<()> {
        match self.decoder.reset(&mut self.source) {
            Err(FrameDecoderError::ReadFrameHeaderError(ReadFrameHeaderError::SkipFrame {
                length,
                ..
            })) => {
                io::copy(&mut self.source.by_ref().take(length.into()), &mut io::sink()).map(drop)
            }
            Err(FrameDecoderError::WindowSizeTooBig { .. }) => Err(io::Error::new(
                io::ErrorKind::Unsupported,
                "it was packed with a window of more than 2 GiB",
            )),
            result => result.map_err(io::Error::other),
        }
    }
}

impl<R: Read> Read for Frame<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if !std::mem::replace(&mut self.has_begun, true) {
            self.read_header()?;
        }
        let Self { source, decoder, .. } = self;
        while decoder.can_collect() == 0 {
            if decoder.is_finished() {
                let stated = decoder.get_checksum_from_data();
                let is_sound = stated.is_none() || stated == decoder.get_calculated_checksum();
                return if is_sound { Ok(0) } else { Err(io::Error::other("wrong checksum")) };
            }
            let one_block = BlockDecodingStrategy::UptoBlocks(1);
            decoder.decode_blocks(&mut *source, one_block).map_err(io::Error::other)?;
        }
        decoder.read(buffer)
    }
}
