//! What can be saved of a game with an illegal move.

use std::fmt;

use super::{Game, Note};

/// A game up to its first illegal move, such as the kings that an electronic board records when
/// they are put in the centre. It displays as PGN, with the rest as it was.
///
/// ```
/// use rocada::formats::pgn::Reader;
///
/// let mut entries = Reader::new("1. e4 e5 2. Ke4 1-0".as_bytes()).with_legal_parts();
/// let (entry, part) = entries.next().unwrap()?;
/// assert!(entry.game.is_err());
/// assert_eq!(part.unwrap().into_game().to_string(), "1. e4 e5 { 2. Ke4 1-0 } 1-0\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegalPart {
    /// The tags, the result, and at least one move.
    pub game: Game,
    /// The text from the illegal move on, or from the variation that has it.
    pub rest: String,
}

impl LegalPart {
    /// A game that any program can read, with the rest as a comment on its last move.
    pub fn into_game(mut self) -> Game {
        let line = &mut self.game.main_line;
        let notes = line.plies.last_mut().map_or(&mut line.introduction, |ply| &mut ply.notes);
        // The clocks and scores of later moves must not pass for this one's.
        notes.push(Note::Comment(self.rest.replace("[%", "[")));
        self.game.join_comments();
        self.game
    }
}

impl fmt::Display for LegalPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.game.write_with_ending(f, &self.rest)
    }
}
