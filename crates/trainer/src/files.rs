//! Files that are either complete or absent.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};

/// Writes `parts` beside `path` and renames the result, so a killed run leaves no half file.
pub fn write_atomically(path: &Path, parts: &[&[u8]]) -> Result<()> {
    let write = || {
        let unfinished = path.with_added_extension("unfinished");
        let mut file = fs::File::create(&unfinished)?;
        for part in parts {
            file.write_all(part)?;
        }
        file.sync_all()?;
        fs::rename(unfinished, path)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
