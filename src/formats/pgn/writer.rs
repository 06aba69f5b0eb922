//! Writing a game as PGN.

use std::fmt;

use super::{Game, Line, Note};
use crate::chess::{Color, Position};

/// Lines break between tokens only, so a long comment runs past this.
const LINE_WIDTH: usize = 79;

/// `12.` before a move of White's and `12...` before one of Black's.
pub fn move_number(position: &Position) -> String {
    format!("{}{}", position.fullmove_number(), position.side_to_move().pick(".", "..."))
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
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
        movetext.add(&self.result.to_string());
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

#[derive(Default)]
struct Paragraph {
    text: String,
    column: usize,
    /// Opening parentheses wait for the token that they are joined to.
    pending: String,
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
                // Other programs would end the comment at its first closing brace.
                Note::Comment(text) if text.contains('}') => {
                    self.add(&format!("{{ {} }}", text.replace('{', "(").replace('}', ")")));
                }
                Note::Comment(text) => self.add(&format!("{{ {text} }}")),
                Note::RestOfLine(text) => self.add_rest_of_line(text),
                Note::Nag(nag) | Note::Suffix(nag) => self.add(&format!("${}", nag.0)),
                Note::Variation(line) => {
                    self.pending.push('(');
                    self.add_line(line, *position);
                    if self.pending.is_empty() { self.append(")") } else { self.add(")") }
                }
            }
        }
    }

    fn add_rest_of_line(&mut self, text: &str) {
        if text.starts_with('%') {
            self.append("");
            self.end_line();
        }
        self.add(text);
        self.end_line();
    }

    fn add(&mut self, token: &str) {
        let width = self.pending.len() + token.lines().next().unwrap_or("").chars().count();
        // The extra column is room for a closing parenthesis.
        if self.column + 1 + width >= LINE_WIDTH {
            self.end_line();
        } else if self.column > 0 {
            self.pending.insert(0, ' ');
        }
        self.append(token);
    }

    fn append(&mut self, token: &str) {
        let addition = std::mem::take(&mut self.pending) + token;
        self.text += &addition;
        self.column = match addition.rsplit_once('\n') {
            Some((_, last_line)) => last_line.chars().count(),
            None => self.column + addition.chars().count(),
        };
    }

    fn end_line(&mut self) {
        if self.column > 0 {
            self.text.push('\n');
            self.column = 0;
        }
    }
}
