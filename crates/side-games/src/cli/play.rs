//! The `play` command: a game in the terminal.

use std::io::{self, Write};

use clap::Args;

use super::SearchOptions;
use crate::game::{Notation, Outcome, Record};
use crate::input;
use crate::search::{Limits, Searcher};

const HELP: &str = "Type a move, or: moves (list them), undo, help, quit.";

#[derive(Args)]
pub struct Play<G: Notation> {
    /// Start from this position
    #[arg(long, value_name = "POSITION", value_parser = G::from_str)]
    fen: Option<G>,

    /// Let the engine move first
    #[arg(long)]
    second: bool,
}

impl<G: Notation> Play<G> {
    /// The position that was asked for.
    pub fn start(&self) -> G {
        self.fen.unwrap_or_default()
    }

    pub fn run(&self, start: G, options: &SearchOptions) -> io::Result<()> {
        let mut out = io::stdout();
        let mut game = Session {
            searcher: Searcher::new(options.settings()),
            limits: options.limits_or_default(),
            record: Record::new(start),
            earlier_turns: Vec::new(),
        };
        writeln!(out, "{HELP}")?;
        let mut goes_on = if self.second { game.engine_turn()? } else { game.show(Mover::Human)? };
        let mut lines = input::lines();
        while goes_on {
            write!(out, "> ")?;
            out.flush()?;
            let Some(line) = lines.next().transpose()? else { return writeln!(out) };
            goes_on = game.obey(&line)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Mover {
    Human,
    Engine,
}

/// Each method returns whether the game goes on.
struct Session<G> {
    searcher: Searcher,
    limits: Limits,
    record: Record<G>,
    /// The game as it stood before each of the human's moves.
    earlier_turns: Vec<Record<G>>,
}

impl<G: Notation> Session<G> {
    fn obey(&mut self, line: &str) -> io::Result<bool> {
        let mut out = io::stdout();
        match line.to_ascii_lowercase().as_str() {
            "quit" | "exit" => return Ok(false),
            "help" | "?" => writeln!(out, "{HELP}")?,
            "moves" => {
                let moves = self.record.position().moves();
                let names: Vec<_> = moves.iter().map(ToString::to_string).collect();
                writeln!(out, "{}", names.join(" "))?;
            }
            "undo" => match self.earlier_turns.pop() {
                Some(record) => {
                    self.record = record;
                    return self.show(Mover::Human);
                }
                None => writeln!(out, "error: there is no move to take back")?,
            },
            _ => match self.record.position().parse_move(line) {
                Ok(chosen) => {
                    self.earlier_turns.push(self.record.clone());
                    self.record.play(chosen);
                    return self.engine_turn();
                }
                Err(error) => writeln!(out, "error: {error}")?,
            },
        }
        Ok(true)
    }

    fn engine_turn(&mut self) -> io::Result<bool> {
        if self.record.outcome().is_none()
            && let Some(report) = self.searcher.choose(&self.record, self.limits)
        {
            writeln!(io::stdout(), "Rocada plays {} (depth {})", report.best, report.depth)?;
            self.record.play(report.best);
            return self.show(Mover::Human);
        }
        self.show(Mover::Engine)
    }

    /// Draws the board, with the result if there is one.
    fn show(&self, mover: Mover) -> io::Result<bool> {
        writeln!(io::stdout(), "\n{}", self.record.position())?;
        let result = match (self.record.outcome(), mover) {
            (None, _) => return Ok(true),
            (Some(Outcome::Draw), _) => "The game is drawn.",
            (Some(Outcome::Win), Mover::Human) | (Some(Outcome::Loss), Mover::Engine) => "You win.",
            (Some(_), _) => "Rocada wins.",
        };
        writeln!(io::stdout(), "{result}")?;
        Ok(false)
    }
}
