//! Reads a FEN from each line of standard input, and prints its best move after 50,000 nodes.
//!
//! `cargo run --release --example many_positions < positions.fen`

use std::error::Error;
use std::io;

use rocada::chess::{GameInstance, Position, Variant};
use rocada::engine::{Engine, Task};
use rocada::search::Limits;

fn main() -> Result<(), Box<dyn Error>> {
    // One engine serves them all, since making one takes as long as a small search.
    let mut engine = Engine::new();
    for fen in io::stdin().lines() {
        let position = Position::from_fen(&fen?, Variant::Standard)?;
        engine.new_game(GameInstance::new(position, Variant::Standard));
        match engine.search(Task::analyse(Limits::nodes(50_000))).best_move {
            Some(best) => println!("{}", position.san(best)),
            None => println!("The game is over."),
        }
    }
    Ok(())
}
