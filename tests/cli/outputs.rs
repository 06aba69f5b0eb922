//! An output takes the place only of its own kind, and is mixed with no other.

use std::fs;

use crate::folder::{Folder, GAME};
use crate::{MATE_IN_ONE, assert_has, run_in};

const MISSED_MATE: &str = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. d3 *\n";
const OUTPUTS: [&str; 4] = ["-o", "--json -o", "--html", "--puzzles"];

fn annotate(folder: &Folder, outputs: &str) -> crate::Run {
    let line = format!("annotate in --nodes 3000 {outputs}");
    run_in(folder.0.path(), &line.split(' ').collect::<Vec<_>>(), "")
}

#[test]
fn each_output_replaces_its_own_kind_and_no_other() {
    for (first, name) in OUTPUTS.iter().flat_map(|first| [(first, "out"), (first, "out.gz")]) {
        let folder = Folder::with(&[("in", MISSED_MATE.as_bytes()), (name, b"\n")]);
        assert_eq!(annotate(&folder, &format!("{first} {name}")).code, 0);
        let written = folder.bytes(name);
        for second in &OUTPUTS {
            let run = annotate(&folder, &format!("{second} {name}"));
            assert_eq!(run.code, if first == second { 0 } else { 2 }, "{first}, {second}: {run:?}");
            assert!(first == second || run.stdout.is_empty(), "the refusal comes before any work");
            assert!(folder.bytes(name) == written, "{first}, {second}");
        }
    }
}

#[test]
fn no_output_replaces_what_rocada_does_not_write() {
    for other in [
        &b"Dear Judit,\n\nhere is the game.\nAll the best!\n\n1. e4 e5 *\n"[..],
        b"1. Buy milk\n2. Call the club",
        b"[package]\nname = \"club\"\n",
        b"{\"name\": \"club\"}\n",
        b"# Notes\n",
        b"id,FEN\n1,k7/8/1K6/8/8/8/8/7R w - - 0 1\n",
        &[0; 16],
    ] {
        let folder = Folder::with(&[("in", GAME.as_bytes()), ("out", other)]);
        for output in OUTPUTS {
            let run = annotate(&folder, &format!("{output} out"));
            assert_eq!((run.code, &*folder.bytes("out")), (2, other), "{output}");
            assert_has(&run.stderr, "out holds some");
        }
    }
}

#[test]
fn games_are_not_taken_for_the_page() {
    let folder = Folder::with(&[("a.pgn", GAME.as_bytes()), ("b.pgn", GAME.as_bytes())]);
    for line in ["annotate --html a.pgn b.pgn", "annotate - --html a.pgn"] {
        let run = run_in(folder.0.path(), &line.split(' ').collect::<Vec<_>>(), GAME);
        assert_has(&run.stderr, "a.pgn holds games, not a web page");
        assert_eq!((run.code, &*folder.text("a.pgn")), (2, GAME));
    }
}

#[test]
fn saving_is_refused_for_another_kind_and_the_game_goes_on() {
    let folder = Folder::with(&[("suite", MATE_IN_ONE.as_bytes()), ("notes", b"some words\n")]);
    let script = "save suite\ny\nsave notes\na\nsave -\nfen\n";
    let run = run_in(folder.0.path(), &["play"], script);
    for part in ["holds positions, not games", "holds some other text", "type pgn", "KQkq"] {
        assert_has(&run.stdout, part);
    }
    assert_eq!([folder.text("suite"), folder.text("notes")], [MATE_IN_ONE, "some words\n"]);
    assert_eq!(folder.count(), 2);
}

#[test]
fn man_pages_replace_only_man_pages() {
    let folder = Folder::with(&[]);
    let write = || run_in(folder.0.path(), &["manual", "--into", "."], "").code;
    assert_eq!([write(), write()], [0, 0]);
    assert_has(&folder.text("rocada-epd.1"), ".TH rocada-epd 1");
    fs::write(folder.path("rocada.1"), GAME).unwrap();
    assert_eq!((write(), &*folder.text("rocada.1")), (2, GAME));
}

#[test]
fn old_puzzles_stay_if_there_are_no_new_ones() {
    let folder = Folder::with(&[("in", GAME.as_bytes()), ("old", MATE_IN_ONE.as_bytes())]);
    let run = annotate(&folder, "--puzzles old");
    assert_eq!((run.code, &*folder.text("old")), (0, MATE_IN_ONE));
    assert_has(&run.stderr, "no puzzles, and their file is left as it was");
}

#[test]
fn a_dash_is_standard_output() {
    let folder = Folder::with(&[("in", MISSED_MATE.as_bytes())]);
    let puzzles = annotate(&folder, "-o games --puzzles -").stdout;
    assert!(puzzles.lines().count() == 1 && puzzles.contains("bm Qxf7#"), "{puzzles}");
    assert!(annotate(&folder, "-o games --html -").stdout.starts_with("<!DOCTYPE html>"));
    assert_eq!(folder.count(), 2);
}

#[test]
fn two_outputs_are_never_mixed() {
    let folder = Folder::with(&[("in", GAME.as_bytes()), ("page", b"")]);
    for outputs in
        ["--html page", "--puzzles -", "-o page --html -", "-o a --html - --puzzles page"]
    {
        let mut command = folder.command(&format!("annotate in --depth 1 {outputs}"));
        let output = command.stdout(folder.open("page")).output().unwrap();
        assert_has(&String::from_utf8_lossy(&output.stderr), "two outputs would go to standard");
        assert_eq!((output.status.code(), &*folder.text("page"), folder.count()), (Some(2), "", 2));
    }
    let mut command = folder.command("annotate in --depth 1 --html page");
    assert_eq!(command.stderr(folder.open("page")).output().unwrap().status.code(), Some(2));
}

#[cfg(target_os = "linux")]
#[test]
fn a_descriptor_adds_nothing_to_another_kind() {
    let folder = Folder::with(&[("in", GAME.as_bytes()), ("games", GAME.as_bytes())]);
    let mut command = folder.command("annotate in --depth 1 -o out --html /dev/stdout");
    let status = command.stdout(folder.open("games")).output().unwrap().status;
    assert_eq!((status.code(), &*folder.text("games")), (Some(2), GAME));
}
