//! Cutting games into parts, so that all the threads can work on one game.
//!
//! Each part starts from an empty hash table. So the cuts, and with a limit of depth or nodes the
//! results, are the same however many threads there are.

use std::io::Read;
use std::ops::Range;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::source::{Rest, Source};
use crate::chess::{GameInstance, Position};
use crate::cli::files::ReadingArgs;
use crate::engine::Engine;
use crate::formats::pgn::{Entry, GameError, LegalPart, ReadError, Reader};
use crate::review::{self, Player, Review};
use crate::search::Limits;

/// Long enough for the table to carry a combination back to where it began.
const PLIES_IN_A_PART: usize = 16;
/// The fifty-move rule ends a game before any earlier position could matter.
const PLIES_REMEMBERED: usize = 100;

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
    /// The plies that lead up to it, and its own.
    plies: Range<usize>,
    /// Before the first of them.
    start: Position,
}

impl Part {
    pub fn is_last(&self) -> bool {
        self.plies.end == self.source.game.main_line.plies.len()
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
    pub fn jobs(
        &self,
        entry: Result<(Entry, Option<LegalPart>), ReadError>,
    ) -> Vec<Result<Job, ReadError>> {
        let source = match entry.map(|entry| self.source(entry)) {
            Ok(Ok(source)) => Arc::new(source),
            Ok(Err(copied)) => return vec![Ok(Job::Copy(copied))],
            Err(error) => return vec![Err(error)],
        };
        let moves = &source.game.main_line.plies;
        let ends =
            (0..moves.len().max(1)).step_by(PLIES_IN_A_PART).rev().map(|back| moves.len() - back);
        let (mut played, mut start) = (0, source.game.start);
        let part = |end: usize| {
            let first = end.saturating_sub(PLIES_IN_A_PART + PLIES_REMEMBERED);
            start = moves[played..first].iter().fold(start, |position, ply| ply.apply(&position));
            played = first;
            Ok(Job::Review(Part { source: Arc::clone(&source), plies: first..end, start }))
        };
        ends.map(part).collect()
    }

    /// For a progress bar.
    pub fn count_positions(&self, games: Reader<impl Read>) -> u64 {
        let sources = games.with_legal_parts().filter_map(|entry| self.source(entry.ok()?).ok());
        sources.map(|source| source.game.main_line.plies.len() as u64).sum()
    }

    fn source(&self, (entry, legal_part): (Entry, Option<LegalPart>)) -> Result<Source, Copied> {
        let Entry { number, line_number, text, game } = entry;
        let copy = || Copied { number, text: text.clone(), refusal: None, players: Vec::new() };
        let locate = |why: &str| format!("game {number} (line {line_number}): {why}");
        let refuse = |why: String| Copied { refusal: Some(locate(&why)), ..copy() };
        let (mut game, rest) = match game {
            // A stray number or result is no game, and would not be written back as it was.
            Ok(game) if game.tags.is_empty() && game.main_line.plies.is_empty() => {
                return Err(copy());
            }
            Ok(game) => (game, None),
            Err(GameError::OnlyComments) => return Err(copy()),
            Err(error) => {
                let why = self.reading.explain(&error, &text);
                // Our notes in the rest could not be told from a person's, once the move is mended.
                match legal_part.filter(|part| !review::was_reviewed_further(&part.game)) {
                    Some(part) => (part.game, Some(Rest { text: part.rest, fault: locate(&why) })),
                    None => return Err(refuse(why)),
                }
            }
        };
        let player = self.player.as_ref().map(|player| player.side_in(&game)).transpose();
        let player = player.map_err(|error| refuse(error.to_string()))?;
        if player == Some(None) {
            let players = ["White", "Black"].into_iter().filter_map(|tag| game.tag(tag)).collect();
            return Err(Copied { players, refusal: rest.map(|rest| rest.fault), ..copy() });
        }
        review::remove_annotations(&mut game);
        if self.replaces_scores {
            review::remove_scores(&mut game);
        }
        Ok(Source { number, game, player: player.flatten(), rest })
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
        let mut played = GameInstance::new(part.start, game.variant);
        for ply in &game.main_line.plies[part.plies.clone()] {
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
