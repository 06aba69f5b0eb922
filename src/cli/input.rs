//! The file that a command reads, where `-` is standard input.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Failure;
use crate::chess::Variant;
use crate::formats::epd;

pub fn open(path: &Path) -> Result<Box<dyn Read + Send>, Failure> {
    if is_standard_stream(path) {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(Failure::reading(path))?))
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

/// A second reading of the input, to measure it. A pipe has none to give.
pub fn reopen(path: &Path) -> Option<File> {
    (!is_standard_stream(path) && path.is_file()).then(|| File::open(path).ok())?
}

pub fn count_positions(path: &Path) -> Option<u64> {
    Some(epd::Reader::new(reopen(path)?, Variant::Standard).map_while(Result::ok).count() as u64)
}
