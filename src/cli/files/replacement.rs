//! Putting a new file in the place of an old one, or beside it.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::access;
use super::compression::Compression;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// The file that a path stands for, through any links, whether or not it exists yet.
pub fn resolve(path: &Path) -> PathBuf {
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let links = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS);
    let path = links.last().unwrap_or_default();
    let in_real_folder = || Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_real_folder).unwrap_or(path)
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Gives a file new contents. It keeps all its names, its attributes, and who may use it.
///
/// `may_replace` is asked at the last moment, and its answer is returned.
pub fn replace(
    path: &Path,
    contents: &mut (impl Read + Seek),
    may_replace: impl FnOnce() -> io::Result<bool>,
) -> io::Result<bool> {
    let target = resolve(path);
    let (mut new, is_alike) = draft_like(&target, contents)?;
    if !may_replace()? {
        return Ok(false);
    }
    // A file that is mounted by itself cannot be renamed over.
    if is_alike && !access::has_other_names(&target) && fs::rename(&new, &target).is_ok() {
        new.disable_cleanup(true);
        return Ok(true);
    }
    // The old file itself must take the contents. Until it has them all, the new one stays.
    let (mut new, spare) = new.keep()?;
    overwrite(&target, &mut new).map_err(|error| {
        io::Error::other(format!("{error}; its new contents are in {}", spare.display()))
    })?;
    drop(new);
    fs::remove_file(spare).map(|()| true)
}

/// The file grows first, so that a full disk shows while the old contents are still whole.
fn overwrite(path: &Path, contents: &mut File) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    contents.seek(SeekFrom::Start(old_length))?;
    (io::copy(contents, &mut file).and_then(|_| file.sync_all()))
        .inspect_err(|_| drop(file.set_len(old_length)))?;
    contents.rewind().and_then(|()| file.rewind())?;
    io::copy(&mut contents.take(old_length), &mut file)?;
    file.set_len(contents.metadata()?.len()).and_then(|()| file.sync_all())
}

/// Makes a file such as `games.label.pgn.gz` or `games.label-2.pgn.gz`, and replaces none.
pub fn create_beside(path: &Path, label: &str, contents: &mut File) -> io::Result<PathBuf> {
    let (mut new, _) = draft_like(path, contents)?;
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

/// A finished file in the folder of `model`, and whether it can pass for that file. One that
/// cannot is private.
fn draft_like(
    model: &Path,
    contents: &mut (impl Read + Seek),
) -> io::Result<(NamedTempFile, bool)> {
    let (builder, folder) = (tempfile::Builder::new(), folder_of(model));
    let (mut new, is_alike) = if model.exists() {
        let new = builder.tempfile_in(folder)?;
        let is_alike = access::copy(model, new.as_file());
        (new, is_alike)
    } else {
        // This gives the permissions of any new file, where `tempfile` would make it private.
        (builder.make_in(folder, |at| File::create_new(at))?, true)
    };
    contents.rewind()?;
    io::copy(contents, new.as_file_mut())?;
    new.as_file().sync_all()?;
    Ok((new, is_alike))
}
