//! No file can command the terminal.

use std::fs::File;
use std::io::Read;

use nix::pty::openpty;

use crate::folder::Folder;
use crate::{MATE_IN_ONE, assert_has};

/// Sets the window's title, and clears the screen in the eight-bit way.
const COMMANDS: &str = "\x1b]0;title\x07\u{9b}2J";

/// All that a command shows, with a terminal for its output and its errors.
fn shown(folder: &Folder, line: &str) -> String {
    let terminal = openpty(None, None).unwrap();
    let mut child = (folder.command(line).stdin(folder.open("script")))
        .stdout(terminal.slave.try_clone().unwrap())
        .stderr(terminal.slave.try_clone().unwrap())
        .spawn()
        .unwrap();
    drop(terminal.slave);
    let mut screen = Vec::new();
    // Linux reports the end as an error.
    let _ = File::from(terminal.master).read_to_end(&mut screen);
    child.wait().unwrap();
    String::from_utf8(screen).unwrap()
}

#[test]
fn control_characters_are_shown_as_marks_and_stored_as_they_are() {
    let game = format!("[White \"{COMMANDS}\"]\n\n1. e4 {{{COMMANDS}}} e5 *\n\n1. {COMMANDS} *\n");
    let suite = format!("{MATE_IN_ONE} bm Rh2; id \"{COMMANDS}\";");
    let folder =
        Folder::with(&[("a", game.as_bytes()), ("b", suite.as_bytes()), ("script", b"pgn\n")]);
    for line in [
        "annotate a",
        "annotate a --json",
        "annotate a -o /dev/stdout",
        "annotate a -o /dev/stderr",
        "analyze a",
        "analyze b --json",
        "epd b",
        "play --load a",
        &format!("epd {COMMANDS}"),
    ] {
        let screen = shown(&folder, &format!("{line} --depth 2"));
        assert_has(&screen, "]0");
        assert!(
            !screen.contains("\x1b]") && !screen.contains(['\x07', '\u{9b}']),
            "{line}: {screen:?}"
        );
    }
    assert_has(&folder.run("annotate a").stdout, &format!("[White \"{COMMANDS}\"]"));
}
