//! From the tokens of one game to a tree of legal moves.

use std::collections::VecDeque;

use super::numbering::Numbering;
use super::token::{Lexeme, Token};
use super::{Game, GameError, GameResult, Line, Note, Ply, Tag, glyphs, move_number, start};
use crate::chess::{Language, Move, Position};
use crate::formats::excerpt;

/// How deep variations may lie inside each other.
pub const MAX_NESTING: usize = 200;

/// The illegal move at which a game breaks off.
pub(super) struct Stop {
    pub error: GameError,
    /// Where the text begins that is not in the game.
    pub offset: usize,
}

/// Takes all the tokens, and keeps none that a faulty game has no use for.
pub(super) fn parse(
    lexemes: impl Iterator<Item = Lexeme>,
    language: Language,
) -> Result<(Game, Option<Stop>), GameError> {
    // A broken comment is the likely cause of any other trouble.
    let (mut first_fault, mut final_result) = (None, None);
    let mut lexemes = lexemes.inspect(|lexeme| match &lexeme.token {
        Token::Fault(fault) | Token::Truncated(fault) => {
            first_fault.get_or_insert_with(|| fault.clone());
        }
        Token::Result(result) => final_result = Some(*result),
        Token::CloseVariation => final_result = None,
        _ => {}
    });
    let parsed = read_game(&mut lexemes, language);
    lexemes.for_each(drop);
    let (mut game, stop) = first_fault.map_or(parsed, Err)?;
    if stop.is_some() {
        game.result = final_result.unwrap_or(game.result);
    }
    Ok((game, stop))
}

fn read_game(
    lexemes: impl Iterator<Item = Lexeme>,
    language: Language,
) -> Result<(Game, Option<Stop>), GameError> {
    let mut lexemes = lexemes.peekable();
    let (mut preamble, mut tags, mut main_line) = (Vec::new(), Vec::new(), Line::default());
    let (mut has_only_comments, mut first_number) = (true, None);
    let precedes_moves = |next: &Lexeme| {
        use Token::{Bracketed, Filler, Note, Number, Tag};
        matches!(next.token, Tag(_) | Bracketed(_) | Note(_) | Number(_) | Filler)
    };
    while let Some(lexeme) = lexemes.next_if(precedes_moves) {
        has_only_comments &= matches!(lexeme.token, Token::Note(_));
        match lexeme.token {
            Token::Tag(tag) => tags.push(tag),
            Token::Bracketed(text) => {
                tags.push(Tag::parse_unquoted(&text).ok_or_else(|| no_tag(&text))?)
            }
            Token::Note(note @ Note::RestOfLine(_))
                if has_only_comments && main_line.introduction.is_empty() =>
            {
                preamble.push(note);
            }
            Token::Note(note) => main_line.introduction.push(note),
            Token::Number(_) => first_number = Some(lexeme),
            _ => {}
        }
    }
    if has_only_comments && lexemes.peek().is_none() {
        return Err(GameError::OnlyComments);
    }

    let (set_up, variant) = start::read(&tags)?;
    let start = set_up.unwrap_or_else(Position::start);
    let tagged_result = Tag::find(&tags, "Result").and_then(|tag| GameResult::parse(&tag));
    let put_back = first_number.into_iter().collect();
    let mut parser =
        Movetext { lexemes, put_back, language, tagged_result, result: None, offset: 0 };
    let numbering = Numbering::of_main_line(set_up.is_some());
    let stop = match parser.read_line(&mut main_line, start, numbering, 0) {
        Ok(()) => None,
        Err(error @ (GameError::IllegalMove { .. } | GameError::NullMoveInCheck(_)))
            if !main_line.plies.is_empty() =>
        {
            Some(Stop { error, offset: parser.offset })
        }
        Err(error) => return Err(error),
    };
    let result = parser.result.or(tagged_result).unwrap_or(GameResult::Unfinished);
    Ok((Game { preamble, tags, start, variant, main_line, result }, stop))
}

fn no_tag(text: &str) -> GameError {
    GameError::MalformedTag(excerpt(text))
}

struct Movetext<Lexemes> {
    lexemes: Lexemes,
    put_back: VecDeque<Lexeme>,
    language: Language,
    tagged_result: Option<GameResult>,
    result: Option<GameResult>,
    /// Where the main line's latest move or variation begins.
    offset: usize,
}

impl<Lexemes: Iterator<Item = Lexeme>> Movetext<Lexemes> {
    fn next(&mut self) -> Option<Lexeme> {
        self.put_back.pop_front().or_else(|| self.lexemes.next())
    }

    /// After a fault, `line` has what came before it.
    fn read_line(
        &mut self,
        line: &mut Line,
        start: Position,
        mut numbering: Numbering,
        depth: usize,
    ) -> Result<(), GameError> {
        let read = self.read_tokens(line, start, &mut numbering, depth);
        // A missing move is the likely cause of an illegal one.
        numbering.finish().and(read)
    }

    fn read_tokens(
        &mut self,
        line: &mut Line,
        mut position: Position,
        numbering: &mut Numbering,
        depth: usize,
    ) -> Result<(), GameError> {
        let (mut last_move, mut number, mut number_offset) = (None, None, None);
        while let Some(Lexeme { token, line_number, offset, .. }) = self.next() {
            if depth == 0 {
                self.offset = number_offset.unwrap_or(offset);
            }
            let note = match token {
                Token::Number(written) => {
                    (number, number_offset) = (Some((written, line_number)), Some(offset));
                    continue;
                }
                Token::Move(_) | Token::NullMove => {
                    let text = if let Token::Move(text) = &token { text } else { "--" };
                    if let Some((written, line_number)) = number {
                        numbering.check(written, position.side_to_move(), text, line_number)?;
                    }
                    let ply = read_ply(&position, &token, self.language)?;
                    last_move = Some((position, numbering.advance(number.is_some())));
                    (position, number, number_offset) = (ply.apply(&position), None, None);
                    line.plies.push(ply);
                    continue;
                }
                Token::OpenVariation if depth == MAX_NESTING => return Err(GameError::TooDeep),
                Token::OpenVariation => {
                    let (start, count) = last_move.ok_or(GameError::VariationWithoutMove)?;
                    let (mut variation, numbering) =
                        (Line::default(), Numbering::of_variation(count, &start));
                    self.read_line(&mut variation, start, numbering, depth + 1)?;
                    Note::Variation(variation)
                }
                Token::CloseVariation if depth == 0 => return Err(GameError::StrayParenthesis),
                Token::CloseVariation => {
                    // Copied, since a million blocks that were shrunk leave as many gaps.
                    line.plies = line.plies.drain(..).collect();
                    return Ok(());
                }
                // A game quoted in a variation may bring its result, which PGN has no place for.
                Token::Result(result) if depth > 0 => Note::Comment(result.to_string()),
                Token::Result(result) => {
                    self.result.get_or_insert(result);
                    continue;
                }
                // After a number, `0-0` is castling.
                Token::PerhapsForfeit(result) if depth == 0 && number.is_none() => {
                    self.read_forfeit(result, offset);
                    continue;
                }
                Token::Note(note) => note,
                Token::Bracketed(text) => return Err(no_tag(&text)),
                Token::PerhapsForfeit(_)
                | Token::Filler
                | Token::Tag(_)
                | Token::Fault(_)
                | Token::Truncated(_) => continue,
            };
            number_offset = None;
            line.plies.last_mut().map_or(&mut line.introduction, |ply| &mut ply.notes).push(note);
        }
        if depth == 0 { Ok(()) } else { Err(GameError::UnclosedVariation) }
    }

    /// The word at `offset` is the result if the tag says so, and only comments follow it.
    fn read_forfeit(&mut self, result: GameResult, offset: usize) {
        if !self.tagged_result.is_some_and(|tagged| tagged.is_same_forfeit(result)) {
            return;
        }
        for next in self.lexemes.by_ref() {
            let is_comment =
                matches!(next.token, Token::Note(Note::Comment(_) | Note::RestOfLine(_)));
            let goes_on = next.offset != offset && !is_comment;
            self.put_back.push_back(next);
            if goes_on {
                return;
            }
        }
        self.put_back.retain(|lexeme| lexeme.offset != offset);
        self.result = Some(result);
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
