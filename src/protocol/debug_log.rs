//! The option `Debug Log File`: every line in and out, with its time.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use super::input::Line;
use super::streams;
use crate::formats::{paths, printable};

#[derive(Debug, Default)]
pub(super) struct DebugLog {
    file: Option<File>,
    /// Trouble with the log is no reason to stop playing.
    note: Option<String>,
}

impl DebugLog {
    /// An empty path closes the log.
    pub fn open(&mut self, value: &str) {
        let path = value.trim().trim_matches('"');
        self.file = None;
        if !matches!(path, "" | "<empty>") {
            match open_to_append(&paths::from_text(path)) {
                Ok(file) => self.file = Some(file),
                Err(error) => self.note = Some(format!("skipping the log {path}: {error}")),
            }
        }
    }

    pub fn record_input(&mut self, line: &Line) {
        if self.file.is_some() {
            let text = line.text.clone().unwrap_or_else(|reason| format!("({reason})"));
            self.record(SystemTime::now() - line.arrived.elapsed(), "<<", &text);
        }
    }

    pub fn record_output(&mut self, text: &str) {
        if self.file.is_some() {
            self.record(SystemTime::now(), ">>", text);
        }
    }

    pub fn take_note(&mut self) -> Option<String> {
        self.note.take()
    }

    fn record(&mut self, time: SystemTime, direction: &str, text: &str) {
        let time = humantime::format_rfc3339_millis(time);
        let lines: String =
            printable(text).lines().map(|line| format!("{time} {direction} {line}\n")).collect();
        // One write, so that two engines with the same log keep their lines whole.
        if let Some(Err(error)) = self.file.as_mut().map(|file| file.write_all(lines.as_bytes())) {
            (self.file, self.note) = (None, Some(format!("closing the log: {error}")));
        }
    }
}

fn open_to_append(path: &Path) -> io::Result<File> {
    if path.is_file() {
        if streams::input_file() == Some(&Handle::from_path(path)?) {
            return Err(io::Error::other("it is the input"));
        }
        // Where the shell has sent a standard stream, other text is to be expected.
        if !is_standard_stream(path) && !may_be_a_log(path)? {
            return Err(io::Error::other("it holds something other than a log"));
        }
    } else if path.exists() && !path.starts_with("/dev") {
        // Opening a named pipe would wait for ever.
        return Err(io::Error::other("it is not a file"));
    }
    File::options().append(true).create(true).open(path)
}

fn is_standard_stream(path: &Path) -> bool {
    path == "/dev/stdout" || path == "/dev/stderr"
}

/// Whether the file is blank, or has one of our lines near its start.
fn may_be_a_log(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(4096).read_to_end(&mut start)?;
    let is_ours = |line: &str| {
        let stamped = line.split_once(" << ").or_else(|| line.split_once(" >> "));
        stamped.is_some_and(|(time, _)| humantime::parse_rfc3339(time).is_ok())
    };
    Ok(start.trim_ascii().is_empty() || String::from_utf8_lossy(&start).lines().any(is_ours))
}
