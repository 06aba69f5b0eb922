//! `play` beyond one plain game: strength, clocks, new games, the coach and the review.

use std::fs;
use std::path::Path;

use rocada::chess::Position;

use crate::{MATE_IN_ONE, Run, assert_has, run_in};

const BEFORE_QH4: &str = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2";

fn play(arguments: &[&str], script: &str) -> Run {
    play_in(Path::new("."), arguments, script)
}

fn play_in(folder: &Path, arguments: &[&str], script: &str) -> Run {
    run_in(folder, &[&["play", "--depth", "4"], arguments].concat(), script)
}

fn fens(run: &Run) -> Vec<&str> {
    run.stdout.lines().filter(|line| line.matches('/').count() == 7).collect()
}

#[test]
fn strength_is_set_as_a_level_or_a_rating() {
    let run = play(&["--elo", "1337"], "level\nlevel 20\nelo 777\nlevel 21\nelo strong\npgn\n");
    for part in [
        "against Rocada at 1337 Elo.",
        "1337 Elo, near level 8",
        "level 20 of 20, which is full strength",
        "A level is a whole number from 1 to 20",
        "A rating is a whole number from 90 to 2960",
        "[RocadaElo \"777\"]",
    ] {
        assert_has(&run.stdout, part);
    }
    assert_eq!(run.stderr, "rocada: 2 lines were refused\n");
}

#[test]
fn flags_that_cannot_be_obeyed_are_bad_usage() {
    for arguments in [
        &["--elo", "1500", "--level", "3"][..],
        &["--elo", "5000"],
        &["--clock", "0+3"],
        &["--black", "--side", "random"],
        &["--load", "game.pgn", "--fen", MATE_IN_ONE],
    ] {
        assert_eq!(play(arguments, "").code, 2, "{arguments:?}");
    }
    assert_has(&play(&["--load", "missing.pgn"], "").stderr, "cannot read missing.pgn");
}

#[test]
fn a_loaded_game_keeps_its_rating_and_its_clocks() {
    let folder = tempfile::tempdir().unwrap();
    play_in(folder.path(), &["--elo", "1234", "--clock", "5+120"], "e2 e4\nsave game.pgn\n");
    let saved = fs::read_to_string(folder.path().join("game.pgn")).unwrap();
    assert_has(&saved, "[TimeControl \"300+120\"]");
    assert_eq!(saved.matches("[%clk").count(), 2);

    let run = play_in(folder.path(), &["--load", "game.pgn"], "undo\nfen\n");
    assert_has(&run.stdout, "at 1234 Elo");
    assert!(["[You 7:00, ", "[You 6:"].iter().any(|clock| run.stdout.contains(clock)), "{run:?}");
    assert_has(&run.stdout, "[You 5:00, Rocada 5:00] 1. fen");
    let run = play_in(folder.path(), &["--load", "game.pgn", "--level", "2"], "");
    assert_has(&run.stdout, "at level 2 of 20");
}

#[test]
fn a_flag_loses_unless_the_other_side_cannot_mate() {
    let instant = ["--clock", "0.0000000001"];
    let run = play(&instant, "e4\npgn\n");
    assert_has(&run.stdout, "White ran out of time. Rocada wins, 0-1.");
    assert_has(&run.stdout, "[Termination \"time forfeit\"]");
    assert_has(&play(&[&instant[..], &["--black"]].concat(), "").stdout, "You win, 0-1.");
    let run = play(&[&instant[..], &["--fen", MATE_IN_ONE]].concat(), "Rh8\n");
    assert_has(&run.stdout, "White ran out of time. The game is drawn");
}

#[test]
fn redo_reverses_undo_until_another_move_is_made() {
    let run = play(&[], "e4\nfen\nundo\nfen\nredo\nfen\nundo\nd4\nredo\n");
    let [played, undone, redone] = fens(&run)[..] else { panic!("{run:?}") };
    assert_eq!((undone, redone), (Position::START_FEN, played));
    assert_eq!(run.stdout.matches("nothing to redo").count(), 1);
}

#[test]
fn a_script_starts_new_games_without_being_asked() {
    let run = play(&[], "e4\nnew\nfen\ne4\nresign\nrematch\nnew black\nnew green\nquit\n");
    assert_eq!(fens(&run), [Position::START_FEN]);
    assert_has(&run.stdout, "Type review to go through the game, or rematch");
    assert_eq!(run.stdout.matches("A new game. You play Black").count(), 2);
    assert_has(&run.stdout, "A side is white, black or random");
    assert!(!run.stdout.contains("Discard"));
}

#[test]
fn a_random_side_is_drawn_for_each_game() {
    let output = play(&["--side", "random", "--option", "Hash=1"], &"new\n".repeat(30)).stdout;
    assert!(output.contains("You play White") && output.contains("You play Black"));
}

#[test]
fn a_draw_is_declined_at_the_start_and_taken_when_lost() {
    assert_has(&play(&[], "e4\ndraw\n").stdout, "Rocada declines");
    let run = play(&["--fen", "7k/7p/8/8/8/8/8/KQ6 w"], "Ka2\ndraw\n");
    assert_has(&run.stdout, "The game is drawn, 1/2-1/2");
}

#[test]
fn the_coach_warns_of_a_blunder_only() {
    let arguments = ["--coach", "--black", "--fen", BEFORE_QH4];
    let run = play(&arguments, "Qh4\nundo\nNc6\n");
    assert_has(&run.stdout, "Careful: Qh4 is a blunder. It leaves the queen to be taken: 3. Nxh4.");
    assert_eq!((run.code, run.stdout.matches("Careful").count()), (0, 1));
    assert!(!play(&arguments[1..], "Qh4\n").stdout.contains("Careful"));
}

#[test]
fn the_review_names_the_blunder_and_leaves_the_game_alone() {
    let run = play(&["--black", "--fen", BEFORE_QH4], "review\nQh4\nfen\nreview\nfen\n");
    for part in ["no move to review", "2... Qh4: Blunder. It leaves the queen", "You: Accuracy"] {
        assert_has(&run.stdout, part);
    }
    assert_eq!(fens(&run)[0], fens(&run)[1]);
}

#[test]
fn a_hint_has_a_reason() {
    let run = play(&["--fen", "6k1/3r3p/8/8/4N3/8/6PP/6K1 w"], "hint\n");
    assert_has(&run.stdout, "Try Nf6+. It wins a rook with a fork");
}
