//! No command loses what a file holds.

use std::fs;
use std::io::Write;
use std::process::Stdio;

use crate::folder::{Folder, GAME};
use crate::input::RUSSIAN;
use crate::{MATE_IN_ONE, assert_has};

#[test]
fn an_archive_is_written_by_its_name_and_annotated_in_place() {
    let folder = Folder::with(&[("a.pgn", GAME.as_bytes())]);
    let plain = folder.run("annotate a.pgn").stdout;
    for (name, magic) in
        [("a.pgn.gz", &b"\x1f\x8b"[..]), ("a.pgn.bz2", b"BZh"), ("a.pgn.zst", b"\x28\xb5\x2f\xfd")]
    {
        assert_eq!(folder.run(&format!("annotate a.pgn -o {name}")).code, 0);
        assert_eq!(folder.run(&format!("annotate {name} -o {name}")).code, 0);
        assert!(folder.bytes(name).starts_with(magic));
        assert_eq!(folder.run(&format!("annotate {name}")).stdout, plain);
    }
}

#[test]
fn a_binary_file_is_refused_by_its_kind() {
    for (bytes, cause) in [
        (&b"PK\x03\x04\x14\0\0\0\x08\0 1. e4 *"[..], "a binary file (zip), not text"),
        (b"%PDF-1.7\n1. e4 *", "a binary file (pdf), not text"),
        (b"\0\x01\x02\x03\x04\x05\x06\x07\x03\x1c\0\x01\0\0\0\0", "a binary file, not text"),
    ] {
        let folder = Folder::with(&[("a", bytes)]);
        for line in ["annotate a -o a --html b", "annotate a", "analyze a", "epd a"] {
            let run = folder.run(line);
            assert_eq!((run.code, &*run.stdout), (1, ""));
            assert_has(&run.stderr, cause);
        }
        assert_eq!((&*folder.bytes("a"), folder.count()), (bytes, 1));
    }
}

#[test]
fn input_without_a_game_replaces_nothing() {
    for input in ["", "\n", "{ a remark }", "some words", "1. e5 *", "2024", "*"] {
        let folder = Folder::with(&[("in", input.as_bytes()), ("good", GAME.as_bytes())]);
        let run = folder.run("annotate in -o good --html page");
        assert_eq!((run.code, &*folder.text("good"), folder.count()), (1, GAME, 2), "{input}");
        assert_has(&run.stderr, "no readable game");
    }
}

#[test]
fn the_original_is_kept_if_its_encoding_was_a_guess() {
    let folder = Folder::with(&[("a.pgn", RUSSIAN), ("a.original.pgn", b"older"), ("b", RUSSIAN)]);
    assert_has(&folder.run("annotate a.pgn -o a.pgn").stderr, "kept as a.original-2.pgn");
    assert_has(&folder.text("a.pgn"), "{ хороший ход [%eval");
    assert_eq!(folder.bytes("a.original-2.pgn"), RUSSIAN);
    assert_eq!(folder.text("a.original.pgn"), "older");

    assert_eq!(folder.run("annotate a.pgn -o a.pgn").stderr, "");
    assert_eq!(folder.run("annotate b -o b --encoding cp1251").stderr, "");
    assert_eq!((folder.text("b"), folder.count()), (folder.text("a.pgn"), 4));

    let folder = Folder::with(&[("a", RUSSIAN)]);
    assert_has(&folder.run("annotate a -o a --encoding utf-8").stderr, "bytes that are not UTF-8");
    assert_eq!(folder.bytes("a.original"), RUSSIAN);
}

#[test]
fn a_file_that_changes_meanwhile_is_not_replaced() {
    let folder = Folder::with(&[("a.pgn", GAME.as_bytes())]);
    let mut command = folder.command("annotate - -o a.pgn --html page --depth 1");
    let child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // More than a pipe holds, so the work has begun when this returns.
    let games = format!("e4 {{{}}} *\n", "x".repeat(100_000)).repeat(20);
    child.stdin.as_ref().unwrap().write_all(games.as_bytes()).unwrap();
    folder.open("a.pgn").write_all(b"1. d4 *\n").unwrap();

    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(&String::from_utf8_lossy(&output.stderr), "the results are in a.new.pgn");
    assert_eq!(folder.text("a.pgn"), format!("{GAME}1. d4 *\n"));
    assert_eq!(folder.text("a.new.pgn").matches("[%eval").count(), 20);
    assert_has(&folder.text("page"), "</html>");
}

#[test]
fn a_file_that_is_open_elsewhere_is_replaced_by_its_full_path() {
    let name = "Timișoara 象棋 1.pgn";
    let folder = Folder::with(&[(name, b"1. e4 e5 *\r\n")]);
    let (_open, path) = (folder.open(name), folder.0.path().join(name));
    let path = path.to_str().unwrap();
    let run = crate::run(&["annotate", path, "-o", path, "--depth", "1"], "");
    assert_eq!((run.code, &*run.stderr, folder.count()), (0, "", 1));
    assert_has(&folder.text(name), "[%eval");
}

#[test]
fn an_output_can_be_thrown_away() {
    let folder = Folder::with(&[("a", GAME.as_bytes())]);
    let nowhere = if cfg!(windows) { "nul" } else { "/dev/null" };
    let run = folder.run(&format!("annotate a -o {nowhere}"));
    assert_eq!((run.code, &*run.stdout, folder.count()), (0, "", 1), "{}", run.stderr);
}

#[cfg(windows)]
#[test]
fn a_file_that_is_locked_meanwhile_costs_no_results() {
    use std::fs::File;
    use std::os::windows::fs::OpenOptionsExt;

    let folder = Folder::with(&[("a.pgn", GAME.as_bytes())]);
    let mut command = folder.command("annotate - -o a.pgn --depth 1");
    let child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let games = format!("e4 {{{}}} *\n", "x".repeat(100_000)).repeat(20);
    child.stdin.as_ref().unwrap().write_all(games.as_bytes()).unwrap();
    let lock = File::options().read(true).share_mode(0).open(folder.0.path().join("a.pgn"));

    let stderr = String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap();
    drop(lock.unwrap());
    let (_, spare) = stderr.trim().split_once("its new contents are in ").expect(&stderr);
    assert_eq!(fs::read_to_string(spare).unwrap().matches("[%eval").count(), 20);
    assert_eq!(folder.text("a.pgn"), GAME);
}

#[cfg(unix)]
#[test]
fn a_descriptor_is_appended_to() {
    for output in ["/dev/stdout", "/dev/fd/1", "log"] {
        let folder = Folder::with(&[("a", GAME.as_bytes()), ("log", b"earlier\n")]);
        let mut command = folder.command(&format!("annotate a --depth 1 -o {output}"));
        assert!(command.stdout(folder.open("log")).status().unwrap().success());
        assert_eq!(folder.text("log"), format!("earlier\n{}", folder.run("annotate a").stdout));
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner() {
    use std::os::unix::fs::{MetadataExt, fchown};

    let folder = Folder::with(&[("a", GAME.as_bytes())]);
    // Only root can do this. For anyone else the owner to keep is their own.
    let _ = fchown(folder.open("a"), Some(4242), Some(4243));
    let owner = || folder.open("a").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    let before = owner();
    assert_eq!((folder.run("annotate a -o a").code, owner()), (0, before));
}

#[test]
fn no_output_lands_on_an_input() {
    let files = [("a", GAME.as_bytes()), ("fens", MATE_IN_ONE.as_bytes()), ("book", &[0; 16])];
    let folder = Folder::with(&files);
    fs::hard_link(folder.0.path().join("a"), folder.0.path().join("link")).unwrap();
    for (line, stdin, stdout) in [
        ("annotate a --html link", None, None),
        ("annotate - --html a", Some("a"), None),
        ("annotate a -o new --html ./new", None, None),
        ("annotate a -o book --option BookFile=book", None, None),
        ("annotate a", None, Some("link")),
        ("analyze", Some("fens"), Some("fens")),
        ("epd fens", None, Some("fens")),
        ("genfens 1 book fens", None, Some("fens")),
        ("bench --depth 1 --option BookFile=book", None, Some("book")),
        ("play", Some("a"), Some("a")),
    ] {
        let stream = |name: Option<&str>| name.map_or(Stdio::null(), |it| folder.open(it).into());
        let output = folder.command(line).stdin(stream(stdin)).stdout(stream(stdout)).output();
        let output = output.unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}");
        assert_has(&String::from_utf8_lossy(&output.stderr), "would write over");
        assert!(files.iter().all(|(name, bytes)| folder.bytes(name) == *bytes), "{line}");
    }
}
