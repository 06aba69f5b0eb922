//! Finding where one game ends and the next begins.

use std::collections::HashSet;

use super::token::{Lexeme, Token};
use super::{Note, Tag};

/// How far a game has come. Blank lines alone prove nothing: programs put them anywhere.
#[derive(Default)]
pub(super) struct Progress {
    tag_names: HashSet<String>,
    /// Those of the main line.
    plies: usize,
    open_variations: usize,
    has_result: bool,
    may_have_forfeit: bool,
}

impl Progress {
    /// Counts the token in, unless it starts another game.
    pub fn admit(&mut self, next: &Lexeme) -> bool {
        if self.is_ended_by(next) {
            return false;
        }
        match &next.token {
            Token::Tag(tag) => drop(self.tag_names.insert(tag.name.clone())),
            Token::Move(_) | Token::NullMove => {
                self.plies += usize::from(self.open_variations == 0 || self.plies == 0)
            }
            Token::Bracketed(text) => {
                self.tag_names.extend(Tag::parse_unquoted(text).map(|tag| tag.name))
            }
            Token::Truncated(_) => self.has_result = true,
            Token::PerhapsForfeit(_) => self.may_have_forfeit = true,
            Token::OpenVariation => self.open_variations += 1,
            Token::CloseVariation => self.open_variations = self.open_variations.saturating_sub(1),
            Token::Result(_) => self.has_result |= self.open_variations == 0,
            _ => {}
        }
        true
    }

    fn is_ended_by(&self, next: &Lexeme) -> bool {
        let in_movetext = self.plies > 0 || self.has_result || self.may_have_forfeit;
        let after_blank_line = next.line_breaks > 1;
        let is_repeated = |tag: &Tag| self.tag_names.contains(&tag.name);
        match &next.token {
            Token::Tag(tag) => in_movetext || (after_blank_line && is_repeated(tag)),
            // Among moves, brackets more often hold a remark than the next game's tag.
            Token::Bracketed(_) if in_movetext => self.has_result || after_blank_line,
            Token::Bracketed(text) => {
                after_blank_line && Tag::parse_unquoted(text).is_some_and(|tag| is_repeated(&tag))
            }
            Token::Note(Note::Comment(_) | Note::RestOfLine(_)) | Token::Result(_) => {
                self.has_result && after_blank_line
            }
            // Within its line, `1. e4 1. e5` only numbers Black's move too.
            Token::Number(number) if number.is_first() && self.open_variations == 0 => {
                self.has_result || self.plies > 1 || (self.plies == 1 && next.line_breaks > 0)
            }
            _ => self.has_result,
        }
    }
}
