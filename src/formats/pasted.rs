//! Positions as people paste them: FEN and EPD, but also `startpos`, UCI lines and tags.

use thiserror::Error;

use crate::chess::{GameInstance, IllegalMove, Language, Position, Variant};
use crate::formats::epd::{EpdError, Record};
use crate::formats::{excerpt, variant_of};

/// What may stand before a position, each at most once and in this order.
const LABELS: [&str; 4] = ["position", "setboard", "fen", "epd"];
const QUOTES: [char; 8] = ['"', '\'', '`', '“', '”', '„', '‘', '’'];

/// Why a pasted line is no position.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum PastedError {
    /// The position itself is faulty.
    #[error(transparent)]
    Line(#[from] EpdError),
    /// This move cannot follow it.
    #[error("cannot play {0}: {1}")]
    Move(String, IllegalMove),
}

/// A position, and the moves that were played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pasted {
    /// From the position through the moves.
    pub game: GameInstance,
    /// The position before the moves, with its EPD operations.
    pub record: Record,
}

impl Pasted {
    /// Reads one line, whose moves have the piece letters of `language`.
    pub fn parse(line: &str, variant: Variant, language: Language) -> Result<Self, PastedError> {
        let words: Vec<&str> = unwrap(line).split_whitespace().collect();
        let (setup, moves) = split_off_moves(&words);
        let record = match setup {
            [word] if word.eq_ignore_ascii_case("startpos") => Position::START_FEN.to_owned(),
            _ if setup.len() == words.len() => unwrap(line).to_owned(),
            _ => setup.join(" "),
        };
        let record = Record::parse(&record, variant)?;
        let mut game = GameInstance::new(record.position, variant_of(&record.position, variant));
        for word in moves.iter().map(|word| without_number(word)).filter(|it| !it.is_empty()) {
            let mv = game.position().parse_move_in(word, language);
            mv.and_then(|mv| game.play(mv)).map_err(|why| PastedError::Move(excerpt(word), why))?;
        }
        Ok(Self { game, record })
    }
}

/// Takes off quotes, a label such as `FEN:`, and the brackets of a tag.
fn unwrap(line: &str) -> &str {
    fn unquote(text: &str) -> &str {
        let inside = text.trim().trim_end_matches([',', ';']).strip_prefix(QUOTES);
        inside.and_then(|rest| rest.strip_suffix(QUOTES)).unwrap_or(text).trim()
    }
    let line = unquote(line);
    let line = line.strip_prefix('[').and_then(|tag| tag.strip_suffix(']')).unwrap_or(line);
    unquote(LABELS.iter().fold(
        line.trim(),
        |text, label| match text.split_at_checked(label.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(label) => {
                rest.trim_start_matches([':', '=', ' ', '\t'])
            }
            _ => text,
        },
    ))
}

/// Moves follow the word `moves`, or stand where EPD would have its operations.
fn split_off_moves<'a>(words: &'a [&'a str]) -> (&'a [&'a str], &'a [&'a str]) {
    let is_start = words.first().is_some_and(|first| first.eq_ignore_ascii_case("startpos"));
    let is_counter = |word: &&&str| word.bytes().all(|byte| byte.is_ascii_digit());
    let fields = words.len().min(4) + words.iter().skip(4).take(2).take_while(is_counter).count();
    match words.iter().take(fields + 1).position(|word| word.eq_ignore_ascii_case("moves")) {
        Some(fields) => return (&words[..fields], &words[fields + 1..]),
        None if is_start => return words.split_at(1),
        None => {}
    }
    let is_move = |word: &&str| {
        let word = without_number(word);
        word.is_empty() || Position::start().parse_move(word) != Err(IllegalMove::Malformed)
    };
    let (setup, rest) = words.split_at(fields);
    if rest.iter().all(is_move) { (setup, rest) } else { (words, &[]) }
}

fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|character: char| character.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}
