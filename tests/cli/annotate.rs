use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use crate::{PROGRAM, Run, assert_has, run, run_in, utf_16};

const GAME: &str = r#"[White "Zoé <script>"]
[Black "B & B"]

1. e4 {my </i> idea} e5 $10 (1... c5 {sharp}) 2. Qh5!? Nc6 3. Bc4 Nf6 4. Qxf7# 1-0
"#;

fn annotate(input: impl AsRef<[u8]>) -> Run {
    run(&["annotate", "-", "--depth", "4"], input)
}

pub fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_blunder_gets_its_mark_and_the_users_notes_stay() {
    let pgn = in_one_line(&annotate(GAME).stdout);
    assert_has(&pgn, "3... Nf6?? { [%eval #1] Blunder. ");
    assert_has(&pgn, " was best. } (3... ");
    assert_has(&pgn, "4. Qxf7# 1-0");
    for kept in [
        r#"[White "Zoé <script>"]"#,
        "{ my </i> idea [%eval ",
        "e5 $10",
        "(1... c5 { sharp })",
        "Qh5!?",
    ] {
        assert_has(&pgn, kept);
    }
    assert_eq!(pgn.matches("[%eval ").count(), 6);
    let accuracy = |side| {
        pgn.split(&format!("[{side}Accuracy \"")).nth(1)?.split('"').next()?.parse::<f64>().ok()
    };
    assert!(accuracy("White").unwrap() > accuracy("Black").unwrap());
}

#[test]
fn a_sacrifice_found_late_in_a_game_counts_in_the_scores_before_it() {
    let game = "[FEN \"4kb1r/p2r1ppp/4qn2/1B2p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 2 15\"]\n\n\
                15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#";
    let pgn = in_one_line(&run(&["annotate", "-", "--depth", "3"], game).stdout);
    assert_has(&pgn, "{ [%eval #2]");
    assert!(!pgn.contains("Bxd7+?"), "{pgn}");
}

#[test]
fn scores_are_for_white() {
    assert_has(&annotate("1. f3 e5 2. g4").stdout, "[%eval #-1]");
}

#[test]
fn annotating_again_changes_nothing() {
    let once = annotate(GAME).stdout;
    assert_eq!(annotate(&once).stdout, once);
}

#[test]
fn the_encoding_makes_no_difference() {
    let clean = annotate(GAME).stdout;
    let latin_1: Vec<u8> = GAME.chars().map(|character| u8::try_from(character).unwrap()).collect();
    assert_eq!(annotate(latin_1).stdout, clean);
    assert_eq!(annotate(utf_16(GAME)).stdout, clean);
}

#[test]
fn a_faulty_game_is_passed_through() {
    let faulty = "[Event \"bad\"]\n\n1.e4  e5 3.Ke2 {kept} *\n";
    let run = annotate(format!("{GAME}\n{faulty}\n{GAME}"));
    let good = annotate(GAME).stdout;
    assert_eq!((run.code, run.stdout), (1, format!("{good}{faulty}\n{good}")));
    assert_has(&run.stderr, "game 2 (line 6): line 8 has move 3. Ke2 where 2. is due");
}

#[test]
fn the_file_can_be_its_own_output_and_the_page_keeps_names_as_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), GAME).unwrap();
    let arguments = ["annotate", "a.pgn", "-o", "a.pgn", "--html", "a.html", "--depth", "4"];
    let run = run_in(folder.path(), &arguments, "");
    assert_eq!((run.code, &*run.stdout), (0, ""));
    assert_eq!(fs::read_to_string(folder.path().join("a.pgn")).unwrap(), annotate(GAME).stdout);

    let page = fs::read_to_string(folder.path().join("a.html")).unwrap();
    assert_has(&page, r#""White":"Zoé \u003cscript>""#);
    assert_has(&page, r"my \u003c/i> idea");
    assert_eq!(page.matches("<script").count(), 2, "one game and the board");
}

#[test]
fn a_failed_or_killed_run_leaves_the_output_file_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), GAME).unwrap();
    let arguments = ["annotate", "-", "-o", "a.pgn", "--depth", "1"];

    let run = run_in(folder.path(), &arguments, format!("e4 * {}", "x".repeat(9 << 20)));
    assert_eq!(run.code, 1);
    assert_has(&run.stderr, "larger than 8 MiB");

    let mut command = Command::new(PROGRAM);
    let mut child =
        command.current_dir(&folder).args(arguments).stdin(Stdio::piped()).spawn().unwrap();
    // More than a pipe and the queue of games hold, so that results have been written by now.
    let games = format!("e4 {{{}}} *\n", "x".repeat(4000)).repeat(100);
    child.stdin.as_ref().unwrap().write_all(games.as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();

    assert_eq!(fs::read_to_string(folder.path().join("a.pgn")).unwrap(), GAME);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (file, link) = (folder.path().join("a.pgn"), folder.path().join("link.pgn"));
    fs::write(&file, GAME).unwrap();
    fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
    symlink(&file, &link).unwrap();
    run_in(folder.path(), &["annotate", "link.pgn", "-o", "link.pgn", "--depth", "1"], "");
    assert!(link.is_symlink());
    assert_has(&fs::read_to_string(&file).unwrap(), "[%eval ");
    assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn comments_in_a_row_become_one_after_the_glyphs() {
    let pgn = in_one_line(&annotate("1. e4 {a} $14 ; b\n (1. d4 {c} {d}) e5").stdout);
    assert_has(&pgn, "1. e4 $14 { a b [%eval ");
    assert_has(&pgn, "(1. d4 { c d })");
    assert!(!pgn.contains("} {"), "{pgn}");
}

#[test]
fn a_score_that_is_broken_across_lines_gets_no_second() {
    assert_eq!(annotate("1. e4 {[%eval\n0.3]}").stdout.matches("[%eval").count(), 1);
}

#[test]
fn a_game_is_reviewed_up_to_its_illegal_move() {
    let pgn = include_str!("cases/false-last-move.pgn");
    let once = annotate(pgn);
    assert_eq!((once.code, once.stdout.matches("[%eval ").count()), (1, 3));
    assert!(in_one_line(&once.stdout).ends_with(" Ke5 1/2-1/2"), "{once:?}");
    assert_has(&once.stderr, "game 1 (line 1): cannot play 51... Ke5: ");
    assert_has(&once.stderr, "the moves before it are reviewed");
    assert_eq!(annotate(&once.stdout).stdout, once.stdout);

    let json = run(&["annotate", "-", "--depth", "1", "--json"], pgn);
    let game: serde_json::Value = serde_json::from_str(&json.stdout).unwrap();
    assert_eq!((json.code, game["moves"].as_array().unwrap().len()), (1, 3));
    assert_eq!([&game["rest"], &game["result"]], ["Ke5 1/2-1/2", "1/2-1/2"]);
    assert_has(game["error"].as_str().unwrap(), "cannot play 51... Ke5");
}

#[test]
fn a_reviewed_game_that_was_made_illegal_keeps_its_ledger() {
    let broken = annotate("1. e4 e5 2. Nf3 Nc6 3. Bb5").stdout.replacen("2. Nf3", "2. Nf4", 1);
    let run = annotate(format!("{broken}{GAME}"));
    assert!(run.code == 1 && run.stdout.starts_with(&broken), "{run:?}");
}

#[test]
fn forfeits_count_as_results_and_are_written_back() {
    let named =
        include_str!("cases/double-forfeit.pgn").replace("[Result", "[White \"A\"]\n[Result");
    let run = run(&["annotate", "-", "--depth", "1", "--player", "A"], named);
    let pgn = in_one_line(&run.stdout);
    assert_eq!((run.code, pgn.matches("[%eval ").count()), (0, 6));
    assert_eq!(pgn.matches(" 0-0 [White").count(), 2);
    assert!(pgn.ends_with("] +/-"), "{pgn}");
    assert_has(&run.stderr, "3 games, 1 won, 0 drawn, 2 lost.");
}

#[test]
fn lines_stay_under_80_characters_and_wrapped_notes_are_still_ours() {
    let game = format!(
        "1. e4 {{{}}} e5 2. Nf3 Qh4 3. a3 a6 4. b3 b6 5. c3 c6",
        "A long story. ".repeat(30)
    );
    let once = annotate(&game).stdout;
    assert!(once.lines().all(|line| line.chars().count() < 80), "{once}");
    assert_has(&once, "[RocadaNotes3 ");
    assert_eq!(annotate(&once).stdout, once);
    let shallow = run(&["annotate", "-", "--depth", "1"], &game).stdout;
    assert_ne!(shallow, once);
    assert_eq!(in_one_line(&annotate(shallow).stdout), in_one_line(&once));
}
