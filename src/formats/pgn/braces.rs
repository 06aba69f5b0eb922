//! Where a comment ends.
//!
//! By the standard its first `}` does that. But people nest comments, draw smileys, and forget to
//! close one, and then it takes in moves or whole games.

use std::io::{self, Read};

use super::lexer::MAX_GAME_BYTES;
use super::lexer::byte_ahead;
use super::{GameResult, ReadError, movetext};
use crate::formats::Text;

const MAX_DEPTH: usize = 4;
const LONGEST_TAG_NAME: usize = 40;

/// In bytes from the opening brace.
pub(super) enum Extent {
    Closed(usize),
    /// It is still open where its game ends.
    RestOfGame(usize),
}

/// Measures the comment ahead. Braces that pair up are nested, unless the game goes on between.
pub(super) fn measure(text: &mut Text<impl Read>) -> Result<Extent, ReadError> {
    let (mut depth, mut first_close, mut next_game) = (0, None, None);
    let (mut after_brace, mut quotes_moves) = (0, false);
    for ahead in 0..MAX_GAME_BYTES {
        match (byte_ahead(text, ahead)?, first_close, next_game) {
            (Some(b'}'), ..) if depth == 1 => {
                return Ok(Extent::Closed(past_smiley(text, ahead + 1)?));
            }
            (Some(b'}'), ..) => {
                (depth, after_brace) = (depth - 1, ahead + 1);
                first_close.get_or_insert(after_brace);
            }
            (Some(b'{') | None, None, Some(length)) => return Ok(Extent::RestOfGame(length)),
            (Some(b'{'), ..) => {
                let between = &text.ahead(0)?[after_brace..ahead];
                match first_close {
                    None => quotes_moves |= movetext::ends_in_move(between),
                    Some(length) if !quotes_moves && movetext::is_moves(between) => {
                        return Ok(Extent::Closed(length));
                    }
                    Some(_) => {}
                }
                (depth, after_brace) = (depth + 1, ahead + 1);
            }
            (None, ..) => return Ok(first_close.map_or(Extent::RestOfGame(ahead), Extent::Closed)),
            (Some(b'\n'), _, None) if starts_game(text, ahead + 1)? => next_game = Some(ahead),
            _ => {}
        }
        if let Some(length) = first_close.filter(|_| depth > MAX_DEPTH || next_game.is_some()) {
            return Ok(Extent::Closed(length));
        }
    }
    let extent = first_close.map(Extent::Closed).or(next_game.map(Extent::RestOfGame));
    extent.ok_or(ReadError::GameTooLarge(text.line_number()))
}

/// Whether the brace that closed this comment belongs to the comment of a later move.
pub(super) fn swallows_moves(comment: &str) -> bool {
    let unpaired = comment.split_once('{').filter(|_| !comment.contains('}'));
    unpaired.is_some_and(|(before, _)| movetext::ends_in_move(before))
}

/// Whether a comment with this text would be read back as it is.
pub(super) fn can_be_written(comment: &str) -> bool {
    let is_closed = || {
        let written = format!("{{{comment}}}");
        matches!(measure(&mut Text::new(written.as_bytes())), Ok(Extent::Closed(_)))
    };
    let may_start_game = comment.contains('{') && comment.contains('\n');
    // Other programs would end it at its first closing brace.
    !comment.contains('}') && !swallows_moves(comment) && (!may_start_game || is_closed())
}

/// `{happy :-} }` ends at its second brace.
fn past_smiley(text: &mut Text<impl Read>, end: usize) -> io::Result<usize> {
    let next = end + usize::from(byte_ahead(text, end)? == Some(b' '));
    Ok(if byte_ahead(text, next)? == Some(b'}') { next + 1 } else { end })
}

/// Whether the line at `start` has a tag, or has move 1 and follows a result.
fn starts_game(text: &mut Text<impl Read>, start: usize) -> io::Result<bool> {
    match (byte_ahead(text, start)?, byte_ahead(text, start + 1)?) {
        (Some(b'1'), Some(b'.')) => {
            let last_word = text.ahead(0)?[..start].split_whitespace().next_back();
            Ok(last_word.and_then(GameResult::parse).is_some())
        }
        (Some(b'['), Some(b'A'..=b'Z')) => {
            for ahead in start + 2..start + LONGEST_TAG_NAME {
                match byte_ahead(text, ahead)? {
                    Some(byte) if byte.is_ascii_alphanumeric() || byte == b'_' => {}
                    after_name => return Ok(matches!(after_name, Some(b' ' | b'\t' | b'"'))),
                }
            }
            Ok(false)
        }
        _ => Ok(false),
    }
}
