//! A game that is read can be written, and reads back with the same moves.
#![no_main]

use rocada::formats::pgn::{Game, Reader};

fn games(text: &[u8]) -> impl Iterator<Item = Game> {
    Reader::new(text).flatten().flat_map(|entry| entry.game)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for game in games(input) {
        let text = game.to_string();
        let replays: Vec<_> = games(text.as_bytes()).map(|copy| copy.replay()).collect();
        assert_eq!(replays, [game.replay()], "{text}");
    }
});
