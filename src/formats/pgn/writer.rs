//! Writing a game as PGN.

use std::fmt;

use super::paragraph::Paragraph;
use super::{Game, Line, Note, braces};
use crate::chess::{Color, Position};

/// `12.` before a move of White's and `12...` before one of Black's.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.fullmove_number(), position.side_to_move().pick(".", "..."))
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_with_ending(f, &self.result.to_string())
    }
}

impl Game {
    /// `ending` follows the moves as it is.
    pub(super) fn write_with_ending(
        &self,
        f: &mut fmt::Formatter<'_>,
        ending: &str,
    ) -> fmt::Result {
        let mut preamble = Paragraph::default();
        preamble.add_notes(&self.preamble, &self.start);
        f.write_str(&preamble.text)?;
        for tag in &self.tags {
            writeln!(f, "[{} \"{}\"]", tag.name, tag.escaped_value)?;
        }
        if !self.tags.is_empty() {
            writeln!(f)?;
        }
        let mut movetext = Paragraph::default();
        movetext.add_line(&self.main_line, self.start);
        movetext.add(ending);
        writeln!(f, "{}", movetext.text)
    }
}

impl Line {
    /// The movetext from `start`, without line breaks, such as `3... a6 4. Ba4`.
    pub fn to_text(&self, start: &Position) -> String {
        let mut paragraph = Paragraph::default();
        paragraph.add_line(self, *start);
        paragraph.text.replace('\n', " ")
    }
}

impl Paragraph {
    fn add_line(&mut self, line: &Line, mut position: Position) {
        self.add_notes(&line.introduction, &position);
        let mut interrupted = true;
        for ply in &line.plies {
            let (suffix, notes) = match ply.notes.as_slice() {
                [Note::Suffix(nag), rest @ ..] if nag.suffix().is_some() => (nag.suffix(), rest),
                notes => (None, notes),
            };
            let numbered = interrupted || position.side_to_move() == Color::White;
            let number = if numbered { move_number(&position) + " " } else { String::new() };
            self.add(&format!("{number}{}{}", position.san(ply.mv), suffix.unwrap_or("")));
            self.add_notes(notes, &position);
            interrupted = notes.iter().any(|note| !matches!(note, Note::Nag(_) | Note::Suffix(_)));
            position = ply.apply(&position);
        }
    }

    /// `position` is where the variations among the notes start.
    fn add_notes(&mut self, notes: &[Note], position: &Position) {
        for note in notes {
            match note {
                Note::Comment(text) if !braces::can_be_written(text) => {
                    self.add_comment(&text.replace('{', "(").replace('}', ")"));
                }
                Note::Comment(text) => self.add_comment(text),
                Note::RestOfLine(text) => self.add_rest_of_line(text),
                Note::Nag(nag) | Note::Suffix(nag) => self.add(&format!("${}", nag.0)),
                Note::Variation(line) => {
                    self.open_parenthesis();
                    self.add_line(line, *position);
                    self.close_parenthesis();
                }
            }
        }
    }
}
