//! Outputs that are written to and never replaced: pipes, devices, and files that the shell opened.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

use same_file::Handle;

use super::{handle, is_standard_stream};
use crate::formats::printable;

pub fn is_stream(path: &Path) -> bool {
    let is_nul = cfg!(windows) && path.as_os_str().eq_ignore_ascii_case("NUL");
    is_nul || is_stdout(path) || (path.exists() && (!path.is_file() || is_descriptor(path)))
}

pub fn is_descriptor(path: &Path) -> bool {
    let names = ["/dev/fd", "/proc", "/dev/stdin", "/dev/stdout", "/dev/stderr"];
    names.iter().any(|name| path.starts_with(name))
}

pub fn is_stdout(path: &Path) -> bool {
    let names = ["/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"];
    is_standard_stream(path)
        || names.iter().any(|name| path == *name)
        || is_file_of(Handle::stdout(), path)
}

/// Whether `path` is the ordinary name of the file that takes the messages.
pub fn is_file_of_stderr(path: &Path) -> bool {
    !is_descriptor(path) && is_file_of(Handle::stderr(), path)
}

fn is_file_of(stream: io::Result<Handle>, path: &Path) -> bool {
    handle(path).is_some_and(|file| stream.is_ok_and(|stream| stream == file))
}

pub fn append(path: &Path, contents: File) -> io::Result<()> {
    // The shell's own descriptor keeps its place in the file, where a new one would not.
    if is_stdout(path) {
        pour(contents, io::stdout())
    } else if is_file_of(Handle::stderr(), path) {
        pour(contents, io::stderr())
    } else {
        pour(contents, File::options().append(true).open(path)?)
    }
}

fn pour(mut contents: File, mut stream: impl Write + IsTerminal) -> io::Result<()> {
    if stream.is_terminal() {
        stream.write_all(printable(&io::read_to_string(contents)?).as_bytes())?;
    } else {
        io::copy(&mut contents, &mut stream)?;
    }
    stream.flush()
}
