//! From the tokens of one game to a tree of legal moves.

use thiserror::Error;

use super::token::Token;
use super::{Game, GameResult, Line, Note, Ply, Tag, glyphs, move_number};
use crate::chess::{FenError, IllegalMove, Language, Move, Position, Variant};
use crate::formats::{excerpt, read_fen, variant_of};

/// How deep variations may lie inside each other.
pub const MAX_NESTING: usize = 200;

/// Why one game cannot be read. The next one may be sound.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum GameError {
    /// Such as a title above the first game of a file, or a comment after the last.
    #[error("there is no game, only comments")]
    OnlyComments,
    /// This text opens a bracket, but is no name with a quoted value.
    #[error("{0} is not a tag")]
    MalformedTag(String),
    /// The `Variant` tag has this value, which is neither chess nor Chess960.
    #[error("the variant \"{0}\" is not supported")]
    UnknownVariant(String),
    /// The `FEN` tag gives no position.
    #[error("the FEN tag is wrong: {0}")]
    Fen(#[from] FenError),
    /// A move of the main line or of a variation cannot be played.
    #[error("cannot play {written}: {reason}")]
    IllegalMove {
        /// The move as it stands, with its number.
        written: String,
        /// What is wrong with it.
        reason: IllegalMove,
    },
    /// A side in check passes, at this move number.
    #[error("cannot play {0} --: the king is in check")]
    NullMoveInCheck(String),
    /// A `{` has no `}`.
    #[error("a comment has no closing brace")]
    UnclosedComment,
    /// A `(` has no `)`.
    #[error("a variation has no closing parenthesis")]
    UnclosedVariation,
    /// A `)` has no `(`.
    #[error("a closing parenthesis ends no variation")]
    StrayParenthesis,
    /// A variation opens before any move that it could replace.
    #[error("a variation follows no move")]
    VariationWithoutMove,
    /// Variations are nested beyond [`MAX_NESTING`].
    #[error("variations are nested more than {MAX_NESTING} deep")]
    TooDeep,
}

/// Takes all the tokens, and keeps none that a faulty game has no use for.
pub(super) fn parse(
    tokens: impl Iterator<Item = Token>,
    language: Language,
) -> Result<Game, GameError> {
    // A broken tag or comment is the likely cause of any other trouble.
    let mut first_fault = None;
    let mut tokens = tokens.inspect(|token| {
        if let Token::Fault(fault) = token {
            first_fault.get_or_insert_with(|| fault.clone());
        }
    });
    let game = read_game(&mut tokens, language);
    tokens.for_each(drop);
    first_fault.map_or(game, Err)
}

fn read_game(tokens: impl Iterator<Item = Token>, language: Language) -> Result<Game, GameError> {
    let mut tokens = tokens.peekable();
    let (mut preamble, mut tags, mut introduction) = (Vec::new(), Vec::new(), Vec::new());
    let mut has_only_comments = true;
    let precedes_moves = |token: &Token| {
        matches!(token, Token::Tag(_) | Token::Note(_) | Token::MoveOne | Token::Filler)
    };
    while let Some(token) = tokens.next_if(precedes_moves) {
        has_only_comments &= matches!(token, Token::Note(_));
        match token {
            Token::Tag(tag) => tags.push(tag),
            Token::Note(note @ Note::RestOfLine(_))
                if has_only_comments && introduction.is_empty() =>
            {
                preamble.push(note);
            }
            Token::Note(note) => introduction.push(note),
            _ => {}
        }
    }
    if has_only_comments && tokens.peek().is_none() {
        return Err(GameError::OnlyComments);
    }

    let declared = Tag::find(&tags, "Variant").map_or(Ok(Variant::Standard), read_variant)?;
    let fen = Tag::find(&tags, "FEN").filter(|fen| !fen.trim().is_empty());
    let start = fen.map_or(Ok(Position::start()), |fen| read_fen(&fen, declared))?;
    let variant = variant_of(&start, declared);

    let mut parser = Movetext { tokens, language, result: None };
    let main_line = parser.read_line(introduction, start, 0)?;
    let result = parser.result.or_else(|| GameResult::parse(&Tag::find(&tags, "Result")?));
    let result = result.unwrap_or(GameResult::Unfinished);
    Ok(Game { preamble, tags, start, variant, main_line, result })
}

fn read_variant(name: String) -> Result<Variant, GameError> {
    match name.to_lowercase().replace([' ', '-', '_'], "").as_str() {
        "" | "?" | "standard" | "normal" | "chess" | "classical" | "fromposition" => {
            Ok(Variant::Standard)
        }
        "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "dfrc" | "freestyle" => {
            Ok(Variant::Chess960)
        }
        _ => Err(GameError::UnknownVariant(excerpt(&name))),
    }
}

struct Movetext<Tokens> {
    tokens: Tokens,
    language: Language,
    result: Option<GameResult>,
}

impl<Tokens: Iterator<Item = Token>> Movetext<Tokens> {
    fn read_line(
        &mut self,
        introduction: Vec<Note>,
        mut position: Position,
        depth: usize,
    ) -> Result<Line, GameError> {
        let (mut line, mut before_last_move) = (Line { introduction, plies: Vec::new() }, None);
        while let Some(token) = self.tokens.next() {
            let note = match token {
                Token::Move(_) | Token::NullMove => {
                    let ply = read_ply(&position, &token, self.language)?;
                    before_last_move = Some(position);
                    position = ply.apply(&position);
                    line.plies.push(ply);
                    continue;
                }
                Token::OpenVariation if depth == MAX_NESTING => return Err(GameError::TooDeep),
                Token::OpenVariation => {
                    let start = before_last_move.ok_or(GameError::VariationWithoutMove)?;
                    Note::Variation(self.read_line(Vec::new(), start, depth + 1)?)
                }
                Token::CloseVariation if depth == 0 => return Err(GameError::StrayParenthesis),
                Token::CloseVariation => {
                    line.plies.shrink_to_fit();
                    return Ok(line);
                }
                // A game quoted in a variation may bring its result, which PGN has no place for.
                Token::Result(result) if depth > 0 => Note::Comment(result.to_string()),
                Token::Result(result) => {
                    self.result.get_or_insert(result);
                    continue;
                }
                Token::Note(note) => note,
                Token::MoveOne | Token::Filler | Token::Tag(_) | Token::Fault(_) => continue,
            };
            line.plies.last_mut().map_or(&mut line.introduction, |ply| &mut ply.notes).push(note);
        }
        if depth == 0 { Ok(line) } else { Err(GameError::UnclosedVariation) }
    }
}

fn read_ply(position: &Position, token: &Token, language: Language) -> Result<Ply, GameError> {
    match token {
        Token::Move(text) => glyphs::read_with_move(position, text, language).map_err(|reason| {
            let written = format!("{} {}", move_number(position), excerpt(text));
            GameError::IllegalMove { written, reason }
        }),
        _ if position.is_check() => Err(GameError::NullMoveInCheck(move_number(position))),
        _ => Ok(Ply { mv: Move::NULL, notes: Vec::new() }),
    }
}
