//! CodinGame's protocol. A turn is the opponent's move, a count, and that many legal moves.

use std::io::{self, Write};
use std::time::Duration;

use super::plain::Plain;
use super::{Move, Position, TieBreak};
use crate::game::{Game, Record};
use crate::input::{self, InputError, invalid};
use crate::search::{Budget, Limits, Searcher, Settings};

/// The referee allows 1000 ms, but the start of the process counts against that.
const FIRST_TURN: Duration = Duration::from_millis(750);
const LATER_TURN: Duration = Duration::from_millis(100);

/// Talks to the referee on standard input and output. `limits` apply on top of its clock.
pub fn serve(settings: Settings, limits: Limits) -> io::Result<()> {
    let mut bot = Bot { searcher: Searcher::new(settings), limits, played: Vec::new() };
    let mut turn = Turn::default();
    for line in input::lines() {
        if let Err(error) = turn.read(&line?) {
            writeln!(io::stderr(), "error: {error}")?;
        }
        if turn.lines_left == Some(0) {
            bot.answer(std::mem::take(&mut turn))?;
        }
    }
    Ok(())
}

/// A turn as far as it has been read. Lines are told apart by their shape, so that a bad one does
/// not put the turns after it out of step.
#[derive(Default)]
struct Turn {
    opponent: Option<Move>,
    /// Set once the count has come.
    lines_left: Option<u8>,
    offered: Vec<Move>,
}

impl Turn {
    fn read(&mut self, line: &str) -> Result<(), InputError> {
        let in_list = self.lines_left.is_some();
        self.lines_left = self.lines_left.map(|left| left.saturating_sub(1));
        let numbers: Result<Vec<i8>, _> = line.split_whitespace().map(str::parse).collect();
        match *numbers.unwrap_or_default() {
            [row @ 0..9, column @ 0..9] => {
                let cell = Move::at(row.unsigned_abs(), column.unsigned_abs());
                if in_list { self.offered.push(cell) } else { self.opponent = Some(cell) }
            }
            [-1, -1] if !in_list => self.opponent = None,
            [count @ 0..=81] if !in_list => self.lines_left = Some(count.unsigned_abs()),
            _ if in_list => return Err(invalid!("'{line}' is not a row and a column from 0 to 8")),
            _ => return Err(invalid!("'{line}' is neither a row and a column nor a move count")),
        }
        Ok(())
    }
}

struct Bot {
    searcher: Searcher,
    limits: Limits,
    played: Vec<Move>,
}

impl Bot {
    fn answer(&mut self, turn: Turn) -> io::Result<()> {
        let Some(&fallback) = turn.offered.first() else {
            return writeln!(io::stderr(), "error: there is no legal move");
        };
        self.played.extend(turn.opponent);
        let best = self.choose(&turn.offered).filter(|best| turn.offered.contains(best));
        if best.is_none() {
            writeln!(io::stderr(), "error: the moves on offer do not fit the game so far")?;
        }
        let best = best.unwrap_or(fallback);
        self.played.push(best);
        writeln!(io::stdout(), "{} {}", best.row(), best.column())
    }

    fn choose(&self, offered: &[Move]) -> Option<Move> {
        let time = if self.played.len() < 2 { FIRST_TURN } else { LATER_TURN };
        let limits = self.limits.within(Budget::per_move(time));
        // Only the moves on offer show that this is the lowest league.
        let plain = self.replay(Plain::default()).filter(|record| {
            let legal = record.position().moves();
            legal.len() == offered.len() && legal.iter().all(|cell| offered.contains(cell))
        });
        let report = match plain {
            Some(record) => self.searcher.choose(&record, limits),
            None => {
                let start = Position::default().with_tie_break(TieBreak::MostBoards);
                self.searcher.choose(&self.replay(start)?, limits)
            }
        };
        report.map(|report| report.best)
    }

    /// The game so far, if its moves are legal from `start`.
    fn replay<G: Game<Move = Move>>(&self, start: G) -> Option<Record<G>> {
        let mut record = Record::new(start);
        for &cell in &self.played {
            if !record.position().moves().contains(&cell) {
                return None;
            }
            record.play(cell);
        }
        Some(record)
    }
}
