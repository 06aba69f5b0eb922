//! The option `Debug Log File`: every line in and out, with its time.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::SystemTime;

use same_file::Handle;

use super::input::Line;
use super::streams;
use crate::formats::paths;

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
            text.lines().map(|line| format!("{time} {direction} {line}\n")).collect();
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
        // A book, a network or a table, whether its option comes before this one or after.
        let mut start = Vec::new();
        File::open(path)?.take(4096).read_to_end(&mut start)?;
        if start.iter().any(|byte| byte.is_ascii_control() && !byte.is_ascii_whitespace())
            && !start.windows(5).any(|it| it == b"Z << " || it == b"Z >> ")
        {
            return Err(io::Error::other("it is a binary file"));
        }
    } else if path.exists() && !path.starts_with("/dev") {
        // Opening a named pipe would wait for ever.
        return Err(io::Error::other("it is not a file"));
    }
    File::options().append(true).create(true).open(path)
}
