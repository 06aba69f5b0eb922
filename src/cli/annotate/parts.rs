//! Cutting games into parts, so that all the threads can work on one game.
//!
//! Each part starts from an empty hash table. So the cuts, and with a limit of depth or nodes the
//! results, are the same however many threads there are.

use std::sync::Arc;

use indicatif::ProgressBar;

use super::player::Player;
use crate::chess::{Color, GameInstance};
use crate::cli::files::ReadingArgs;
use crate::engine::Engine;
use crate::formats::pgn::{Entry, Game, GameError, ReadError};
use crate::review::{self, Review};
use crate::search::Limits;

/// Long enough for the table to carry a combination back to where it began.
const PLIES_IN_A_PART: usize = 16;

/// A game to review, without the notes that the review will replace.
pub struct Source {
    pub number: u64,
    pub game: Game,
    pub player: Option<Color>,
}

/// Text that goes through as it is.
pub struct Copied {
    pub number: u64,
    pub text: String,
    pub refusal: Option<String>,
    /// The players, if it is a game of other people.
    pub players: Vec<String>,
}

pub struct Part {
    pub source: Arc<Source>,
    /// The number of its last ply.
    end: usize,
}

impl Part {
    pub fn is_last(&self) -> bool {
        self.end == self.source.game.main_line.plies.len()
    }
}

pub enum Job {
    Copy(Copied),
    Review(Part),
}

pub enum Done {
    Copy(Copied),
    Part(Part, Review),
}

pub struct Planner {
    pub reading: ReadingArgs,
    pub player: Option<Player>,
    pub replaces_scores: bool,
}

impl Planner {
    pub fn jobs(&self, entry: Result<Entry, ReadError>) -> Vec<Result<Job, ReadError>> {
        let source = match entry.map(|entry| self.source(entry)) {
            Ok(Ok(source)) => Arc::new(source),
            Ok(Err(copied)) => return vec![Ok(Job::Copy(copied))],
            Err(error) => return vec![Err(error)],
        };
        let plies = source.game.main_line.plies.len();
        let ends = (0..plies.max(1)).step_by(PLIES_IN_A_PART).rev().map(|back| plies - back);
        ends.map(|end| Ok(Job::Review(Part { source: Arc::clone(&source), end }))).collect()
    }

    /// For a progress bar.
    pub fn count_positions(&self, entries: impl Iterator<Item = Result<Entry, ReadError>>) -> u64 {
        let sources = entries.filter_map(|entry| self.source(entry.ok()?).ok());
        sources.map(|source| source.game.main_line.plies.len() as u64).sum()
    }

    fn source(&self, entry: Entry) -> Result<Source, Copied> {
        let Entry { number, line_number, text, game } = entry;
        let copy = || Copied { number, text: text.clone(), refusal: None, players: Vec::new() };
        let refuse = |why: String| Copied {
            refusal: Some(format!("game {number} (line {line_number}): {why}")),
            ..copy()
        };
        let mut game = match game {
            // A stray number or result is no game, and would not be written back as it was.
            Ok(game) if game.tags.is_empty() && game.main_line.plies.is_empty() => {
                return Err(copy());
            }
            Ok(game) => game,
            Err(GameError::OnlyComments) => return Err(copy()),
            Err(error) => return Err(refuse(self.reading.explain(&error, &text))),
        };
        let player =
            self.player.as_ref().map(|player| player.side_in(&game)).transpose().map_err(refuse)?;
        if player == Some(None) {
            let players = ["White", "Black"].into_iter().filter_map(|tag| game.tag(tag)).collect();
            return Err(Copied { players, ..copy() });
        }
        review::remove_annotations(&mut game);
        if self.replaces_scores {
            review::remove_scores(&mut game);
        }
        Ok(Source { number, game, player: player.flatten() })
    }
}

#[derive(Clone)]
pub struct Reviewer {
    pub limits: Limits,
    pub finds_solutions: bool,
    pub progress: ProgressBar,
}

impl Reviewer {
    pub fn carry_out(
        &self,
        engine: &mut Engine,
        job: Result<Job, ReadError>,
    ) -> Result<Done, ReadError> {
        let part = match job? {
            Job::Copy(copied) => return Ok(Done::Copy(copied)),
            Job::Review(part) => part,
        };
        let Source { game, player, .. } = &*part.source;
        let mut played = GameInstance::new(game.start, game.variant);
        for ply in &game.main_line.plies[..part.end] {
            played.play(ply.mv).expect("the moves of a game are legal");
        }
        let on_move = || self.progress.inc(1);
        let mut review = Review::of_last_plies(
            engine,
            played.clone(),
            PLIES_IN_A_PART,
            *player,
            self.limits,
            on_move,
        );
        if self.finds_solutions {
            review.find_solutions(engine, played, self.limits);
        }
        Ok(Done::Part(part, review))
    }
}
