//! Positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::board::{Bitboard, Side, bit_of, square_of};
use super::{Move, Position};
use crate::game::{Game, Notation, bits};
use crate::input::{InputError, invalid, without_counts};

impl FromStr for Position {
    type Err = InputError;

    /// Reads a PDN FEN such as `W:W31-50:BK1,2`, bare or in its tag, or Hub's 51 letters.
    fn from_str(text: &str) -> Result<Self, InputError> {
        let text = without_counts(text);
        let tagged = text.strip_prefix("[FEN").and_then(|rest| rest.strip_suffix(']'));
        let text = tagged.unwrap_or(text).trim().trim_matches('"');
        let is_hub = text.len() > 1 && text.chars().all(char::is_alphabetic);
        if is_hub { Self::from_hub(text) } else { Self::from_fen(text) }
    }
}

impl Position {
    fn from_fen(text: &str) -> Result<Self, InputError> {
        let compact = text.split_whitespace().collect::<Vec<_>>().join(" ").to_ascii_uppercase();
        let fields: Vec<_> = compact.trim_end_matches('.').split(':').map(str::trim).collect();
        let [turn, first, second] = fields[..] else {
            return Err(invalid!("a FEN has three fields, as in W:W31-50:B1-20, not '{text}'"));
        };
        let mut position = Self::empty_board(parse_side(turn)?);
        let (first, second) = (split_side(first)?, split_side(second)?);
        if first.0 == second.0 {
            return Err(invalid!("the FEN lists {:?} twice", first.0));
        }
        for (side, list) in [first, second] {
            for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
                let range = item.strip_prefix('K').unwrap_or(item);
                let (low, high) = range.split_once('-').unwrap_or((range, range));
                let squares = parse_square(low)?..=parse_square(high)?;
                if squares.is_empty() {
                    return Err(invalid!("the range {range} runs backwards"));
                }
                for square in squares {
                    position.put(square, side, item.starts_with('K'))?;
                }
            }
        }
        Ok(position)
    }

    pub(super) fn from_hub(text: &str) -> Result<Self, InputError> {
        let length = text.chars().count();
        if length != 51 {
            return Err(invalid!("a Hub position has 51 letters, not {length}"));
        }
        let (turn, letters) = split_side(text)?;
        let mut position = Self::empty_board(turn);
        for (square, letter) in (1..).zip(letters.chars()) {
            match letter {
                'w' | 'W' => position.put(square, Side::White, letter == 'W')?,
                'b' | 'B' => position.put(square, Side::Black, letter == 'B')?,
                'e' => {}
                _ => return Err(invalid!("square {square} is '{letter}', not w, b, W, B or e")),
            }
        }
        Ok(position)
    }

    fn empty_board(turn: Side) -> Self {
        Self { pieces: [0; 2], kings: 0, turn, king_plies: 0 }
    }

    fn put(&mut self, square: usize, side: Side, king: bool) -> Result<(), InputError> {
        let place: Bitboard = 1 << bit_of(square);
        if self.empty() & place == 0 {
            return Err(invalid!("square {square} is listed twice"));
        }
        if king {
            self.kings |= place;
        } else if place & side.crowning_row() != 0 {
            return Err(invalid!("{side:?}'s piece on square {square} must be a king"));
        }
        self.pieces[side as usize] |= place;
        Ok(())
    }

    fn symbol(&self, square: usize) -> char {
        let place = 1 << bit_of(square);
        let holders = [
            (self.men(Side::White), 'w'),
            (self.kings(Side::White), 'W'),
            (self.men(Side::Black), 'b'),
            (self.kings(Side::Black), 'B'),
        ];
        holders.iter().find(|(squares, _)| squares & place != 0).map_or('.', |holder| holder.1)
    }
}

fn parse_side(text: &str) -> Result<Side, InputError> {
    match text {
        "W" => Ok(Side::White),
        "B" => Ok(Side::Black),
        _ => Err(invalid!("a side is W or B, not '{text}'")),
    }
}

/// The side that the first letter names, and the rest of the text.
fn split_side(text: &str) -> Result<(Side, &str), InputError> {
    let (side, rest) = text.split_at(text.chars().next().map_or(0, char::len_utf8));
    Ok((parse_side(side)?, rest))
}

fn parse_square(text: &str) -> Result<usize, InputError> {
    let square = text.trim().parse().ok().filter(|square| (1..=50).contains(square));
    square.ok_or_else(|| invalid!("a square is a number from 1 to 50, not '{text}'"))
}

impl Notation for Position {
    /// Reads `32-28`, or a capture as start, end and captured squares: `28x19x23`. The captured
    /// squares may be left out where that leaves no doubt.
    fn parse_move(&self, text: &str) -> Result<Move, InputError> {
        let squares: Result<Vec<_>, _> =
            text.split(['-', 'x', 'X']).map(|square| parse_square(square).map(bit_of)).collect();
        let Ok([from, to, listed @ ..]) = squares.as_deref() else {
            return Err(invalid!("'{text}' is not a move like 32-28 or 28x19x23"));
        };
        let listed = listed.iter().fold(0, |all: Bitboard, bit| all | 1 << bit);
        let mut matching = self.moves();
        matching.retain(|legal| {
            (legal.from.into(), legal.to.into()) == (*from, *to)
                && (listed == 0 || listed == legal.captured)
        });
        match matching[..] {
            [only] => Ok(only),
            [] if self.is_quiet() => Err(invalid!("{text} is not a legal move")),
            [] => Err(invalid!("{text} is not a legal move: the longest capture is compulsory")),
            [one, other, ..] => Err(invalid!("{text} could be {one} or {other}")),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let separator = if self.captured == 0 { '-' } else { 'x' };
        write!(f, "{}{separator}{}", square_of(self.from.into()), square_of(self.to.into()))?;
        bits(self.captured).try_for_each(|bit| write!(f, "x{}", square_of(bit)))
    }
}

impl fmt::Display for Position {
    /// The board, with the numbers of the squares beside it.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for row in 0..10 {
            let squares = 5 * row + 1..=5 * row + 5;
            let pieces: String =
                squares.clone().map(|s| format!("{:<4}", self.symbol(s))).collect();
            let numbers: String = squares.map(|square| format!("{square:4}")).collect();
            let indent = if row % 2 == 0 { "  " } else { "" };
            writeln!(f, "  {:24}{indent}{numbers}", format!("{indent}{pieces}"))?;
        }
        write!(f, "{:?} to move", self.turn)
    }
}
