//! Input as people keep it and paste it.

use std::fs;

use serde_json::Value;

use crate::{MATE_IN_ONE, assert_has, run};

/// `[White "Карпов, Анатолий"] 1. e4 {хороший ход}` in Windows-1251.
pub const RUSSIAN: &[u8] =
    b"[White \"\xca\xe0\xf0\xef\xee\xe2, \xc0\xed\xe0\xf2\xee\xeb\xe8\xe9\"]\n\n\
    1. e4 {\xf5\xee\xf0\xee\xf8\xe8\xe9 \xf5\xee\xe4} *\n";

fn analysed(field: &str, input: &str) -> Vec<String> {
    let run = run(&["analyze", "--depth", "1", "--json"], input);
    assert_eq!(run.code, 0, "{input}: {run:?}");
    let value = |line| serde_json::from_str::<Value>(line).unwrap()[field].to_string();
    run.stdout.lines().map(|line| value(line).trim_matches('"').to_owned()).collect()
}

#[test]
fn a_named_encoding_overrides_the_guess() {
    let annotate =
        |more: &[&str]| run(&[&["annotate", "-", "--depth", "1"], more].concat(), RUSSIAN);
    assert_has(&annotate(&[]).stdout, "Карпов, Анатолий");
    assert_has(&annotate(&[]).stderr, "its encoding, windows-1251, is a guess");
    let named = annotate(&["--encoding", "latin-1"]);
    assert_has(&named.stdout, "Êàðïîâ");
    assert_eq!(named.stderr, "");
    assert_eq!(annotate(&["--encoding", "klingon"]).code, 2);
}

#[test]
fn a_title_is_copied() {
    let run = run(&["annotate", "-", "--depth", "1"], "My best games\n[White \"a\"]\n1. e4 *");
    assert!(run.code == 0 && run.stdout.starts_with("My best games\n\n[White"), "{run:?}");
}

#[test]
fn another_language_is_suggested_and_read() {
    let game = "1. e4 e5 2. Sf3 Sc6 3. Lb5";
    assert_has(&run(&["annotate", "-", "--depth", "1"], game).stderr, "try --language german");
    let read = run(&["annotate", "-", "--depth", "1", "--language", "German"], game);
    assert_has(&read.stdout, "3. Bb5");
    let suite = format!("{MATE_IN_ONE} bm Th8;");
    assert_has(&run(&["epd", "-", "--depth", "2", "--language", "fr"], suite).stdout, "solved 1");
}

#[test]
fn positions_may_be_pasted_from_anywhere() {
    for form in [
        "FEN: @",
        "Fen: @",
        "fen @",
        "\"@\"",
        "'@'",
        "“@”",
        "`@`",
        "FEN: \"@\"",
        "[FEN \"@\"]",
        "position fen @",
        "position fen @ moves",
        "setboard @",
        "```text\n@\n```",
    ] {
        assert_eq!(analysed("fen", &form.replace('@', MATE_IN_ONE)), [MATE_IN_ONE]);
    }
    assert_eq!(analysed("fen", &MATE_IN_ONE.replace('-', "–")), [MATE_IN_ONE]);
    assert_eq!(analysed("fen", "startpos"), [rocada::chess::Position::START_FEN]);
}

#[test]
fn moves_after_a_position_are_played() {
    let after = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    for start in ["startpos", "position startpos", rocada::chess::Position::START_FEN] {
        for moves in ["moves e2e4 e7e5", "e4 e5", "1. e4 e5", "moves 1.e4 e5"] {
            assert_eq!(analysed("fen", &format!("{start} {moves}")), [after]);
        }
    }
    let analyse =
        |moves| run(&["analyze", "--depth", "1", "--fen", &format!("{MATE_IN_ONE} {moves}")], "");
    assert_has(&analyse("moves h1h8").stdout, "White mates");
    assert_has(&analyse("moves h1g2").stderr, "cannot play h1g2");
    assert_has(&analyse("c4 \"a comment\";").stdout, "Rh8#");
}

#[test]
fn a_table_gives_its_fen_and_id_columns() {
    for table in [
        "PuzzleId,FEN,Moves\nfirst,@,h1h2\n,,\nsecond,\"@\",\"two\nlines, too\"\n",
        "sep=;\r\n\"Fen\";\"Id\"\r\n@;first\r\n@;second\r\n",
        "note\tid\tfen\n5\" board\tfirst\t@\n\tsecond\t@",
    ] {
        let table = table.replace('@', MATE_IN_ONE);
        assert_eq!(analysed("fen", &table), [MATE_IN_ONE; 2]);
        assert_eq!(analysed("id", &table), ["first", "second"]);
    }
}

#[test]
fn a_batch_fails_at_once_if_an_option_names_an_unusable_file() {
    for command in [&["analyze"][..], &["epd", "-"], &["annotate", "-"], &["bench"]] {
        for option in ["EvalFile=absent", "BookFile=absent", "SyzygyPath=absent"] {
            let run = run(&[command, &["--depth", "1", "--option", option]].concat(), "");
            assert_eq!((run.code, &*run.stdout), (1, ""), "{command:?} {option}");
            assert!(run.stderr.contains("cannot use") && run.stderr.contains("absent"), "{run:?}");
        }
    }
    let session = run(&["--option", "EvalFile=absent"], "uci\ngo depth 1\n");
    assert_has(&session.stdout, "skipping the network absent");
    assert_has(&session.stdout, "bestmove");
}

#[test]
fn a_row_may_be_named_like_a_comment() {
    let table =
        format!("id,FEN\n#1,{0}\n# a remark, no row\n#remark\n# 2,{0}\n3,{0}\n", MATE_IN_ONE);
    assert_eq!(analysed("id", &table), ["#1", "# 2", "3"]);
    assert_eq!(analysed("id", &format!("FEN,id\n#{0},off\n{0},on\n", MATE_IN_ONE)), ["on"]);
    assert_has(&run(&["analyze"], "id,FEN\n#1,lost\n").stderr, "line 2: ");
}

#[test]
fn an_open_quote_swallows_no_row() {
    let table = "id,FEN,Note\na,@,\"unclosed\nb,@,x\nc,@,\"y\nand\nz\"\nd,@,\"last\n";
    let run = run(&["analyze", "--depth", "1", "--json"], table.replace('@', MATE_IN_ONE));
    let objects = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let names: Vec<_> = objects.map(|it| it.get("id").unwrap_or(&it["line"]).to_string()).collect();
    assert_eq!(names, ["2", "\"b\"", "\"c\"", "7"]);
    assert_has(&run.stderr, "line 2: a quote in this row is not closed");
    assert_eq!(run.code, 1);
}

#[test]
fn each_game_of_a_joined_file_keeps_its_letters() {
    let modern = "[Event \"Турнир\"]\n[Site \"Zürich\"]\n\n1. e4 {хороший ход} e5 *\n\n";
    for (older, read) in [(&b"Caf\xe9"[..], "[Event \"Café\"]"), (b"Ab\xd0", "[Event \"Ab")] {
        let file =
            [modern.as_bytes(), b"[Event \"", older, b"\"]\n\n1. d4 *\n\n", modern.as_bytes()];
        let run = run(&["annotate", "-", "--depth", "1"], file.concat());
        for part in ["Турнир", "Zürich", "хороший ход"] {
            assert_eq!(run.stdout.matches(part).count(), 2, "{run:?}");
        }
        assert_has(&run.stdout, read);
    }
}

#[test]
fn a_game_that_mentions_pdf_is_text() {
    assert_has(&run(&["annotate", "-", "--depth", "1"], "1. e4 {100%PDF} *").stdout, "100%PDF");
}

#[cfg(target_os = "linux")]
#[test]
fn a_path_need_not_be_utf_8() {
    use std::ffi::OsStr;
    use std::os::unix::ffi::OsStrExt;

    let folder = tempfile::tempdir().unwrap();
    let file = |name: &[u8]| folder.path().join(OsStr::from_bytes(name));
    fs::write(file(b"\xe9.epd"), MATE_IN_ONE).unwrap();
    fs::write(file(b"\xe9.pgn"), "1. e4").unwrap();
    fs::write(file(b"\xe9.bin"), [0; 16]).unwrap();
    for arguments in [
        &b"analyze|\xe9.epd|--depth|1|--option|BookFile=\xe9.bin"[..],
        b"annotate|\xe9.pgn|-o|\xe9.pgn|--html|\xe9.html|--depth|1",
        b"genfens 1 book \xe9.epd|quit",
        b"genfens|1|book|\xe9.epd",
    ] {
        let mut command = std::process::Command::new(crate::PROGRAM);
        command.args(arguments.split(|&byte| byte == b'|').map(OsStr::from_bytes));
        let output = command.current_dir(&folder).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_hostile_game_of_the_largest_size_needs_little_memory() {
    let folder = tempfile::tempdir().unwrap();
    let tag = format!("[{}{}x", "a".repeat(4_000_000), "\\\"]".repeat(1_000_000));
    for (game, fault) in [(")".repeat(8_000_000), "ends no variation"), (tag, "is not a tag")] {
        fs::write(folder.path().join("a"), game).unwrap();
        let script = "ulimit -v 700000 && exec \"$0\" annotate a -o b --threads 1";
        let mut command = std::process::Command::new("sh");
        let output = command.args(["-c", script, crate::PROGRAM]).current_dir(&folder).output();
        assert_has(&String::from_utf8_lossy(&output.unwrap().stderr), fault);
    }
}
