//! Filling lines of movetext.

use super::GameResult;

/// The PGN standard wants lines under 80 characters.
const LINE_WIDTH: usize = 79;

#[derive(Default)]
pub(super) struct Paragraph {
    pub text: String,
    column: usize,
    /// Opening parentheses wait for the token that they are joined to.
    pending: String,
}

impl Paragraph {
    /// Adds a token after a space, or on a new line.
    pub fn add(&mut self, token: &str) {
        if !self.has_room_for(token) {
            self.end_line();
        } else if self.column > 0 {
            self.pending.insert(0, ' ');
        }
        self.append(token);
    }

    pub fn open_parenthesis(&mut self) {
        self.pending.push('(');
    }

    pub fn close_parenthesis(&mut self) {
        if self.pending.is_empty() && self.column < LINE_WIDTH {
            self.append(")")
        } else {
            self.add(")")
        }
    }

    /// A comment that fits on a line stays whole. Its own line breaks are kept.
    pub fn add_comment(&mut self, text: &str) {
        let comment = format!("{{ {text} }}");
        if self.pending.len() + comment.chars().count() < LINE_WIDTH - 1 {
            return self.add(&comment);
        }
        for (index, line) in comment.split('\n').enumerate() {
            let mut pieces = pieces(line);
            if index > 0 {
                self.append("\n");
                self.append(pieces.next().unwrap_or(""));
            }
            pieces.for_each(|piece| self.add(piece));
        }
    }

    /// A long `;` comment goes on after another `;`. A `%` line is for a program, and stays whole.
    pub fn add_rest_of_line(&mut self, text: &str) {
        if text.starts_with('%') {
            self.append("");
            self.end_line();
        }
        if text.starts_with('%') || text.chars().count() < LINE_WIDTH {
            self.add(text);
        } else {
            for (index, piece) in pieces(text).enumerate() {
                if index > 0 && !self.has_room_for(piece) {
                    self.end_line();
                    self.append(";");
                    self.pending.push(' ');
                    self.append(piece);
                } else {
                    self.add(piece);
                }
            }
        }
        self.end_line();
    }

    fn has_room_for(&self, token: &str) -> bool {
        let width = self.pending.len() + token.lines().next().unwrap_or("").chars().count();
        // The extra column is room for a closing parenthesis.
        self.column + 1 + width < LINE_WIDTH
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

/// Cuts a line of a comment at the spaces that may become line breaks.
fn pieces(line: &str) -> impl Iterator<Item = &str> {
    let spaces = line.match_indices(' ').map(|(at, _)| at);
    let breaks = spaces.filter(|&at| may_break(&line[..at], &line[at + 1..]));
    let mut start = 0;
    breaks.chain([line.len()]).map(move |end| &line[std::mem::replace(&mut start, end + 1)..end])
}

fn may_break(before: &str, after: &str) -> bool {
    let word = before.rsplit(' ').next().unwrap_or(before);
    // Other programs take such a line for an escape, a tag or a game, even in a comment.
    let is_misleading = after.starts_with(['%', '[']) && !after.starts_with("[%");
    let is_new_game = after.starts_with("1.") && GameResult::parse(word).is_some();
    // Many find `[%clk 0:05:00]` only if it has its one space.
    let is_in_command = word.starts_with("[%") && !word.contains(']');
    // A reader trims the comment, which would take the break away again.
    let is_at_edge = matches!(before, "{" | ";") || after == "}";
    let is_blank =
        after.is_empty() || after.starts_with(' ') || before.bytes().rev().all(|it| it == b' ');
    !(is_misleading || is_new_game || is_in_command || is_at_edge || is_blank)
}
