//! What a file has besides its contents: an owner, permissions, attributes and names.

use std::fs::File;
use std::path::Path;

/// Gives the private file `new` all that `old` has and returns true, or else leaves it private.
#[cfg(target_os = "linux")]
pub fn copy(old: &Path, new: &File) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};

    let (Ok(wanted), Ok(private)) = (old.metadata(), new.metadata()) else { return false };
    let is_alike = ((wanted.uid(), wanted.gid()) == (private.uid(), private.gid())
        || fchown(new, Some(wanted.uid()), Some(wanted.gid())).is_ok())
        && File::open(old).and_then(|old| copy_attributes(&old, new)).is_ok()
        && new.set_permissions(wanted.permissions()).is_ok();
    if !is_alike {
        // A disk without permissions refuses this, and has nothing to hide.
        let _ = new.set_permissions(private.permissions());
    }
    is_alike
}

/// Elsewhere the access list is not among the attributes, so no new file can be known to match.
#[cfg(not(target_os = "linux"))]
pub fn copy(_: &Path, _: &File) -> bool {
    false
}

/// The access list is one of them, and a new file may have inherited one from its folder.
#[cfg(target_os = "linux")]
fn copy_attributes(old: &File, new: &File) -> std::io::Result<()> {
    use xattr::FileExt;

    let names = match old.list_xattr() {
        Err(error) if error.kind() == std::io::ErrorKind::Unsupported => return Ok(()),
        names => names?,
    };
    for name in names.chain(new.list_xattr()?) {
        match old.get_xattr(&name)? {
            value if value == new.get_xattr(&name)? => {}
            Some(value) => new.set_xattr(&name, &value)?,
            None => new.remove_xattr(&name)?,
        }
    }
    Ok(())
}

/// Whether the file has hard links, which a new file in its place would not have.
#[cfg(unix)]
pub fn has_other_names(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) > 1)
}

/// The standard library cannot count them here, so any file may.
#[cfg(not(unix))]
pub fn has_other_names(path: &Path) -> bool {
    path.exists()
}
