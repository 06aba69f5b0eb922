//! Thinks about a position for a second, and prints the best move.
//!
//! `cargo run --release --example best_move -- "FEN"`

use std::env;
use std::error::Error;
use std::time::Duration;

use rocada::chess::{Position, Variant};
use rocada::search::Limits;

fn main() -> Result<(), Box<dyn Error>> {
    let fen = env::args().nth(1).unwrap_or(Position::START_FEN.to_owned());
    let position = Position::from_fen(&fen, Variant::Standard)?;

    match rocada::best_move(&position, Limits::move_time(Duration::from_secs(1))) {
        Some(best) => println!("{}", position.san(best)),
        None => println!("The game is over."),
    }
    Ok(())
}
