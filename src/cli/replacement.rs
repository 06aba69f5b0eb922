//! Writing a file so that a failure or an interruption leaves the old one whole.

use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use super::Failure;

/// The future contents of a file, which is untouched until [`Replacement::commit`].
pub struct Replacement {
    path: PathBuf,
    /// It has no name, so that even a killed process leaves nothing behind.
    draft: BufWriter<File>,
}

impl Replacement {
    /// Fails now, and not after hours of work, if the file cannot be written.
    pub fn begin(path: &Path) -> Result<Self, Failure> {
        let draft = open_draft(path).map_err(Failure::writing(path))?;
        Ok(Self { path: path.to_owned(), draft: BufWriter::new(draft) })
    }

    pub fn append(&mut self, text: &str) -> Result<(), Failure> {
        self.draft.write_all(text.as_bytes()).map_err(Failure::writing(&self.path))
    }

    pub fn commit(self) -> Result<(), Failure> {
        let draft = self.draft.into_inner().map_err(io::IntoInnerError::into_error);
        draft.and_then(|draft| install(draft, &self.path)).map_err(Failure::writing(&self.path))
    }
}

/// The file that a path stands for, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn open_draft(path: &Path) -> io::Result<File> {
    match fs::metadata(path) {
        Ok(old) if old.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(old) if !old.is_file() => tempfile::tempfile(),
        Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
        _ => tempfile::tempfile_in(folder_of(&resolve(path))),
    }
}

fn install(mut draft: File, path: &Path) -> io::Result<()> {
    draft.rewind()?;
    let old = fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A pipe or a device must be written to, not replaced.
        return io::copy(&mut draft, &mut File::create(path)?).map(drop);
    }
    let target = resolve(path);
    // `create_new` gives the permissions of any new file, where `tempfile` would make it private.
    let mut new =
        tempfile::Builder::new().make_in(folder_of(&target), |at| File::create_new(at))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut draft, new.as_file_mut())?;
    new.as_file().sync_all()?;
    new.persist(target)?;
    Ok(())
}
