//! An output that is drafted aside, so that a failure or an interruption leaves the old file whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};
use same_file::Handle;

use super::ReadingArgs;
use super::compression::Compression;
use super::replacement::{create_beside, folder_of, replace, resolve};
use crate::cli::failure::{Failure, warn};
use crate::formats::Doubt;

/// The future contents of a file, which is untouched until [`Output::commit`].
pub struct Output {
    path: PathBuf,
    /// It has no name, so that even a killed process leaves nothing behind.
    draft: BufWriter<File>,
    /// The file as it was when the work began.
    old: Option<Metadata>,
    /// About the reading of the file, if the new contents are made from it.
    doubt: Option<Doubt>,
}

impl Output {
    /// Fails now, and not after hours of work, if the file cannot be written.
    pub(super) fn begin(path: &Path, doubt: Option<Doubt>) -> Result<Self, Failure> {
        let old = fs::metadata(path).ok();
        let draft_nearby = || tempfile::tempfile_in(folder_of(&resolve(path)));
        let draft = match &old {
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ if is_stream(path) => tempfile::tempfile(),
            Some(old) if old.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            Some(_) => File::options().append(true).open(path).and_then(|_| draft_nearby()),
            None => draft_nearby(),
        };
        let draft = BufWriter::new(draft.map_err(Failure::writing(path))?);
        Ok(Self { path: path.to_owned(), draft, old, doubt })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        self.draft.write_all(text.as_bytes()).map_err(Failure::writing(&self.path))
    }

    /// Replaces the file, unless another program has changed it. A stream is appended to.
    pub fn commit(mut self) -> Result<(), Failure> {
        match self.install().map_err(Failure::writing(&self.path))? {
            None => Ok(()),
            Some(elsewhere) => Err(Failure::Refused(format!(
                "{} changed in the meantime and was not replaced: the results are in {}",
                self.path.display(),
                elsewhere.display()
            ))),
        }
    }

    /// Commits each, even if one before it fails.
    pub fn commit_all(outputs: impl IntoIterator<Item = Self>) -> Result<(), Failure> {
        let failures = outputs.into_iter().filter_map(|output| output.commit().err());
        failures
            .reduce(|earlier, later| {
                warn(&earlier);
                later
            })
            .map_or(Ok(()), Err)
    }

    /// Adds to the end of a text file, in its encoding and compression. What is there stays.
    pub fn commit_by_appending(mut self, reading: ReadingArgs) -> Result<(), Failure> {
        let encoding = reading.open(&self.path)?.final_encoding();
        let encoding = encoding.map_err(Failure::reading(&self.path))?;
        let mut append = || {
            self.draft.rewind()?;
            let addition = encode(&io::read_to_string(self.draft.get_ref())?, encoding)?;
            let mut file = File::options().read(true).append(true).open(&self.path)?;
            let compression = Compression::of_contents(BufReader::new(&file).fill_buf()?);
            let length = file.metadata()?.len();
            // Half a game or half an archive would spoil whatever is added next.
            // Windows does not shorten a file through a handle that appends.
            let take_back = || File::options().write(true).open(&self.path)?.set_len(length);
            (compression.pack(&*addition, &mut file).and_then(|()| file.sync_all()))
                .inspect_err(|_| drop(take_back()))
        };
        append().map_err(Failure::writing(&self.path))
    }

    /// Returns where the contents went, if that is not their file.
    fn install(&mut self) -> io::Result<Option<PathBuf>> {
        let Self { path, draft, old, doubt } = self;
        let compression = Compression::of_name(path);
        if is_stream(path) {
            // The shell's own descriptor keeps its place in the file, where a new one would not.
            return match standard_stream(path) {
                Some(mut stream) => pour(draft, compression, stream.as_file_mut()),
                None => pour(draft, compression, &mut File::options().append(true).open(&path)?),
            }
            .map(|()| None);
        }

        let may_replace = || {
            let reason = doubt.as_ref().and_then(Doubt::reason).filter(|_| path.is_file());
            if let Some(reason) = reason.filter(|_| is_unchanged(path, old.as_ref())) {
                let copy = |copy: &mut File| io::copy(&mut File::open(&path)?, copy).map(drop);
                let original = create_beside(path, "original", copy)?;
                let (path, original) = (path.display(), original.display());
                warn(&format!("{path} is kept as {original}, since {reason}"));
            }
            Ok(is_unchanged(path, old.as_ref()))
        };
        if replace(path, |file| pour(draft, compression, file), may_replace)? {
            return Ok(None);
        }
        create_beside(path, "new", |file| pour(draft, compression, file)).map(Some)
    }
}

fn encode(text: &str, encoding: &'static Encoding) -> io::Result<Vec<u8>> {
    // `encoding_rs` reads UTF-16, but does not write it.
    if encoding == UTF_16LE || encoding == UTF_16BE {
        let to_bytes = if encoding == UTF_16LE { u16::to_le_bytes } else { u16::to_be_bytes };
        return Ok(text.encode_utf16().flat_map(to_bytes).collect());
    }
    match encoding.encode(text) {
        (bytes, _, false) => Ok(bytes.into_owned()),
        _ => Err(io::Error::other(format!("{} lacks some of the letters", encoding.name()))),
    }
}

fn pour(draft: &mut BufWriter<File>, compression: Compression, to: &mut File) -> io::Result<()> {
    draft.rewind()?;
    compression.pack(draft.get_ref(), to)
}

/// A file that has gone has nothing to lose.
fn is_unchanged(path: &Path, old: Option<&Metadata>) -> bool {
    let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
    fs::metadata(path).ok().is_none_or(|now| old.map(stamp) == Some(stamp(&now)))
}

/// A pipe, a device, or a file that the shell has opened: it is written to, never replaced.
fn is_stream(path: &Path) -> bool {
    let is_nul = cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("NUL");
    let is_special = || !path.is_file() || is_descriptor(path) || standard_stream(path).is_some();
    is_nul || (path.exists() && is_special())
}

pub(super) fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc")
}

/// Standard output or standard error, if `path` is that.
fn standard_stream(path: &Path) -> Option<Handle> {
    if path == "/dev/stdout" {
        return Handle::stdout().ok();
    }
    let file = path.is_file().then(|| Handle::from_path(path).ok())??;
    [Handle::stdout(), Handle::stderr()].into_iter().flatten().find(|stream| *stream == file)
}
