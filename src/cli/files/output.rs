//! An output that is drafted aside, so that a failure or an interruption leaves the old file whole.

use std::fs::{self, File, Metadata};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::compression::Compression;
use super::replacement::{create_beside, folder_of, replace, resolve};
use super::streams::{self, is_stream};
use super::{ReadingArgs, interrupts, is_standard_stream};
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
        let old = match fs::metadata(path) {
            _ if is_standard_stream(path) => None,
            Err(error) if error.kind() == io::ErrorKind::NotFound || is_stream(path) => None,
            old => Some(old.map_err(Failure::writing(path))?),
        };
        let draft = match &old {
            Some(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            _ if is_stream(path) => nameless_file(path),
            Some(old) if old.permissions().readonly() => {
                Err(io::ErrorKind::PermissionDenied.into())
            }
            Some(_) => File::options().append(true).open(path).and_then(|_| nameless_file(path)),
            None => nameless_file(path),
        };
        let draft = BufWriter::new(draft.map_err(Failure::writing(path))?);
        Ok(Self { path: path.to_owned(), draft, old, doubt })
    }

    pub fn write(&mut self, text: &str) -> Result<(), Failure> {
        self.draft.write_all(text.as_bytes()).map_err(Failure::writing(&self.path))
    }

    /// Replaces the file, unless another program has changed it. A stream is appended to.
    pub fn commit(mut self) -> Result<(), Failure> {
        match self.install() {
            Err(error) if streams::is_stdout(&self.path) => Err(Failure::Output(error)),
            Err(error) => Err(Failure::writing(&self.path)(error)),
            Ok(None) => Ok(()),
            Ok(Some(elsewhere)) => Err(Failure::Refused(format!(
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
            let _uninterrupted = interrupts::postpone();
            // Half a game or half an archive would spoil whatever is added next.
            // Windows does not shorten a file through a handle that appends.
            let take_back = || File::options().write(true).open(&self.path)?.set_len(length);
            (compression.pack(&*addition, &mut file).and_then(|()| file.sync_all()))
                .inspect_err(|_| drop(take_back()))
        };
        append().map_err(Failure::writing(&self.path))
    }

    /// Whether committing would take the place of anything.
    pub fn replaces_contents(&self) -> bool {
        !is_stream(&self.path) && self.old.as_ref().is_some_and(|old| old.len() > 0)
    }

    /// Returns where the contents went, if that is not their file.
    fn install(&mut self) -> io::Result<Option<PathBuf>> {
        let mut contents = self.packed(Compression::of_name(&self.path))?;
        let Self { path, old, doubt, .. } = self;
        if is_stream(path) {
            return streams::append(path, contents).map(|()| None);
        }

        let _uninterrupted = interrupts::postpone();
        let may_replace = || {
            let reason = doubt.as_ref().and_then(Doubt::reason).filter(|_| path.is_file());
            if let Some(reason) = reason.filter(|_| is_unchanged(path, old.as_ref())) {
                let original = create_beside(path, "original", &mut File::open(&path)?)?;
                let (path, original) = (path.display(), original.display());
                warn(&format!("{path} is kept as {original}, since {reason}"));
            }
            Ok(is_unchanged(path, old.as_ref()))
        };
        if replace(path, &mut contents, may_replace)? {
            return Ok(None);
        }
        create_beside(path, "new", &mut contents).map(Some)
    }

    /// The finished bytes, still without a name: packing is slow, and may be interrupted.
    fn packed(&mut self, compression: Compression) -> io::Result<File> {
        self.draft.rewind()?;
        if compression == Compression::Plain {
            return self.draft.get_ref().try_clone();
        }
        let mut packed = nameless_file(&self.path)?;
        compression.pack(self.draft.get_ref(), &mut packed)?;
        packed.rewind().map(|()| packed)
    }
}

/// On the disk that has to have room for `path`.
fn nameless_file(path: &Path) -> io::Result<File> {
    if is_stream(path) {
        tempfile::tempfile()
    } else {
        tempfile::tempfile_in(folder_of(&resolve(path)))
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

/// A file that has gone has nothing to lose.
fn is_unchanged(path: &Path, old: Option<&Metadata>) -> bool {
    let stamp = |metadata: &Metadata| (metadata.len(), metadata.modified().ok());
    fs::metadata(path).ok().is_none_or(|now| old.map(stamp) == Some(stamp(&now)))
}
