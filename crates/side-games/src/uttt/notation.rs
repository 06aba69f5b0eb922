//! Positions and moves as text. Columns are `a` to `i`, and rows 1 to 9 from the bottom.

use std::fmt;
use std::str::FromStr;

use super::grid::FULL;
use super::{Move, Player, Position};
use crate::game::{Game, Notation};
use crate::input::{InputError, invalid, whole_number, without_counts};

impl FromStr for Position {
    type Err = InputError;

    /// Reads the rows from the top, the side to move, a number that is not used, and the last move
    /// or `0000`: `9/9/9/9/4x4/9/9/9/9 O 0 e5`.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = without_counts(text);
        let [rows, turn, unused, last] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(invalid!(
                "a position has four fields, as in '9/9/9/9/4x4/9/9/9/9 O 0 e5', not '{text}'"
            ));
        };
        let rows = rows.split('/').map(parse_row).collect::<Result<Vec<_>, _>>()?;
        if rows.len() != 9 {
            return Err(invalid!("a position has 9 rows, not {}", rows.len()));
        }
        let turn = match turn {
            "X" | "x" => Player::X,
            "O" | "o" => Player::O,
            _ => return Err(invalid!("the side to move is X or O, not '{turn}'")),
        };
        whole_number::<u32>("the third field", unused)?;
        let last = (last != "0000").then(|| parse_cell(last)).transpose()?;
        let position =
            Self::from_cells(&rows.concat(), turn, last.map_or(FULL, |last| 1 << last.cell))?;
        match last {
            Some(last) if position.owner(last).is_none() => {
                Err(invalid!("the last move is {last}, but that cell is empty"))
            }
            _ => Ok(position),
        }
    }
}

fn parse_row(text: &str) -> Result<Vec<Option<Player>>, InputError> {
    let mut cells = Vec::new();
    for symbol in text.chars() {
        match symbol {
            'x' | 'X' => cells.push(Some(Player::X)),
            'o' | 'O' => cells.push(Some(Player::O)),
            '1'..='9' => cells.extend((b'0'..symbol as u8).map(|_| None)),
            _ => return Err(invalid!("row '{text}' holds '{symbol}', not x, o or 1 to 9")),
        }
    }
    match cells.len() {
        9 => Ok(cells),
        count => Err(invalid!("row '{text}' has {count} cells, not 9")),
    }
}

fn parse_cell(text: &str) -> Result<Move, InputError> {
    match *text.to_ascii_lowercase().as_bytes() {
        [column @ b'a'..=b'i', row @ b'1'..=b'9'] => Ok(Move::at(b'9' - row, column - b'a')),
        _ => Err(invalid!("'{text}' is not a cell from a1 to i9")),
    }
}

impl Notation for Position {
    fn parse_move(&self, text: &str) -> Result<Move, InputError> {
        let wanted = parse_cell(text)?;
        match self.owner(wanted) {
            Some(_) => Err(invalid!("{wanted} is taken")),
            None if self.moves().contains(&wanted) => Ok(wanted),
            None => Err(invalid!("{wanted} is not in a small board that can be played now")),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column()), 9 - self.row())
    }
}

impl Position {
    /// A won board is filled with its winner's capital, and `*` marks the legal moves.
    fn symbol(&self, at: Move) -> char {
        let includes = |boards| boards & 1 << at.board != 0_u16;
        match self.owner(at) {
            _ if includes(self.won[Player::X as usize]) => 'X',
            _ if includes(self.won[Player::O as usize]) => 'O',
            Some(Player::X) => 'x',
            Some(Player::O) => 'o',
            None if includes(self.playable) => '*',
            None => '.',
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in 0..9 {
            if row == 3 || row == 6 {
                writeln!(f, "   ------+-------+------")?;
            }
            write!(f, "{} ", 9 - row)?;
            for column in 0..9 {
                let divider = if column == 3 || column == 6 { " |" } else { "" };
                write!(f, "{divider} {}", self.symbol(Move::at(row, column)))?;
            }
            writeln!(f)?;
        }
        write!(f, "   a b c   d e f   g h i\n{:?} to move", self.turn)
    }
}
