//! What a word of movetext means: a number, a move, a glyph, a result, or several run together.

use super::token::Token;
use super::{GameResult, Nag, Note};

const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "null"];

/// The signs of chess books, with the numbers that the PGN standard and ChessBase give them.
#[rustfmt::skip]
const SIGNS: [(&str, u32); 23] = [
    ("□", 7), ("=", 10), ("∞", 13), ("~", 13),
    ("+=", 14), ("+/=", 14), ("⩲", 14), ("=+", 15), ("=/+", 15), ("⩱", 15),
    ("+/-", 16), ("±", 16), ("-/+", 17), ("∓", 17),
    ("+-", 18), ("+−", 18), ("+--", 20), ("-+", 19), ("−+", 19), ("--+", 21),
    ("N", 146), ("TN", 146), ("D", 220),
];

/// There is always at least one.
pub(super) fn tokens(word: &str) -> Vec<Token> {
    if let Some(result) = GameResult::parse(word) {
        return vec![Token::Result(result)];
    }
    let (number, rest) = split_move_number(word);
    let rest = rest.trim_end_matches(',');
    let (body, suffix) = rest.split_at(rest.trim_end_matches(['!', '?']).len());
    // Three marks say no more than two.
    let suffix = Nag::from_suffix(&suffix[..suffix.len().min(2)]);
    let suffix = suffix.map(|nag| Token::Note(Note::Suffix(nag)));
    [number, Some(body_token(body)), suffix].into_iter().flatten().collect()
}

/// Leaves `0-0` and `0000` whole: a number is followed by a dot or by nothing.
fn split_move_number(word: &str) -> (Option<Token>, &str) {
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', '…']);
    let dots = &after_digits[..after_digits.len() - rest.len()];
    if NULL_MOVES.contains(&word) || (dots.is_empty() && !rest.is_empty()) {
        return (None, word);
    }
    let is_move_one =
        word.len() == after_digits.len() + 1 && word.starts_with('1') && dots.len() < 2;
    (is_move_one.then_some(Token::MoveOne), rest)
}

fn body_token(body: &str) -> Token {
    let numbered = body.strip_prefix('$').and_then(|code| code.parse().ok());
    let sign = || SIGNS.iter().find(|&&(sign, _)| sign == body).map(|&(_, code)| code);
    match numbered.or_else(sign) {
        Some(code) => Token::Note(Note::Nag(Nag(code))),
        None if NULL_MOVES.contains(&body) => Token::NullMove,
        None if matches!(body, "" | "e.p." | "ep" | "+" | "#") => Token::Filler,
        None => Token::Move(body.chars().map(without_typography).collect()),
    }
}

/// Books print figurines, and word processors turn the hyphens of castling into dashes.
fn without_typography(character: char) -> char {
    match character {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '×' => 'x',
        '–' | '—' | '‑' | '−' => '-',
        _ => character,
    }
}
