//! `rocada drill`, with a script for the solver.

use std::fs;

use crate::{MATE_IN_ONE, Run, assert_has, run, run_in};

const FORK: &str = "[FEN \"r3k3/p5pp/8/3N4/8/8/P5PP/4K3 b - - 0 1\"]\n\n1... h6 *\n\n";

fn drill(name: &str, file: &str, arguments: &[&str], answers: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), file).unwrap();
    let arguments = [&["drill", name, "--nodes", "5000"], arguments].concat();
    let mut run = run_in(folder.path(), &arguments, answers.replace(' ', "\n"));
    run.stdout = run.stdout.split_whitespace().collect::<Vec<_>>().join(" ");
    run
}

/// The side that each puzzle asks a better move of.
fn sides(file: &str, arguments: &[&str]) -> Vec<String> {
    let run = drill("a.pgn", file, arguments, &"skip ".repeat(20));
    let tasks = run.stdout.split("Find a better move for ").skip(1);
    tasks.map(|rest| rest[..5].to_owned()).collect()
}

/// Black leaves the queen, and then White does.
fn game(white: &str, black: &str) -> String {
    format!(
        "[White \"{white}\"]\n[Black \"{black}\"]\n\n1. e4 e5 2. Nf3 Qh4 3. Nxh4 d5 4. Qg4 *\n\n"
    )
}

#[test]
fn a_wrong_try_is_explained_the_replies_are_played_and_a_failed_puzzle_comes_again() {
    let run = drill("a.pgn", FORK, &[], "a3 Nc7+ Nxa8 Kd7 Nc7+ Nxa8");
    assert_eq!(run.code, 0, "{run:?}");
    let mut rest = &run.stdout[..];
    for part in [
        "Puzzle 1 (game 1)",
        "1... h6 allowed a win of material. Find it for White.",
        "Not a3. It misses a fork of king and rook",
        "Nc7+ is right. Rocada replies 2... K",
        "Nxa8 is right.",
        "1... h6 was played. Find a better move for Black.",
        "Puzzle 1 (game 1) again",
        "You solved 1 of 2 at the first try.",
    ] {
        assert_has(rest, part);
        rest = rest.split_once(part).unwrap().1;
    }
    assert_eq!(rest, "");
}

#[test]
fn the_mistakes_are_those_of_the_player_whom_the_file_is_about() {
    assert_eq!(sides(&game("Ann", "Bob"), &[]), ["Black", "White"]);
    assert_eq!(sides(&game("Ann", "Bob"), &["--player", "bob"]), ["Black"]);
    assert_eq!(sides(&game("Player", "Rocada"), &[]), ["White"]);
    assert_eq!(sides(&(game("Ann", "Bob") + &game("Cid", "Ann")), &[]), ["White", "Black"]);
    let arguments = ["annotate", "-", "--nodes", "3000", "--player", "Bob"];
    let reviewed = run(&arguments, game("Ann", "Bob").replace("Qh4", "Qh4!?")).stdout;
    assert_eq!(sides(&reviewed, &[]), ["Black"]);
}

#[test]
fn positions_are_solved_by_their_best_move_or_without_one_by_the_search() {
    let file = format!("{MATE_IN_ONE} bm Rh8#; id \"one\";\nnonsense\n{MATE_IN_ONE}\n");
    let run = drill("a.epd", &file, &[], "hint solution Rh9 Rh8 skip");
    for part in [
        "Puzzle 1 (one)",
        "Move the rook on h1.",
        "solution Rh8#: It mates in 1.",
        "Line 2: ",
        "Puzzle 2 (line 3)",
        "Rh8# is right.",
        "You solved 1 of 2",
    ] {
        assert_has(&run.stdout, part);
    }
    assert_eq!(run.code, 1);
}

#[test]
fn a_file_without_a_puzzle_says_so() {
    let run = drill("a.pgn", &game("Ann", "Bob"), &["--player", "Cid"], "");
    assert_has(&run.stderr, "a.pgn has no puzzle for Cid");
    assert_eq!([run.code, crate::run(&["drill", "-"], "").code], [1, 2]);
}
