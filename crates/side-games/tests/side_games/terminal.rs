//! The `play` command, and mistakes on the command line.

use crate::program::{DRAUGHTS, UTTT, run};

fn play(program: &str, arguments: &[&str], input: &str) -> String {
    run(program, &[&["play", "--depth", "2"], arguments].concat(), input).lines.join("\n")
}

#[test]
fn mistakes_are_explained_and_the_game_goes_on() {
    for (program, input) in [(DRAUGHTS, "undo\nwhat\n31-22\n32-28\n"), (UTTT, "undo\nz0\n55\nE5\n")]
    {
        let text = play(program, &[], input);
        assert_eq!(text.matches("error: ").count(), 3, "{text}");
        assert_eq!(text.matches("Rocada plays").count(), 1, "{text}");
    }
}

#[test]
fn undo_takes_back_both_moves() {
    let text = play(UTTT, &[], "e5\ne5\nundo\ne5\n");
    assert_eq!(text.matches("e5 is taken").count(), 1);
    assert_eq!(text.matches("Rocada plays").count(), 2);
}

#[test]
fn the_result_is_announced() {
    assert!(play(DRAUGHTS, &["--fen", "W:W28:B23"], "28x19\n").ends_with("You win."));
    assert!(play(DRAUGHTS, &["--fen", "W:W28:B23", "--second"], "").ends_with("Rocada wins."));
    let closed = "xxxoooxxx/9/9/xxxoooooo/9/9/oooxxxxxx/9/9 X 0 0000";
    assert!(play(UTTT, &["--fen", closed], "").ends_with("drawn."));
    assert!(play(UTTT, &["--fen", closed, "--codingame"], "").ends_with("You win."));
}

#[test]
fn a_bad_argument_is_a_usage_error() {
    for (program, arguments, fault) in [
        (DRAUGHTS, &["perft", "1", "--fen", "W:W51:B1"][..], "1 to 50"),
        (UTTT, &["play", "--fen", "9/9 X 0 0000"], "9 rows"),
        (UTTT, &["--threads", "0"], "--threads"),
        (DRAUGHTS, &["--move-time", "nan"], "seconds"),
    ] {
        let failed = assert_cmd::Command::new(program).args(arguments).assert().code(2);
        assert!(String::from_utf8_lossy(&failed.get_output().stderr).contains(fault));
    }
}
