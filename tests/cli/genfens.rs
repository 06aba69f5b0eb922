use std::collections::HashSet;

use rocada::chess::{Position, Variant};

use crate::{assert_has, run};

/// Runs `command` in the form that OpenBench uses.
fn openings(command: &str, book: &str) -> Vec<Position> {
    let run = run(&[command, "quit"], book);
    assert_eq!(run.code, 0, "{run:?}");
    let read = |line: &str| {
        let fen = line.strip_prefix("info string genfens ").unwrap();
        assert_eq!(fen.split(' ').count(), 6, "{fen}");
        Position::from_fen(fen, Variant::Chess960).unwrap()
    };
    run.stdout.lines().map(read).collect()
}

#[test]
fn the_seed_decides_the_openings() {
    let first = openings("genfens 5 seed 18446744073709551615 book None", "");
    assert_eq!(first.iter().map(Position::key).collect::<HashSet<_>>().len(), 5);
    assert!(first.iter().all(|opening| opening.has_moves() && opening.fullmove_number() == 5));
    assert_eq!(openings("genfens 5 seed 18446744073709551615 book None", ""), first);
    assert_ne!(openings("genfens 5 seed 1 book None", ""), first);
}

#[test]
fn openings_continue_the_playable_positions_of_a_book() {
    let book = "7k/5Q2/6K1/8/8/8/8/8 b - -\n4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 30\n";
    let openings = openings("genfens 3 seed 1 book - plies 4", book);
    assert_eq!(openings.iter().map(Position::fullmove_number).collect::<Vec<_>>(), [32; 3]);
}

#[test]
fn a_book_of_games_gives_their_last_positions() {
    let book = "[Event \"?\"]\n\n1. e4 e5 2. Nf3 {book} 1/2-1/2\n\n[Event \"?\"]\n\n1. f3 e5 2. g4 Qh4# 0-1\n";
    let fens: Vec<_> =
        openings("genfens 2 seed 1 book - plies 0", book).iter().map(Position::to_fen).collect();
    assert_eq!(fens, ["rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"; 2]);
}

#[test]
fn chess960_openings_come_on_request() {
    let openings = openings("genfens 3 seed 1 book None variant chess960 plies 1", "");
    assert!(openings.iter().any(|opening| opening.variant() == Variant::Chess960));
}

#[test]
fn bad_words_and_books_are_refused() {
    for (command, book, code, message) in [
        ("genfens 1 seed x", "", 2, "seed x"),
        ("genfens 1 seed 1 colour", "", 2, "colour: expected"),
        ("genfens 1 book absent.epd", "", 1, "cannot read absent.epd"),
        ("genfens 1 book -", "", 1, "no position"),
        ("genfens 1 book -", "1. e4 e4 *", 1, "game 1"),
        ("genfens 1 book -", "\njunk\n", 1, "line 2"),
    ] {
        let run = run(&[command, "quit"], book);
        assert_eq!((run.code, &run.stdout[..]), (code, ""), "{command}");
        assert_has(&run.stderr, message);
    }
}

#[test]
fn a_large_book_is_sampled_without_parsing_all_of_it() {
    let lines = "4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - 0 30\n".repeat(50_000);
    assert_eq!(openings("genfens 2 seed 1 book -", &format!("{lines}junk\n")).len(), 2);
}
