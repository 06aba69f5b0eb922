//! A player's own mistakes as puzzles, and the steps of solving one.

mod mistakes;

use super::path::Path;
use super::solutions::PUZZLE_WIN;
use super::{Advice, Attempt, Grade};
use crate::chess::{GameInstance, Move, Position};
use crate::engine::Engine;
use crate::search::Limits;

/// Four moves of the solver's, and the replies between them.
const MOST_PLIES: usize = 7;

/// What a [`Puzzle`] asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The win or the draw that the game's move missed.
    Find,
    /// What the game's move allowed. The solver takes the opponent's side.
    Punish,
    /// Any sound move in place of the game's.
    Improve,
    /// The best move of a position that comes from no game.
    Solve,
}

/// A position for a player to solve, move by move.
///
/// ```
/// use rocada::engine::Engine;
/// use rocada::formats::pgn::Reader;
/// use rocada::review::{Goal, Review};
/// use rocada::search::Limits;
///
/// let game = Reader::new(&b"1. e4 e5 2. Nf3 Qh4"[..]).next().ok_or("no game")??.game?;
/// let (mut engine, limits) = (Engine::new(), Limits::depth(6));
/// let review = Review::new(&mut engine, game.replay(), limits, || {});
/// let puzzle = &review.puzzles(&game, rocada::chess::Color::Black)[0];
/// assert_eq!(puzzle.goal, Goal::Punish);
/// let capture = puzzle.game.position().parse_move("Nxh4")?;
/// let step = puzzle.attempt(&mut engine, capture, limits).ok_or("illegal")?;
/// assert!(step.attempt.is_good() && step.next.is_none());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    /// It ends at the position to solve, and goes back far enough to show repetitions.
    pub game: GameInstance,
    /// What is asked.
    pub goal: Goal,
    /// The question, which gives no answer away.
    pub task: String,
    /// The solver's moves and the replies between them. Never empty.
    pub line: Vec<Move>,
    /// What to tell the player at the end, if the board shows a reason.
    pub lesson: Option<String>,
    /// The place of the mistake in its game, counting plies from 0.
    pub ply: Option<usize>,
    /// Other first moves that pass, whatever the search says.
    pub accepted: Vec<Move>,
    /// First moves that fail, whatever the search says.
    pub rejected: Vec<Move>,
}

/// What comes of a try at a [`Puzzle`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// The verdict.
    pub attempt: Attempt,
    /// After a good try that does not yet solve it: the rest, whose game ends with the reply.
    pub next: Option<Puzzle>,
}

impl Puzzle {
    /// A position from a collection, which may name the `best` moves and those to `avoid`.
    /// `None` if the game is over. The engine's game is replaced.
    pub fn of_position(
        engine: &mut Engine,
        game: GameInstance,
        [best, avoid]: [&[Move]; 2],
        limits: Limits,
    ) -> Option<Self> {
        let mut moves = game.position().legal_moves();
        moves.retain(|mv| !avoid.contains(mv) && (best.is_empty() || best.contains(mv)));
        engine.new_game(game.clone());
        let advice = Advice::among(engine, limits, &moves)?;
        let san = game.position().san(advice.best);
        Some(Self {
            goal: Goal::Solve,
            task: format!("Find the best move for {}.", game.position().side_to_move()),
            line: to_solve(game.position(), &advice.forcing_line())?,
            lesson: advice.reason.as_ref().map(|_| format!("{san}: {}", advice.explanation())),
            ply: None,
            accepted: best.to_vec(),
            rejected: avoid.to_vec(),
            game,
        })
    }

    /// [Judges](Attempt::judge) the solver's next move, and replies to a good one. `None` if it is
    /// illegal.
    pub fn attempt(&self, engine: &mut Engine, mv: Move, limits: Limits) -> Option<Step> {
        let mut attempt = Attempt::judge(engine, &self.game, mv, limits)?;
        attempt.grade = self.grade(&attempt);
        if !attempt.is_good() || self.goal == Goal::Improve {
            return Some(Step { attempt, next: None });
        }
        let line = if mv == self.line[0] {
            Some(self.line.clone())
        } else {
            engine.new_game(self.game.clone());
            to_solve(self.game.position(), &Advice::among(engine, limits, &[mv])?.forcing_line())
        };
        // Another way may be longer, but a puzzle must end.
        let next = line.and_then(|line| self.after(&line[..line.len().min(self.line.len())]));
        Some(Step { attempt, next })
    }

    fn grade(&self, attempt: &Attempt) -> Grade {
        let (review, mv) = (&attempt.review, attempt.review.played);
        // A collection's answer may lie deeper than the search sees, and then any quiet move
        // would seem as good.
        let is_doubtful = self.goal == Goal::Solve
            && !self.accepted.is_empty()
            && review.after.evaluation.chances(review.mover()) < PUZZLE_WIN;
        if mv == self.line[0] {
            Grade::Best
        } else if self.accepted.contains(&mv) {
            Grade::Sound
        } else if self.rejected.contains(&mv) || !attempt.is_good() || is_doubtful {
            Grade::Wrong
        } else {
            Grade::Sound
        }
    }

    /// What is left to solve after the first two plies of `line`.
    fn after(&self, line: &[Move]) -> Option<Self> {
        let (played, rest) = line.split_at_checked(2).filter(|(_, rest)| !rest.is_empty())?;
        let mut game = self.game.clone();
        played.iter().try_for_each(|&mv| game.play(mv)).ok()?;
        let (line, accepted, rejected) = (rest.to_vec(), Vec::new(), Vec::new());
        Some(Self { game, line, accepted, rejected, ..self.clone() })
    }
}

/// The part of `line` that is asked for: up to the solver's last capture, promotion or check.
fn to_solve(start: &Position, line: &[Move]) -> Option<Vec<Move>> {
    let path = Path::new(start, line.iter().copied().take(MOST_PLIES));
    let strikes = |&ply: &usize| {
        path.positions[ply].is_noisy(path.moves[ply]) || path.positions[ply + 1].is_check()
    };
    let last = (0..path.moves.len()).step_by(2).rfind(strikes).unwrap_or(0);
    Some(path.moves.get(..=last)?.to_vec())
}
