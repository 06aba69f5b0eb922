//! Copies PGN from standard input to standard output, adding each game's length as a tag.
//!
//! `cargo run --example pgn < games.pgn`

use std::error::Error;
use std::io;

use rocada::formats::pgn::Reader;

fn main() -> Result<(), Box<dyn Error>> {
    for entry in Reader::new(io::stdin()) {
        let entry = entry?;
        match entry.game {
            Ok(mut game) => {
                game.set_tag("PlyCount", &game.main_line.plies.len().to_string());
                println!("{game}");
            }
            // A faulty game does not disturb those after it.
            Err(error) => {
                eprintln!("game {} (line {}): {error}", entry.number, entry.line_number);
                println!("{}\n", entry.text);
            }
        }
    }
    Ok(())
}
