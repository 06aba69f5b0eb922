//! Reads `table.txt`, whose first lines describe its format.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::Opening;
use crate::chess::{Move, Position};

/// Every position on a named line, by its key.
pub struct Table(HashMap<u64, Node>);

#[derive(Default)]
pub struct Node {
    pub opening: Option<Opening>,
    /// Some line arrives here by a move that is no error.
    pub is_theory: bool,
    pub moves: Vec<ListedMove>,
}

pub struct ListedMove {
    pub mv: Move,
    pub grade: Grade,
    /// How many named lines play it.
    pub lines: u16,
}

/// What a search thought of a move when the table was made.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grade {
    Sound,
    Playable,
    Error,
}

impl Table {
    pub fn built_in() -> &'static Self {
        static TABLE: LazyLock<Table> = LazyLock::new(|| {
            Table::parse(include_str!("table.txt")).expect("the built-in table is well formed")
        });
        &TABLE
    }

    pub fn get(&self, position: &Position) -> Option<&Node> {
        self.0.get(&position.key())
    }

    fn parse(text: &'static str) -> Option<Self> {
        let mut nodes = HashMap::<u64, Node>::new();
        // The positions of the current line, and which of its listed moves was played in each.
        let (mut positions, mut choices) = (vec![Position::start()], Vec::new());
        for row in text.lines().filter(|row| !row.starts_with('#')) {
            let [eco, name, shared, moves] = row.split('\t').collect::<Vec<_>>().try_into().ok()?;
            choices.truncate(shared.parse().ok()?);
            positions.truncate(choices.len() + 1);
            for word in moves.split(' ') {
                let (position, (san, grade)) = (*positions.last()?, graded(word));
                let mv = position.parse_move(san).ok()?;
                choices.push(nodes.entry(position.key()).or_default().list(mv, grade));
                let next = position.play(mv);
                nodes.entry(next.key()).or_default().is_theory |= grade != Grade::Error;
                positions.push(next);
            }
            for (position, &choice) in positions.iter().zip(&choices) {
                nodes.get_mut(&position.key())?.moves[choice].lines += 1;
            }
            nodes.get_mut(&positions.last()?.key())?.opening = Some(Opening { eco, name });
        }
        Some(Self(nodes))
    }
}

impl Node {
    /// Where `mv` is in the list, which a transposition may have put it in already.
    fn list(&mut self, mv: Move, grade: Grade) -> usize {
        self.moves.iter().position(|listed| listed.mv == mv).unwrap_or_else(|| {
            self.moves.push(ListedMove { mv, grade, lines: 0 });
            self.moves.len() - 1
        })
    }
}

fn graded(word: &str) -> (&str, Grade) {
    let marked = |mark, grade| Some((word.strip_suffix(mark)?, grade));
    marked("!?", Grade::Playable).or(marked("?", Grade::Error)).unwrap_or((word, Grade::Sound))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_names_a_position_of_its_own() {
        let rows = include_str!("table.txt").lines().filter(|row| !row.starts_with('#')).count();
        let named = Table::built_in().0.values().filter(|node| node.opening.is_some()).count();
        let first_moves = &Table::built_in().get(&Position::start()).unwrap().moves;
        let lines: u16 = first_moves.iter().map(|listed| listed.lines).sum();
        assert!(rows > 3000 && named == rows && usize::from(lines) == rows);
    }
}
