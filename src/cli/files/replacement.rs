//! Putting a new file in the place of an old one, or beside it.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::compression::Compression;

/// The file that a path stands for, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let in_real_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or_else(|| path.to_owned())
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Replaces a file in one step, and keeps its links, mode and owner.
///
/// `may_replace` is asked at the last moment, and its answer is returned.
pub fn replace(
    path: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
    may_replace: impl FnOnce() -> io::Result<bool>,
) -> io::Result<bool> {
    let target = resolve(path);
    let (mut new, is_alike) = draft_like(&target, write)?;
    if !may_replace()? {
        return Ok(false);
    }
    // Windows may refuse to rename over a file that is open, even for reading.
    if is_alike && fs::rename(&new, &target).is_ok() {
        new.disable_cleanup(true);
        return Ok(true);
    }
    // The old file itself must take the contents. Until it has them all, the new one stays.
    new.rewind()?;
    let (mut new, spare) = new.keep()?;
    let mut fill = || {
        let mut old = File::options().write(true).open(&target)?;
        let length = io::copy(&mut new, &mut old)?;
        old.set_len(length).and_then(|()| old.sync_all())
    };
    fill().map_err(|error| {
        io::Error::other(format!("{error}; its new contents are in {}", spare.display()))
    })?;
    fs::remove_file(spare).map(|()| true)
}

/// Makes a file such as `games.label.pgn.gz` or `games.label-2.pgn.gz`, and replaces none.
pub fn create_beside(
    path: &Path,
    label: &str,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<PathBuf> {
    let (mut new, _) = draft_like(path, write)?;
    let mut name = labelled(path, label);
    for number in 2.. {
        match new.persist_noclobber(&name) {
            Ok(_) => break,
            Err(taken) if taken.error.kind() == io::ErrorKind::AlreadyExists => new = taken.file,
            Err(failure) => return Err(failure.error),
        }
        name = labelled(path, &format!("{label}-{number}"));
    }
    Ok(name)
}

fn labelled(path: &Path, label: &str) -> PathBuf {
    let is_packed = Compression::of_name(path) != Compression::Plain;
    let unpacked = if is_packed { path.with_extension("") } else { path.to_owned() };
    let extensions = [unpacked.extension(), path.extension().filter(|_| is_packed)];
    let mut name = OsString::from(unpacked.file_stem().unwrap_or_default());
    for part in [label.as_ref()].into_iter().chain(extensions.into_iter().flatten()) {
        name.extend([".".as_ref(), part]);
    }
    path.with_file_name(name)
}

/// A finished file in the folder of `model`, and whether it can pass for that file.
fn draft_like(
    model: &Path,
    write: impl FnOnce(&mut File) -> io::Result<()>,
) -> io::Result<(NamedTempFile, bool)> {
    // `create_new` gives the permissions of any new file, where `tempfile` would make it private.
    let mut new = tempfile::Builder::new().make_in(folder_of(model), |at| File::create_new(at))?;
    let mut is_alike = true;
    if let Ok(old) = fs::metadata(model) {
        is_alike = take_owner(new.as_file(), &old);
        new.as_file().set_permissions(old.permissions())?;
    }
    write(new.as_file_mut())?;
    new.as_file().sync_all()?;
    Ok((new, is_alike))
}

/// Only root may give a file away.
#[cfg(unix)]
fn take_owner(new: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let owner = |metadata: &Metadata| (metadata.uid(), metadata.gid());
    new.metadata().is_ok_and(|new| owner(&new) == owner(old))
        || fchown(new, Some(old.uid()), Some(old.gid())).is_ok()
}

#[cfg(not(unix))]
fn take_owner(_: &File, _: &Metadata) -> bool {
    true
}
