//! A FEN on the first line, and then moves in any notation.
#![no_main]

use rocada::chess::{GameInstance, Move, Position, Variant};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (fen, moves) = input.split_once('\n').unwrap_or(("", input));
    let start = Position::from_fen(fen, Variant::Chess960).unwrap_or_else(|_| Position::start());
    let mut game = GameInstance::new(start, Variant::Chess960);
    for text in moves.lines() {
        let before = *game.position();
        match game.play_text(text) {
            Ok(mv) => assert!(before.legal_moves().contains(&mv) || mv == Move::NULL),
            Err(_) => assert_eq!(*game.position(), before),
        }
    }
    rocada_fuzz::check_notation(game.position());
});
