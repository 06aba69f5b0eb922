//! What all commands have in common.

use std::io::{self, Write};
use std::process::{Command, Stdio};

use crate::{MATE_IN_ONE, PROGRAM, assert_has, run, run_in};

#[test]
fn bad_usage_exits_with_2() {
    for arguments in [
        &["analyze", "--depth", "0"][..],
        &["analyze", "--time", "nan"],
        &["analyze", "--time", "1e99"],
        &["analyze", "--option", "Hash"],
        &["analyze", "--option", "Hush=1"],
        &["analyze", "file", "--fen", MATE_IN_ONE],
        &["play", "--level", "21"],
        &["annotate", "game.pgn", "--html", "./game.pgn"],
        &["epd"],
    ] {
        let run = run(arguments, "");
        assert_eq!((run.code, &*run.stdout), (2, ""), "{arguments:?}");
    }
}

#[test]
fn a_missing_file_is_named() {
    for command in ["analyze", "epd", "annotate"] {
        let run = run(&[command, "no-such-file"], "");
        assert_eq!(run.code, 1);
        assert_has(&run.stderr, "cannot read no-such-file");
    }
}

#[test]
fn a_closed_output_ends_every_command_quietly() {
    let problem = format!("{MATE_IN_ONE} am Rh8;\n");
    for (arguments, input) in [
        (&["analyze", "--depth", "1", "--threads", "2"][..], &*problem),
        (&["epd", "-", "--depth", "2"], &problem),
        (&["annotate", "-", "--depth", "1"], "e4 * d4 * c4 "),
        (&["play"], ""),
        (&["manual"], ""),
        (&["completions", "bash"], ""),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = Command::new(PROGRAM);
        command.args(arguments).stdin(Stdio::piped()).stdout(closed).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // The input stays open, so only the closed output can end the command.
        let mut open_input = child.stdin.take().unwrap();
        open_input.write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{arguments:?}: {output:?}");
    }
}

#[test]
fn options_reach_the_protocol_session() {
    let run = run(&["--option", "MultiPV=2"], "uci\ngo depth 1\n");
    assert_has(&run.stdout, "multipv 2");
}

#[test]
fn man_pages_and_completions_cover_the_commands() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(run_in(folder.path(), &["manual", "--into", "man1"], "").code, 0);
    let page = std::fs::read_to_string(folder.path().join("man1/rocada-analyze.1")).unwrap();
    assert_has(&page, "multipv");
    assert_has(&run(&["manual"], "").stdout, "annotate");
    assert_has(&run(&["completions", "fish"], "").stdout, "multipv");
}

#[test]
fn the_version_and_the_uci_name_tell_builds_apart() {
    let network = include_bytes!(env!("ROCADA_NETWORK"));
    let checksum = crc32fast::hash(&network[..network.len() - 4]);
    let instructions =
        format!("{:?}", rocada::internal::Cpu::best().instruction_set()).to_lowercase();
    let build = format!("{} {instructions} net-{checksum:08x}\n", env!("CARGO_PKG_VERSION"));
    assert_eq!(run(&["--version"], "").stdout, format!("rocada {build}"));
    assert!(run(&[], "uci\n").stdout.starts_with(&format!("id name Rocada {build}")));
}
