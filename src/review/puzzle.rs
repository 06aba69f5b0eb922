//! A player's own mistakes as puzzles, and the steps of solving one.

use super::solutions::PUZZLE_WIN;
use super::{Advice, Attempt, Grade, MoveReview, Reason, Review, Stance, Theme};
use crate::chess::{Color, GameInstance, Move};
use crate::engine::Engine;
use crate::formats::pgn::{Game, Line};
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

impl Review {
    /// A puzzle for each mistake of `side`, and before it another for what the mistake allowed.
    /// A side without mistakes gets its worst inaccuracy. `game` is the one that was reviewed.
    pub fn puzzles(&self, game: &Game, side: Color) -> Vec<Puzzle> {
        let errors = || {
            let all = self.plies_of(game);
            all.filter(|(_, review)| review.mover() == side && review.verdict().is_some())
        };
        let mut chosen: Vec<_> = errors().filter(|(_, it)| it.is_worth_retrying()).collect();
        if chosen.is_empty() {
            chosen
                .extend(errors().max_by(|a, b| a.1.lost_chances().total_cmp(&b.1.lost_chances())));
        }
        let both = |(ply, review)| [punish(game, ply, review), retry(game, ply, review)];
        chosen.into_iter().flat_map(both).flatten().collect()
    }

    /// The position before the marked move at `ply`, to try again.
    pub fn retry(&self, game: &Game, ply: usize) -> Option<Puzzle> {
        let (_, review) = self.plies_of(game).find(|&(other, _)| other == ply)?;
        retry(game, ply, review)
    }
}

fn retry(game: &Game, ply: usize, review: &MoveReview) -> Option<Puzzle> {
    let (played, best) = (name(review), review.better_line());
    let side = review.mover();
    let (goal, line, task) = match &review.reason {
        Some(reason) if review.misses_something() => {
            (Goal::Find, best, format!("{played} missed {}. Find it for {side}.", prize(reason)))
        }
        _ => {
            let task = format!("{played} was played. Find a better move for {side}.");
            (Goal::Improve, best.get(..1)?, task)
        }
    };
    Some(Puzzle {
        game: lead_up(game, ply, review),
        goal,
        task,
        line: to_solve(line)?,
        lesson: Some(format!("{played}: {}", review.comment()?)),
        ply: Some(ply),
        accepted: review.solutions.as_ref().map(|it| it.moves.clone()).unwrap_or_default(),
        rejected: vec![review.played],
    })
}

fn punish(game: &Game, ply: usize, review: &MoveReview) -> Option<Puzzle> {
    // Taking back is no puzzle.
    let is_tactic = |theme: Theme| theme.is_tactic() && theme != Theme::BadTrade;
    let reason =
        review.reason.as_ref().filter(|it| it.stance == Stance::Allows && is_tactic(it.theme))?;
    let (mut game, played) = (lead_up(game, ply, review), name(review));
    game.play(review.played).ok()?;
    Some(Puzzle {
        game,
        goal: Goal::Punish,
        task: format!("{played} allowed {}. Find it for {}.", prize(reason), !review.mover()),
        line: to_solve(&reason.line)?,
        lesson: Some(format!("{played}: {reason}")),
        ply: Some(ply),
        accepted: Vec::new(),
        rejected: Vec::new(),
    })
}

/// `2... Qh4`
fn name(review: &MoveReview) -> String {
    Line::from_moves(&[review.played]).to_text(&review.position)
}

/// What there is to find, without the means.
fn prize(reason: &Reason) -> &'static str {
    match reason.theme {
        Theme::Mate => "a mate",
        Theme::PerpetualCheck | Theme::Stalemate | Theme::Draw => "a draw",
        Theme::Promotion => "a way to promote",
        theme if theme.is_tactic() => "a win of material",
        _ => "a strong move",
    }
}

/// The moves before `ply` that a repetition could reach back to, and at least the last one.
fn lead_up(game: &Game, ply: usize, review: &MoveReview) -> GameInstance {
    let first = ply.saturating_sub(usize::from(review.position.halfmove_clock()).clamp(1, 100));
    let (earlier, recent) = game.main_line.plies[..ply].split_at(first);
    let start = earlier.iter().fold(game.start, |position, ply| ply.apply(&position));
    let mut lead_up = GameInstance::new(start, game.variant);
    recent.iter().for_each(|ply| lead_up.play(ply.mv).expect("the moves of a game are legal"));
    lead_up
}

/// The part of `line` that is asked for. It ends with a move of the solver's.
fn to_solve(line: &[Move]) -> Option<Vec<Move>> {
    let last = line.len().min(MOST_PLIES).checked_sub(1)?;
    Some(line[..=last - last % 2].to_vec())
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
            line: to_solve(&advice.forcing_line())?,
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
            to_solve(&Advice::among(engine, limits, &[mv])?.forcing_line())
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
