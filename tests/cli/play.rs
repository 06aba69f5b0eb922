use std::fs;
use std::path::Path;

use rocada::chess::Position;
use rocada::formats::pgn::Reader;

use crate::{MATE_IN_ONE, Run, assert_has, run_in, utf_16};

const FILE_LETTERS: &str = "a  b  c  d  e  f  g  h";

fn play(arguments: &[&str], script: &str) -> Run {
    play_in(Path::new("."), arguments, script)
}

fn play_in(folder: &Path, arguments: &[&str], script: &str) -> Run {
    run_in(folder, &[&["play", "--depth", "3"], arguments].concat(), script)
}

#[test]
fn the_board_is_shown_only_when_it_changes() {
    let run = play(&[], "hint\nhelp\nmoves\n\nE2E4\nflip\nquit\nflip\n");
    assert_eq!(run.stdout.matches(FILE_LETTERS).count(), 2);
    assert_eq!(run.stdout.matches("h  g  f  e").count(), 1);
    assert_has(&run.stdout, "Rocada plays 1... ");
    assert!(run.code == 0 && run.stdout.is_ascii() && !run.stdout.contains('\x1b'));
}

#[test]
fn refusals_give_their_reason() {
    let run = play(&["--fen", "k3r3/8/8/8/8/8/4N3/4K3 w - -"], "Nc3\nhnit\nundo\nsave\n");
    for reason in ["the knight is pinned", "Did you mean hint?", "no move to undo", "Name a file"] {
        assert_has(&run.stdout, reason);
    }
    assert_eq!((run.code, &*run.stderr), (1, "rocada: 4 lines were refused\n"));
}

#[test]
fn undo_takes_back_a_move_each() {
    assert_has(&play(&[], "e4\nundo\nboard\n").stdout, Position::START_FEN);
    assert_has(&play(&["--black"], "undo\n").stdout, "no move to undo");
}

#[test]
fn a_finished_game_can_be_reopened() {
    let run = play(&["--fen", MATE_IN_ONE], "hint\nrh8\nwhy\nundo\nresign\nRh8\nundo\nRh8\n");
    assert_has(&run.stdout, "Try Rh8#.");
    assert_has(&run.stdout, "Rocada wins, 0-1.");
    assert_eq!(run.stdout.matches("White mates. You win, 1-0.").count(), 2);
    assert_eq!(run.stdout.matches("game is over").count(), 2);
}

#[test]
fn why_names_the_threat_and_the_material() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p2Q/2B1P3/8/PPPP1PPP/1NB1K1NR b Kkq - 3 3";
    let output = play(&["--black", "--fen", fen], "why\n").stdout;
    for part in ["You are winning", "Your best moves:", "4. Qxf7#", "You have more material"] {
        assert_has(&output, part);
    }
}

#[test]
fn a_saved_game_reloads_identically() {
    let folder = tempfile::tempdir().unwrap();
    let arguments = ["--black", "--chess960", "--level", "3"];
    let first = play_in(folder.path(), &arguments, "a6\nboard\nresign\nsave first game.pgn\n");
    let second = play_in(folder.path(), &[], "load \"first game.pgn\"\nboard\nsave second.pgn\n");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("first game.pgn"), read("second.pgn"));
    assert_has(&second.stdout, "You play Black against Rocada at level 3");
    assert_has(&second.stdout, "Rocada wins, 1-0");
    let fen = first.stdout.lines().find(|line| line.matches('/').count() == 7).unwrap();
    assert_has(&second.stdout, fen);
}

#[test]
fn files_and_the_game_survive_what_goes_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let old = folder.path().join("old.pgn");
    fs::write(&old, "1. e5").unwrap();
    let script = "load old.pgn\nsave missing/new.pgn\nsave old.pgn\nn\nboard\nsave old.pgn\n";
    let output = play_in(folder.path(), &["--fen", MATE_IN_ONE], script).stdout;
    for part in ["Cannot read old.pgn: cannot play 1. e5", "Cannot write missing", MATE_IN_ONE] {
        assert_has(&output, part);
    }
    assert_eq!(fs::read_to_string(&old).unwrap(), "1. e5");

    play_in(folder.path(), &["--fen", MATE_IN_ONE], "save old.pgn\nyes\n");
    assert_has(&fs::read_to_string(&old).unwrap(), MATE_IN_ONE);
}

#[test]
fn saving_over_games_says_how_many_and_can_append() {
    let folder = tempfile::tempdir().unwrap();
    let (file, games) = (folder.path().join("all.pgn"), "Club\n1. e4 e5 *\n1. d4 *\n1. Ke2");
    for old in [games.as_bytes(), &utf_16(games)] {
        fs::write(&file, old).unwrap();
        let output =
            play_in(folder.path(), &[], "load all.pgn\nsave all.pgn\na\nsave all.pgn\nn\n");
        assert_has(&output.stdout, "Replace all.pgn and lose its 3 games, or append? [y/a/N] a");
        assert_has(&output.stdout, "lose its 4 games");
        assert!(fs::read(&file).unwrap().starts_with(old));
        let last = Reader::new(fs::File::open(&file).unwrap()).last().unwrap().unwrap();
        assert_eq!(last.game.unwrap().main_line.plies.len(), 2);
    }
}

#[test]
fn moves_may_be_typed_in_another_language() {
    let run = play(&["--language", "de", "--fen", MATE_IN_ONE], "th8\n");
    assert_has(&run.stdout, "You win");
}

#[test]
fn the_opening_is_named_when_its_name_changes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), "1. Nf3 Nc6 2. e4 e5 3. Bb5 a6 *").unwrap();
    let run = play_in(folder.path(), &["--load", "a.pgn"], "flip\nboard\n");
    assert_eq!(run.stdout.matches("Opening: C70 Ruy Lopez").count(), 1, "{run:?}");
}
