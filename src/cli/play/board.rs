//! Drawing the board in a terminal.

use std::{env, io};

use anstream::{AutoStream, ColorChoice};
use anstyle::{Ansi256Color, Style};

use crate::chess::{Bitboard, Color, GameInstance, Move, Piece, Position, Role, Square};

// Middle tones, on which white and black men both stand out.
const LIGHT_SQUARE: u8 = 137;
const DARK_SQUARE: u8 = 95;
const LIGHT_MOVED: u8 = 107;
const DARK_MOVED: u8 = 64;
const CHECKED: u8 = 167;
const WHITE_MAN: u8 = 231;
const BLACK_MAN: u8 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Figurines,
    ColoredLetters,
    /// Without colour, which figurine looks white would depend on the terminal's background.
    PlainLetters,
}

impl Look {
    /// The best that standard output can show.
    pub fn detect() -> Self {
        if AutoStream::choice(&io::stdout()) == ColorChoice::Never {
            return Self::PlainLetters;
        }
        let setting = |name| env::var(name).ok().filter(|value| !value.is_empty());
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(setting);
        let is_unicode = locale.map_or(cfg!(windows), |name| name.to_lowercase().contains("utf"));
        if is_unicode { Self::Figurines } else { Self::ColoredLetters }
    }
}

/// The board with `viewer` at the bottom and the last move marked.
pub fn draw(game: &GameInstance, viewer: Color, look: Look) -> String {
    let position = game.position();
    let moved = squares_of_last_move(game);
    let files = || (0..8).map(|column| viewer.pick(column, 7 - column));

    let mut text = String::new();
    for row in (0..8).rev() {
        let rank = viewer.rank(row);
        text += &format!(" {} ", rank + 1);
        for square in files().map(|file| Square::new(file, rank)) {
            text += &draw_square(position, square, moved.contains(square), look);
        }
        text = text.trim_end().to_owned() + "\n";
    }
    text += "  ";
    text.extend(files().map(|file| format!("  {}", Square::new(file, 0).file_letter())));
    text
}

fn squares_of_last_move(game: &GameInstance) -> Bitboard {
    let Some((before, mv)) = game.history().next_back().filter(|&(_, mv)| mv != Move::NULL) else {
        return Bitboard::EMPTY;
    };
    let king = game.position().king(before.side_to_move());
    mv.from().bitboard() | if mv.is_castling() { king } else { mv.to() }.bitboard()
}

fn draw_square(position: &Position, square: Square, moved: bool, look: Look) -> String {
    let piece = position.piece_at(square);
    let symbol = match look {
        Look::Figurines => piece.map_or(' ', |piece| figurine(piece.role())),
        Look::ColoredLetters => piece.map_or(' ', Piece::letter),
        Look::PlainLetters => {
            let letter = piece.map_or('.', Piece::letter);
            return if moved { format!("[{letter}]") } else { format!(" {letter} ") };
        }
    };
    let background = match (Bitboard::DARK_SQUARES.contains(square), moved) {
        _ if position.is_check() && square == position.king(position.side_to_move()) => CHECKED,
        (false, false) => LIGHT_SQUARE,
        (true, false) => DARK_SQUARE,
        (false, true) => LIGHT_MOVED,
        (true, true) => DARK_MOVED,
    };
    let ink = piece.map(|piece| Ansi256Color(piece.color().pick(WHITE_MAN, BLACK_MAN)).into());
    let style = Style::new().fg_color(ink).bg_color(Some(Ansi256Color(background).into()));
    format!("{style} {symbol} {style:#}")
}

/// The solid shapes serve both sides: their colour tells them apart.
fn figurine(role: Role) -> char {
    ['♟', '♞', '♝', '♜', '♛', '♚'][role.index()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(moves: &str) -> GameInstance {
        let mut game = GameInstance::default();
        for text in moves.split(' ') {
            game.play_text(text).unwrap();
        }
        game
    }

    #[test]
    fn castling_is_marked_on_the_squares_of_the_king() {
        let board = draw(&after("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O"), Color::Black, Look::PlainLetters);
        assert_eq!(board.lines().next(), Some(" 1  . [K] R [.] Q  B  N  R"));
        assert_eq!(board.lines().last(), Some("    h  g  f  e  d  c  b  a"));
    }

    #[test]
    fn a_king_in_check_stands_on_red() {
        let board = draw(&after("e4 f5 Qh5"), Color::White, Look::Figurines);
        assert!(board.contains("\x1b[38;5;16m\x1b[48;5;167m ♚ "), "{board:?}");
    }
}
