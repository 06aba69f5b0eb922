//! The one place where text becomes output.
//!
//! XBoard matches loosely: a stray `Draw` forfeits the game, and `not found` ends the match. So
//! only lines made of protocol words and numbers go out as they are. Free text and echoed input
//! get a prefix that clients know, and the phrases that XBoard hunts for are put in capitals.

use std::fmt::Display;
use std::mem;

/// XBoard acts on these wherever they stand in a line.
const ALWAYS_MISREAD: &[&str] = &[
    "Draw",
    "game is a draw",
    "not found",
    "No such file",
    "No remote directory",
    "Permission denied",
    "can't alloc",
    "unknown host",
];
/// In an error, these make XBoard forfeit the game or stop sending the command of that name.
const MISREAD_IN_ERRORS: &[&str] =
    &["illegal", "llegal", "time", "otim", "draw", "analyze", "protover"];
/// These make XBoard take a refused move for a refused command, and leave the move on its board.
const MISREAD_IN_REFUSALS: &[&str] = &[
    "accepted", "analyze", "bk", "board", "computer", "depth", "draw", "hint", "name", "otim",
    "protover", "random", "rating", "result", "time", "variant",
];
const LONGEST_ECHO: usize = 80;
const LONGEST_NOTE: usize = 400;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Protocol {
    #[default]
    Cecp,
    Uci,
}

/// Lines waiting to be written.
#[derive(Debug, Default)]
pub(super) struct Output {
    pub protocol: Protocol,
    text: String,
}

impl Output {
    /// A line of the protocol itself. It must hold no free text and nothing that the client wrote.
    pub fn send(&mut self, line: impl Display) {
        let line = line.to_string();
        debug_assert!(!line.contains('\n'));
        self.text.push_str(&line);
        self.text.push('\n');
    }

    /// Text for people, of any number of lines, which clients pass over.
    pub fn note(&mut self, text: impl Display) {
        let prefix = match self.protocol {
            Protocol::Cecp => "#",
            Protocol::Uci => "info string",
        };
        self.text.push_str(&comment(prefix, &text.to_string()));
    }

    /// One of CECP's messages for people, such as `telluser`.
    pub fn tell(&mut self, command: &str, text: impl Display) {
        // XBoard takes three dots for a move only where they are the second word.
        let text = printable(&text.to_string(), LONGEST_NOTE);
        let parts: Vec<_> = text.split("...").map(|part| defuse(part.to_owned(), &[])).collect();
        self.send(format_args!("{command} {}", parts.join("...")));
    }

    /// Refuses a command.
    pub fn error(&mut self, reason: impl Display, command: &str) {
        let reason = printable(&reason.to_string(), LONGEST_NOTE);
        let line = format!("Error ({reason}): {}", printable(command, LONGEST_ECHO));
        match self.protocol {
            Protocol::Cecp => self.send(defuse(line, MISREAD_IN_ERRORS)),
            Protocol::Uci => self.note(line),
        }
    }

    /// Refuses a move, so that a CECP client takes it back.
    pub fn illegal_move(&mut self, reason: impl Display, text: &str) {
        let line = format!("Illegal move ({reason}): {}", printable(text, LONGEST_ECHO));
        match self.protocol {
            Protocol::Cecp => self.send(defuse(line.replace('?', ""), MISREAD_IN_REFUSALS)),
            Protocol::Uci => self.note(line),
        }
    }

    pub fn illegal_position(&mut self, reason: impl Display) {
        let line = format!("Illegal position: {}", printable(&reason.to_string(), LONGEST_NOTE));
        match self.protocol {
            Protocol::Cecp => self.send(defuse(format!("tellusererror {line}"), &[])),
            Protocol::Uci => self.note(line),
        }
    }

    pub fn take(&mut self) -> String {
        mem::take(&mut self.text)
    }
}

/// `text` as whole lines behind `prefix`. They are harmless even to a client that reads comments.
pub(super) fn comment(prefix: &str, text: &str) -> String {
    let lines = text.lines().map(|line| format!("{prefix} {}", printable(line, LONGEST_NOTE)));
    lines.map(|line| defuse(line.trim_end().to_owned(), &[]) + "\n").collect()
}

/// An option's text as it can be declared, or nothing if a client could misread it.
pub(super) fn declarable(value: &str) -> &str {
    let is_plain = !value.contains('"') && defuse(printable(value, LONGEST_NOTE), &[]) == value;
    if is_plain { value } else { "" }
}

/// At most `limit` characters of `text`, with a space for any that could break a line.
fn printable(text: &str, limit: usize) -> String {
    let blank = |letter: char| letter.is_control() || letter.is_whitespace();
    text.chars().take(limit).map(|letter| if blank(letter) { ' ' } else { letter }).collect()
}

fn defuse(line: String, misread_here: &[&str]) -> String {
    // The two that the operating system says read better in small letters.
    let mut line = line.replace("No such file", "no such file");
    line = line.replace("Permission denied", "permission denied");
    // XBoard plays the word after three dots as a move.
    while line.contains("...") {
        line = line.replace("...", "..");
    }
    // Capitals can spell a new phrase ("BOARDraw"), so look again after each.
    let phrases = || ALWAYS_MISREAD.iter().chain(misread_here);
    while let Some(phrase) = phrases().find(|&phrase| line.contains(phrase)) {
        line = line.replace(phrase, &phrase.to_uppercase());
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(protocol: Protocol, write: impl FnOnce(&mut Output)) -> String {
        let mut output = Output { protocol, ..Output::default() };
        write(&mut output);
        output.take()
    }

    #[test]
    fn every_line_of_a_note_is_a_harmless_comment() {
        let note = |out: &mut Output| out.note("White to move\n\n... Draw\rNo such file");
        assert_eq!(written(Protocol::Cecp, note), "# White to move\n#\n# .. DRAW no such file\n");
        assert!(
            written(Protocol::Uci, note).starts_with("info string White to move\ninfo string\n")
        );
    }

    #[test]
    fn an_error_names_no_command_that_xboard_would_switch_off() {
        let error = written(Protocol::Cecp, |out| out.error("illegal value", "time not found"));
        assert_eq!(error, "Error (ILLEGAL value): TIME NOT FOUND\n");
    }

    #[test]
    fn a_refused_move_cannot_pass_for_a_refused_command() {
        let refusal = written(Protocol::Cecp, |out| out.illegal_move("not a move", "boar?draw"));
        assert_eq!(refusal, "Illegal move (not a move): BOARDRAW\n");
    }

    #[test]
    fn an_echo_is_one_short_line() {
        let command = format!("a\u{2028}b\0{}", "é".repeat(500));
        let error = written(Protocol::Cecp, |out| out.error("unknown command", &command));
        assert_eq!(error, format!("Error (unknown command): a b {}\n", "é".repeat(76)));
    }

    #[test]
    fn a_value_that_would_break_its_declaration_is_left_out() {
        assert_eq!(declarable("/books/main.bin"), "/books/main.bin");
        assert_eq!(["a\"b", "a\nb", "/Draws.bin"].map(declarable), [""; 3]);
    }
}
