//! The names of openings, and the moves of named theory.
//!
//! The names are Lichess's (CC0). They go by position, so the order of the moves does not matter.
//! The table is read at its first use.
//!
//! ```
//! use rocada::chess::GameInstance;
//! use rocada::openings::Opening;
//!
//! let mut game = GameInstance::default();
//! for text in ["Nf3", "Nc6", "e4", "e5", "Bb5", "h5"] {
//!     game.play_text(text)?;
//! }
//! assert_eq!(Opening::of_game(&game).ok_or("no name")?.to_string(), "C60 Ruy Lopez");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod table;

use std::cmp::Reverse;
use std::fmt;

use super::BookMove;
use crate::chess::{GameInstance, Move, Position};
use table::{Grade, Table};

/// A named position.
#[doc(alias = "ECO")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Opening {
    /// Its code in the Encyclopaedia of Chess Openings, such as `B90`.
    pub eco: &'static str,
    /// Such as `Sicilian Defense: Najdorf Variation, English Attack`.
    pub name: &'static str,
}

impl Opening {
    /// The name of exactly this position.
    pub fn of(position: &Position) -> Option<Self> {
        Table::built_in().get(position)?.opening
    }

    /// The last position of `game` that has a name.
    pub fn of_game(game: &GameInstance) -> Option<Self> {
        let earlier = game.history().map(|(position, _)| position);
        earlier.chain([game.position()]).rev().find_map(Self::of)
    }

    /// The name without its variation, such as `Sicilian Defense`.
    pub fn family(self) -> &'static str {
        self.name.split_once(": ").map_or(self.name, |(family, _)| family)
    }

    /// The rest of the name, such as `Najdorf Variation, English Attack`.
    pub fn variation(self) -> Option<&'static str> {
        self.name.split_once(": ").map(|(_, variation)| variation)
    }
}

/// The code and the name.
impl fmt::Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.eco, self.name)
    }
}

/// Whether `mv` follows a named line or transposes into one.
///
/// Gambits count. Outright errors that happen to have a name, such as the moves that allow Fool's
/// Mate, do not.
pub fn is_theory(position: &Position, mv: Move) -> bool {
    let table = Table::built_in();
    let listed = table.get(position).and_then(|node| node.moves.iter().find(|it| it.mv == mv));
    match listed {
        Some(listed) => listed.grade != Grade::Error,
        None => {
            position.is_legal(mv) && table.get(&position.play(mv)).is_some_and(|it| it.is_theory)
        }
    }
}

/// The built-in book: the table's sound moves, the most favoured first. A move weighs as many as
/// the named lines that follow it.
pub(crate) fn sound_moves(position: &Position) -> Vec<BookMove> {
    let listed = Table::built_in().get(position).into_iter().flat_map(|node| &node.moves);
    let sound = listed.filter(|listed| listed.grade == Grade::Sound);
    let mut moves: Vec<_> = sound.map(|it| BookMove { mv: it.mv, weight: it.lines }).collect();
    moves.sort_by_key(|entry| Reverse(entry.weight));
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(moves: &str) -> GameInstance {
        let mut game = GameInstance::default();
        moves.split_whitespace().for_each(|text| _ = game.play_text(text).unwrap());
        game
    }

    fn ends_with_theory(moves: &str) -> bool {
        game(moves).history().next_back().is_some_and(|(position, mv)| is_theory(position, mv))
    }

    #[test]
    fn a_game_has_the_name_of_its_last_named_position_by_any_order_of_moves() {
        let name = |moves| Opening::of_game(&game(moves)).map(|opening| opening.to_string());
        assert_eq!(name(""), None);
        assert_eq!(name("e4 e5 f4").unwrap(), "C30 King's Gambit");
        assert_eq!(name("f4 e5 e4 a5 a4").unwrap(), "C30 King's Gambit");
        assert_eq!(name("c4 g6 d4 Nf6 Nc3 d5").unwrap(), "D80 Grünfeld Defense");
        assert_eq!(Opening::of(game("e4 e5 f4 a5").position()), None);
    }

    #[test]
    fn a_name_has_a_family_and_may_have_a_variation() {
        let parts = |moves| Opening::of_game(&game(moves)).map(|it| (it.family(), it.variation()));
        assert_eq!(parts("e4 c5"), Some(("Sicilian Defense", None)));
        assert_eq!(parts("e4 c5 c3"), Some(("Sicilian Defense", Some("Alapin Variation"))));
    }

    #[test]
    fn gambits_are_theory_and_named_blunders_are_not() {
        for moves in ["e4", "e4 e5 f4", "f4 e5 e4", "e4 e5 d4 exd4 c3", "d4 Nf6 c4 e5"] {
            assert!(ends_with_theory(moves), "{moves}");
        }
        for moves in ["f3 e5 g4", "g4 e5 f3", "e4 e5 Ke2", "e4 e5 Nf3 Nc6 Nxe5", "e4 e5 Ba6"] {
            assert!(!ends_with_theory(moves), "{moves}");
        }
        assert!(!is_theory(&Position::start(), Move::NULL));
    }

    #[test]
    fn the_book_favours_main_lines_and_leaves_out_doubtful_ones() {
        let book = |moves| {
            let position = *game(moves).position();
            sound_moves(&position).iter().map(|entry| position.san(entry.mv)).collect::<Vec<_>>()
        };
        assert_eq!(book("")[..2], ["e4", "d4"]);
        for (moves, doubtful) in
            [("", "g4"), ("", "f3"), ("e4 e5", "f4"), ("d4", "e5"), ("d4 d5", "e4")]
        {
            assert!(book(moves).len() > 1 && !book(moves).contains(&doubtful.to_owned()));
        }
        assert_eq!(book("a4 h5 a5"), [""; 0]);
    }
}
