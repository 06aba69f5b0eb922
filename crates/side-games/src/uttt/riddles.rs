//! The protocol of theaigames and of its successor Riddles.io. They differ in their symbols:
//!
//! | | Players | Empty |
//! |---|---|---|
//! | theaigames | `1`, `2` | `0` |
//! | Riddles.io | `0`, `1` | `.` |

use std::io::{self, Write};
use std::time::Duration;

use super::grid::{FULL, Grid};
use super::{Move, Player, Position};
use crate::game::Record;
use crate::input::{self, InputError, invalid, whole_number};
use crate::search::{Budget, Limits, Searcher, Settings};

/// How many more moves the time bank is spread over.
const MOVES_LEFT: u32 = 12;

/// Talks to a referee on standard input and output. `limits` apply on top of its clock.
pub fn serve(settings: Settings, limits: Limits) -> io::Result<()> {
    let mut bot = Bot {
        searcher: Searcher::new(settings),
        limits,
        dialect: Dialect::TheAiGames,
        id: None,
        time_per_move: Duration::ZERO,
        cells: vec![None; 81],
        targets: FULL,
    };
    for line in input::lines() {
        match bot.obey(&line?) {
            Ok(Some(best)) => {
                writeln!(io::stdout(), "place_move {} {}", best.column(), best.row())?
            }
            Ok(None) => {}
            // The referee would take anything on standard output for a move.
            Err(error) => writeln!(io::stderr(), "error: {error}")?,
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
enum Dialect {
    TheAiGames,
    Riddles,
}

impl Dialect {
    /// The dialect of a list, if it has a symbol that only one of them uses.
    fn revealed_by(values: &[&str]) -> Option<Self> {
        values.iter().find_map(|&value| match value {
            "." | "player0" => Some(Self::Riddles),
            "2" | "player2" => Some(Self::TheAiGames),
            _ => None,
        })
    }

    fn owner(self, symbol: &str) -> Result<Option<Player>, InputError> {
        let [empty, first, second] = match self {
            Self::TheAiGames => ["0", "1", "2"],
            Self::Riddles => [".", "0", "1"],
        };
        match symbol {
            _ if symbol == empty => Ok(None),
            _ if symbol == first => Ok(Some(Player::X)),
            _ if symbol == second => Ok(Some(Player::O)),
            _ => Err(invalid!("a cell is '{empty}', '{first}' or '{second}', not '{symbol}'")),
        }
    }
}

struct Bot {
    searcher: Searcher,
    limits: Limits,
    dialect: Dialect,
    /// Kept as text: whom `1` stands for depends on the dialect, which may show only later.
    id: Option<String>,
    time_per_move: Duration,
    cells: Vec<Option<Player>>,
    targets: Grid,
}

impl Bot {
    /// Returns the move to play if the line asks for one. A refused line changes nothing.
    fn obey(&mut self, line: &str) -> Result<Option<Move>, InputError> {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["settings", "player_names" | "your_bot", names] => {
                self.dialect = self.dialect_of(&names.split(',').collect::<Vec<_>>());
            }
            ["settings", "your_botid", id @ ("0" | "1" | "2")] => self.id = Some(id.to_owned()),
            ["settings", "your_botid", id] => {
                return Err(invalid!("your_botid is 0, 1 or 2, not '{id}'"));
            }
            ["settings", "time_per_move", time] => self.time_per_move = milliseconds(time)?,
            // Every `action` repeats what is in the bank.
            ["settings", "timebank", time] => _ = milliseconds(time)?,
            ["update", "game", "field", list] => self.read_field(list)?,
            ["update", "game", "macroboard", list] => self.read_macroboard(list)?,
            ["action", "move", bank] => return self.choose(milliseconds(bank)?).map(Some),
            ["settings", _, _] | ["update", _, _, _] => {}
            _ => return Err(invalid!("'{line}' is not a settings, update or action line")),
        }
        Ok(None)
    }

    fn dialect_of(&self, values: &[&str]) -> Dialect {
        Dialect::revealed_by(values).unwrap_or(self.dialect)
    }

    fn read_field(&mut self, list: &str) -> Result<(), InputError> {
        let values = split_list("field", list, 81)?;
        let dialect = self.dialect_of(&values);
        self.cells = values.iter().map(|value| dialect.owner(value)).collect::<Result<_, _>>()?;
        self.dialect = dialect;
        Ok(())
    }

    /// Takes only the playable boards from the list. The field shows which are won, and unlike the
    /// list it also shows which are drawn.
    fn read_macroboard(&mut self, list: &str) -> Result<(), InputError> {
        let mut targets = 0;
        for (board, value) in split_list("macroboard", list, 9)?.into_iter().enumerate() {
            match value {
                "-1" => targets |= 1 << board,
                "." | "0" | "1" | "2" => {}
                _ => return Err(invalid!("'{value}' is not a value for the macroboard")),
            }
        }
        self.targets = targets;
        Ok(())
    }

    fn turn(&self) -> Player {
        let named = self.id.as_deref().and_then(|id| self.dialect.owner(id).ok().flatten());
        let marks = self.cells.iter().flatten().count();
        named.unwrap_or(if marks.is_multiple_of(2) { Player::X } else { Player::O })
    }

    fn choose(&self, bank: Duration) -> Result<Move, InputError> {
        let position = Position::from_cells(&self.cells, self.turn(), self.targets)?;
        let budget = if bank <= self.time_per_move {
            // The bank is refilled after the move, so there is nothing to save up.
            Budget::per_move(bank)
        } else {
            Budget::from_clock(bank, self.time_per_move, MOVES_LEFT)
        };
        let report = self.searcher.choose(&Record::new(position), self.limits.within(budget));
        report.map(|report| report.best).ok_or_else(|| invalid!("there is no legal move"))
    }
}

fn split_list<'a>(name: &str, list: &'a str, length: usize) -> Result<Vec<&'a str>, InputError> {
    let values: Vec<_> = list.split(',').collect();
    if values.len() != length {
        return Err(invalid!("the {name} has {length} values, not {}", values.len()));
    }
    Ok(values)
}

/// An overdrawn bank counts as empty.
fn milliseconds(text: &str) -> Result<Duration, InputError> {
    let time: i64 = whole_number("a time in milliseconds", text)?;
    Ok(Duration::from_millis(time.max(0).unsigned_abs()))
}
