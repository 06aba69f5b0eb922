//! The positions to analyse, from lines or from games.

use std::fmt::Display;
use std::io;
use std::iter;

use crate::chess::{GameInstance, Variant};
use crate::cli::files::{Input, Pasted, ReadingArgs, positions};
use crate::formats::pgn::{self, GameError};

pub struct Question {
    /// With its moves, so that repetitions count.
    pub game: GameInstance,
    pub id: Option<String>,
    /// The number of the PGN game that it comes from.
    pub source: Option<u64>,
}

/// A position, or why a line or a game gives none.
pub struct Entry {
    pub line_number: u64,
    pub question: Result<Question, String>,
}

pub type Entries = Box<dyn Iterator<Item = io::Result<Entry>> + Send>;

impl Entry {
    pub fn pasted(line_number: u64, pasted: Result<Pasted, impl Display>) -> Self {
        let question = pasted.map_err(|error| error.to_string()).map(|Pasted { game, record }| {
            Question { game, id: record.operand("id").map(str::to_owned), source: None }
        });
        Self { line_number, question }
    }

    /// The same game after each of its moves, and before the first.
    pub fn every_position(self) -> Box<dyn Iterator<Item = Self> + Send> {
        let Self { line_number, question: Ok(Question { game, id, source }) } = self else {
            return Box::new(iter::once(self));
        };
        let mut so_far = GameInstance::new(*game.start(), game.variant());
        Box::new((0..=game.moves().len()).map(move |plies| {
            if plies > 0 {
                so_far.play(game.moves()[plies - 1]).expect("the moves of a game are legal");
            }
            let question = Ok(Question { game: so_far.clone(), id: id.clone(), source });
            Self { line_number, question }
        }))
    }
}

pub fn from_lines(input: Input, variant: Variant, reading: ReadingArgs) -> Entries {
    let lines = positions::Reader::new(input, variant, reading.language);
    let entry =
        |line: positions::Entry| Entry::pasted(line.line_number, line.row.map(|it| it.pasted));
    Box::new(lines.map(move |line| line.map(entry)))
}

pub fn from_games(input: Input, reading: ReadingArgs) -> Entries {
    let entry = move |pgn::Entry { number, line_number, text, game }| {
        let question = match game {
            Ok(game) if game.tags.is_empty() && game.main_line.plies.is_empty() => return None,
            Ok(game) => Ok(Question { game: game.replay(), id: None, source: Some(number) }),
            Err(GameError::OnlyComments) => return None,
            Err(error) => Err(format!("game {number}: {}", reading.explain(&error, &text))),
        };
        Some(Entry { line_number, question })
    };
    Box::new(
        reading
            .games(input)
            .filter_map(move |read| read.map(entry).map_err(io::Error::other).transpose()),
    )
}
