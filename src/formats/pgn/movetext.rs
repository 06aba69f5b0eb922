//! What a word of movetext means: a number, a move, a glyph, a result, or several run together.

use super::result::DASHES;
use super::token::{Number, Token};
use super::{GameResult, Nag, Note, glyphs};

const NULL_MOVES: [&str; 5] = ["--", "Z0", "0000", "@@@@", "null"];

/// There is always at least one.
pub(super) fn tokens(word: &str) -> Vec<Token> {
    let forfeit = match GameResult::parse(word) {
        Some(result @ GameResult::Forfeit { .. }) => Some(Token::PerhapsForfeit(result)),
        Some(result) => return vec![Token::Result(result)],
        None => None,
    };
    let (number, rest) = split_move_number(word);
    let rest = rest.trim_end_matches(',');
    let numbered = |code| vec![Note::Nag(Nag(code))];
    let (body, marks) = rest.split_at(rest.trim_end_matches(['!', '?']).len());
    let (token, notes) = match body.strip_prefix('$').and_then(|code| code.parse().ok()) {
        Some(code) => (None, [numbered(code), glyphs::read(marks).unwrap_or_default()].concat()),
        None if NULL_MOVES.contains(&body) => {
            (Some(Token::NullMove), glyphs::read(marks).unwrap_or_default())
        }
        None if matches!(body, "" | "e.p." | "ep" | "+" | "#") => {
            (Some(Token::Filler), glyphs::read(marks).unwrap_or_default())
        }
        None => match glyphs::read(rest) {
            Some(notes) => (None, notes),
            None => (Some(Token::Move(rest.to_owned())), Vec::new()),
        },
    };
    [forfeit, number.map(Token::Number), token]
        .into_iter()
        .flatten()
        .chain(notes.into_iter().map(Token::Note))
        .collect()
}

/// The characters that would go on with `word` even after a space.
pub(super) fn continuations(word: &str) -> Option<&'static [char]> {
    let is_score = |word| matches!(word, "1" | "0" | "1/2" | "½" | "0.5");
    match word.strip_suffix(DASHES) {
        Some(score) => is_score(score).then_some(&['0', '1', '½']),
        None if word == "1." => Some(&['.', '…']),
        None => is_score(word).then_some(&DASHES),
    }
}

/// Whether a line is part of a game, and not a title such as `1. Bundesliga 2024`.
pub(super) fn begins_game(line: &str) -> bool {
    let mut words = line.split_whitespace().take(8).map(split_move_number).peekable();
    let is_numbered = words.peek().is_some_and(|(number, _)| number.is_some_and(Number::is_first));
    let mut bodies = words.map(|(_, body)| body).filter(|body| !body.is_empty());
    line.trim_start().starts_with(['[', '{', '(', ';', '%', '$'])
        || (is_numbered && line.trim() == "1.")
        || match is_numbered {
            true => bodies.any(|body| is_like_a_move(body) || NULL_MOVES.contains(&body)),
            false => bodies.next().is_some_and(is_like_a_move),
        }
}

/// Whether `text` has a move, and no word of prose.
pub(super) fn is_moves(text: &str) -> bool {
    let mut words = words_for_moves(text).peekable();
    words.peek().is_some() && words.all(|word| is_like_a_move(&word))
}

/// Whether `text` ends in a move, but for glyphs, numbers and parentheses.
pub(super) fn ends_in_move(text: &str) -> bool {
    // Not so in `Nf3:-`, the start of a smiley.
    words_for_moves(text)
        .next_back()
        .is_some_and(|word| is_like_a_move(&word) && !word.contains(":-"))
}

/// The words that would have to be moves if `text` were movetext.
fn words_for_moves(text: &str) -> impl DoubleEndedIterator<Item = String> {
    let words = text.split(|next: char| next.is_whitespace() || "()".contains(next));
    words.flat_map(tokens).filter_map(|token| match token {
        Token::Move(word) => Some(word),
        _ => None,
    })
}

/// In any language: castling, or a square with few characters before it.
fn is_like_a_move(word: &str) -> bool {
    let start: Vec<char> = word.chars().take(7).chain([' ']).collect();
    let has_square = start
        .windows(3)
        .any(|it| matches!(it, ['a'..='h' | 'A'..='H', '1'..='8', next] if !next.is_ascii_digit()));
    has_square
        || matches!(start[..], ['O' | 'o' | '0', dash, 'O' | 'o' | '0', ..] if DASHES.contains(&dash))
}

/// Leaves `0-0` and `0000` whole: a number is followed by a dot or by nothing.
fn split_move_number(word: &str) -> (Option<Number>, &str) {
    let after_digits = word.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', '…']);
    let dots = &after_digits[..after_digits.len() - rest.len()];
    if NULL_MOVES.contains(&word) || (dots.is_empty() && !rest.is_empty()) {
        return (None, word);
    }
    let value = word[..word.len() - after_digits.len()].parse().ok();
    (value.map(|value| Number { value, is_blacks: dots.len() > 1 }), rest)
}
