//! What a line looks like, before anything tries to read it.

/// Whether a line is blank or a comment.
pub fn says_nothing(line: &str) -> bool {
    let line = line.trim();
    line.is_empty() || line.starts_with('#') || line.starts_with("//")
}

/// What the first line of a text says about the text: positions, or PGN? A faulty one is
/// recognised too, so that the right reader can say what is wrong with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstLine {
    /// A FEN or `startpos`, perhaps after a label.
    Position,
    /// People paste it as a position, but a game may also begin with it.
    FenTag,
    /// Any other tag, a comment, or move one.
    Game,
    /// Such as a title, or the header of a table.
    Other,
}

impl FirstLine {
    /// Judges a line that is neither blank nor a comment.
    pub fn of(line: &str) -> Self {
        let line = line.trim_start();
        // Even a faulty FEN has several slashes in a word, which no move and no result has.
        let is_board = |word: &str| word.matches('/').count() > 2 && !word.contains("//");
        let is_setup = |word: &str| is_board(word) || word.eq_ignore_ascii_case("startpos");
        let has_setup = line.split_whitespace().take(3).any(is_setup);
        let is_fen_tag = line.get(..4).is_some_and(|tag| tag.eq_ignore_ascii_case("[FEN"));
        match line {
            _ if has_setup && is_fen_tag => Self::FenTag,
            _ if line.starts_with(['[', '{']) => Self::Game,
            _ if has_setup => Self::Position,
            _ if line.starts_with("1.") => Self::Game,
            _ => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_position_is_told_from_a_game() {
        for (line, expected) in [
            ("position fen 4k3/8/8/8/8/4P3/4K3 w", FirstLine::Position),
            ("startpos moves e2e4", FirstLine::Position),
            (" [fen \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"]", FirstLine::FenTag),
            ("[Site \"a/b/c/d\"]", FirstLine::Game),
            ("1. e4 1/2-1/2", FirstLine::Game),
            ("From https://lichess.org/study/abc", FirstLine::Other),
            ("PuzzleId,FEN,Moves", FirstLine::Other),
        ] {
            assert_eq!(FirstLine::of(line), expected, "{line}");
        }
    }
}
