//! The terminal commands, run as a user or a script runs them.

mod analyze;
mod annotate;
mod archives;
mod bench;
mod drill;
mod epd;
mod files;
mod folder;
mod genfens;
mod input;
mod outputs;
mod perft;
mod play;
mod play_session;
mod public_data;
#[cfg(unix)]
mod replacing;
mod review;
mod review_again;
#[cfg(unix)]
mod screen;
mod usage;

use std::path::Path;
use std::process::Command;

const PROGRAM: &str = env!("CARGO_BIN_EXE_rocada");

/// White mates with Rh8.
const MATE_IN_ONE: &str = "k7/8/1K6/8/8/8/8/7R w - - 0 1";

#[derive(Debug)]
struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_in(Path::new("."), arguments, input)
}

fn run_in(folder: &Path, arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut command = Command::new(PROGRAM);
    command.current_dir(folder).args(arguments).env_remove("CLICOLOR_FORCE");
    let output =
        assert_cmd::Command::from_std(command).write_stdin(input.as_ref()).output().unwrap();
    Run {
        code: output.status.code().expect("no signal ends the program"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

fn utf_16(text: &str) -> Vec<u8> {
    format!("\u{feff}{}", text.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect()
}
