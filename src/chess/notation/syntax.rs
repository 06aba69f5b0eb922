//! What the text of a move says, before any position is consulted.

use crate::chess::{Bitboard, Role, Square};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wing {
    King,
    Queen,
}

/// What is known of a move that is not written as castling.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// Coordinates leave it open.
    pub role: Option<Role>,
    /// One square, a file, a rank or everywhere.
    pub from: Bitboard,
    pub to: Square,
    pub promotion: Option<Role>,
}

pub enum Reading {
    Castling(Wing),
    One(Pattern),
    /// `bc4`: the first is what the letter's case says; the second serves if no piece fits that.
    Preferably(Pattern, Pattern),
    /// `BXC4`: capitals throughout do not tell a b-pawn from a bishop.
    Either(Pattern, Pattern),
}

pub fn read(text: &str) -> Option<Reading> {
    let text = without_remarks(text.trim());
    match text.to_ascii_lowercase().replace('0', "o").as_str() {
        "o-o" | "oo" => return Some(Reading::Castling(Wing::King)),
        "o-o-o" | "ooo" => return Some(Reading::Castling(Wing::Queen)),
        _ => {}
    }

    let (rest, promotion) = split_promotion(text)?;
    let (origin, to) = rest.split_at_checked(rest.len().checked_sub(2)?)?;
    let to = Square::from_name(to)?;
    let origin = origin
        .strip_suffix(['x', 'X', '-', ':'])
        .filter(|origin| !origin.is_empty())
        .unwrap_or(origin);
    let pattern = |(role, from)| Pattern { role, from, to, promotion };
    let with_letter = origin_with_letter(origin, to).map(pattern);
    let without_letter = origin_without_letter(origin, to).map(pattern);

    // Only a leading b has both meanings.
    let (Some(bishop), Some(b_file)) = (with_letter, without_letter) else {
        return with_letter.or(without_letter).map(Reading::One);
    };
    let is_coordinates = b_file.role.is_none();
    let all_capitals = !rest.bytes().any(|byte| byte.is_ascii_lowercase());
    Some(match (origin.starts_with('b'), all_capitals, is_coordinates) {
        (true, _, true) | (_, true, true) => Reading::One(b_file),
        (true, _, false) => Reading::Preferably(b_file, bishop),
        (false, true, false) => Reading::Either(bishop, b_file),
        (false, false, true) => Reading::Preferably(bishop, b_file),
        (false, false, false) => Reading::One(bishop),
    })
}

/// Drops check signs, marks such as `!?`, and `e.p.`.
fn without_remarks(text: &str) -> &str {
    const SIGNS: [char; 4] = ['+', '#', '!', '?'];
    let text = text.trim_end_matches(SIGNS);
    let plain = ["e.p.", "ep"].iter().find_map(|remark| text.strip_suffix(remark));
    plain.map_or(text, |plain| plain.trim_end().trim_end_matches(SIGNS))
}

/// Splits off `q`, `=Q`, `/Q` or `(Q)`.
fn split_promotion(text: &str) -> Option<(&str, Option<Role>)> {
    let (square_ends, _) = text.rmatch_indices(|letter: char| letter.is_ascii_digit()).next()?;
    let (rest, suffix) = text.split_at(square_ends + 1);
    match suffix.as_bytes() {
        [] => Some((rest, None)),
        [letter] | [b'=' | b'/', letter] | [b'(', letter, b')'] => {
            Some((rest, Some(Role::from_letter(char::from(*letter))?)))
        }
        _ => None,
    }
}

/// The `N`, `Nb`, `N1` or `Nb1` before the target.
fn origin_with_letter(origin: &str, to: Square) -> Option<(Option<Role>, Bitboard)> {
    let mut letters = origin.chars();
    let role = Role::from_letter(letters.next()?)?;
    let from = match (role, letters.as_str()) {
        (Role::Pawn, "") => Bitboard::file(to.file()),
        (_, hint) => squares_named(hint)?,
    };
    Some((Some(role), from))
}

/// The square of coordinates, the file of a capturing pawn, or nothing for an advancing one.
fn origin_without_letter(origin: &str, to: Square) -> Option<(Option<Role>, Bitboard)> {
    let (from, own_file) = (squares_named(origin)?, Bitboard::file(to.file()));
    match origin.as_bytes() {
        [] => Some((Some(Role::Pawn), own_file)),
        [file] => {
            (file.is_ascii_alphabetic() && from != own_file).then_some((Some(Role::Pawn), from))
        }
        _ => Some((None, from)),
    }
}

fn squares_named(hint: &str) -> Option<Bitboard> {
    match hint.as_bytes() {
        [] => Some(Bitboard::FULL),
        [rank @ b'1'..=b'8'] => Some(Bitboard::rank(rank - b'1')),
        [file @ (b'a'..=b'h' | b'A'..=b'H')] => {
            Some(Bitboard::file(file.to_ascii_lowercase() - b'a'))
        }
        _ => Square::from_name(hint).map(Square::bitboard),
    }
}
