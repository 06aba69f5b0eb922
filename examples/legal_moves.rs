//! Lists the legal moves of a position, each with the FEN that follows it.
//!
//! `cargo run --example legal_moves -- "FEN"`

use std::env;
use std::error::Error;

use rocada::chess::{Position, Variant};

fn main() -> Result<(), Box<dyn Error>> {
    let fen = env::args().nth(1).unwrap_or(Position::START_FEN.to_owned());
    let position = Position::from_fen(&fen, Variant::Standard)?;

    println!("{}", position.diagram());
    for mv in position.legal_moves() {
        println!("{:<7} {}", position.san(mv), position.play(mv).to_fen());
    }
    Ok(())
}
