//! Running the programs.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Stdio};
use std::time::Duration;

pub const DRAUGHTS: &str = env!("CARGO_BIN_EXE_rocada-draughts");
pub const UTTT: &str = env!("CARGO_BIN_EXE_rocada-uttt");

pub struct Output {
    pub lines: Vec<String>,
    pub errors: Vec<String>,
}

/// Runs a program to the end of its input, which must be a success.
pub fn run(program: &str, arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let mut command = assert_cmd::Command::new(program);
    command.args(arguments).write_stdin(input).timeout(Duration::from_secs(120));
    let finished = command.assert().success();
    let lines = |bytes| String::from_utf8_lossy(bytes).lines().map(str::to_owned).collect();
    let output = finished.get_output();
    Output { lines: lines(&output.stdout), errors: lines(&output.stderr) }
}

/// A running program whose input stays open.
pub struct Conversation {
    child: Child,
    answers: Lines<BufReader<ChildStdout>>,
}

impl Conversation {
    pub fn start(program: &str, arguments: &[&str]) -> Self {
        let mut command = std::process::Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let answers = BufReader::new(child.stdout.take().unwrap()).lines();
        Self { child, answers }
    }

    /// Sends some lines, and returns the next answer that is not a progress report.
    pub fn ask(&mut self, lines: &str) -> String {
        writeln!(self.child.stdin.as_mut().unwrap(), "{lines}").unwrap();
        self.answers.by_ref().map(Result::unwrap).find(|line| !line.starts_with("info")).unwrap()
    }
}

impl Drop for Conversation {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
