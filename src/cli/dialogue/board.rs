//! Drawing the board in a terminal.

use std::cmp::Reverse;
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

/// Material as players count it, from the pawn to the king.
const POINTS: [i32; 6] = [1, 3, 3, 5, 9, 0];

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

/// The board, and under it the captured men.
pub fn draw(game: &GameInstance, viewer: Color, look: Look) -> String {
    let mut text = draw_alone(game, viewer, look);
    text.extend([viewer, !viewer].into_iter().filter_map(|side| draw_captures(game, side, look)));
    text
}

/// The board with `viewer` at the bottom, and the last move and a check marked.
pub fn draw_alone(game: &GameInstance, viewer: Color, look: Look) -> String {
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
    let is_checked = position.is_check() && square == position.king(position.side_to_move());
    let symbol = match look {
        Look::Figurines => piece.map_or(' ', |piece| figurine(piece.role())),
        Look::ColoredLetters => piece.map_or(' ', Piece::letter),
        Look::PlainLetters => {
            let letter = piece.map_or('.', Piece::letter);
            let (left, right) = match (is_checked, moved) {
                (true, _) => ('*', '*'),
                (false, true) => ('[', ']'),
                (false, false) => (' ', ' '),
            };
            return format!("{left}{letter}{right}");
        }
    };
    let background = match (Bitboard::DARK_SQUARES.contains(square), moved) {
        _ if is_checked => CHECKED,
        (false, false) => LIGHT_SQUARE,
        (true, false) => DARK_SQUARE,
        (false, true) => LIGHT_MOVED,
        (true, true) => DARK_MOVED,
    };
    paint(&format!(" {symbol} "), piece.map(Piece::color), background)
}

fn paint(text: &str, side: Option<Color>, background: u8) -> String {
    let ink = side.map(|side| Ansi256Color(side.pick(WHITE_MAN, BLACK_MAN)).into());
    let style = Style::new().fg_color(ink).bg_color(Some(Ansi256Color(background).into()));
    format!("{style}{text}{style:#}")
}

/// The men that `side` has taken, and its lead in material if it has one.
fn draw_captures(game: &GameInstance, side: Color, look: Look) -> Option<String> {
    let own =
        game.history().filter(|&(before, mv)| before.side_to_move() == side && mv != Move::NULL);
    let mut taken: Vec<Role> = own.filter_map(|(before, mv)| before.victim(mv)).collect();
    taken.sort_by_key(|role| Reverse(role.index()));
    let symbol = |&role: &Role| match look {
        Look::Figurines => figurine(role),
        Look::ColoredLetters | Look::PlainLetters => Piece::new(!side, role).letter(),
    };
    let mut men: String = taken.iter().flat_map(|role| [' ', symbol(role)]).collect();
    if look != Look::PlainLetters {
        // On the terminal's own background, one side's men would not show.
        men = format!(" {}", paint(&format!("{men} "), Some(!side), LIGHT_SQUARE));
    }
    let worth = |man: Piece| POINTS[man.role().index()] * if man.color() == side { 1 } else { -1 };
    let lead: i32 = game.position().men().map(|(man, _)| worth(man)).sum();
    let lead = if lead > 0 { format!(" +{lead}") } else { String::new() };
    (!taken.is_empty()).then(|| format!("\n    {side} took{men}{lead}"))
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
        assert!(draw(&after("e4 f5 Qh5"), Color::White, Look::PlainLetters).contains("*k*"));
    }

    #[test]
    fn captured_men_are_listed_with_the_lead() {
        let game = after("e4 a6 e5 d5 exd6 Qxd6 Bxa6 Qxd2+ Qxd2");
        let board = draw(&game, Color::White, Look::PlainLetters);
        assert!(board.ends_with("h\n    White took q p p +9\n    Black took P P"), "{board}");
    }
}
