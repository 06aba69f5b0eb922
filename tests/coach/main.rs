//! The library's coach, on real searches.

mod figures;
mod practice;
mod reasons;
mod stored;

use rocada::engine::Engine;
use rocada::formats::pgn::{Game, Reader};
use rocada::review::Review;
use rocada::search::Limits;

/// White is lost already, and then leaves the queen.
const LOST_QUEEN: &str = "1. d4 d5 2. Bf4 Nc6 3. e3 e6 4. Bb5 Bb4+ 5. c3 Be7 6. Qh5 Nf6 7. Qg5 h6 \
                          8. Qxg7 Rg8 9. Qxh6 Bf8 10. Qh3 e5 11. Bxe5";

fn limits() -> Limits {
    Limits::nodes(10_000)
}

fn game(pgn: &str) -> Game {
    Reader::new(pgn.as_bytes()).next().unwrap().unwrap().game.unwrap()
}

fn from(fen: &str, moves: &str) -> String {
    format!("[FEN \"{fen}\"]\n\n{moves} *")
}

fn reviewed(pgn: &str) -> (Game, Review) {
    let game = game(pgn);
    let review = Review::new(&mut Engine::new(), game.replay(), limits(), || {});
    (game, review)
}
