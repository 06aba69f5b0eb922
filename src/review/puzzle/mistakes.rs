//! Setting the mistakes of a game as puzzles.

use super::{Goal, Puzzle, to_solve};
use crate::chess::{Color, GameInstance};
use crate::engine::Engine;
use crate::formats::pgn::{Game, Line};
use crate::review::{MoveReview, Reason, Review, Stance, Theme, Verdict};
use crate::search::Limits;

impl Review {
    /// A puzzle for each mistake of `side`, and before it another for what the mistake allowed.
    /// A side without mistakes gets its worst inaccuracy. `game` is the one that was reviewed.
    pub fn puzzles(&self, game: &Game, side: Color) -> Vec<Puzzle> {
        choose(game, self.plies_of(game).filter(|(_, review)| review.mover() == side))
    }

    /// The position before the marked move at `ply`, to try again.
    pub fn retry(&self, game: &Game, ply: usize) -> Option<Puzzle> {
        let (_, review) = self.plies_of(game).find(|&(other, _)| other == ply)?;
        retry(game, ply, review)
    }
}

impl Puzzle {
    /// The [puzzles](Review::puzzles) of `sides`, in the order of the game. Where Rocada has
    /// reviewed it before, only the marked moves are searched. The engine's game is replaced.
    pub fn of_game(engine: &mut Engine, game: &Game, sides: &[Color], limits: Limits) -> Vec<Self> {
        let is_reviewed = game.tag("Annotator").is_some_and(|name| name.starts_with("Rocada"));
        let is_marked =
            |side: &Color| is_reviewed && game.tag(&format!("{side}Accuracy")).is_some();
        let reviews = if sides.iter().all(is_marked) {
            review_marked_moves(engine, game, sides, limits)
        } else {
            let player = sides.first().copied().filter(|_| sides.len() == 1);
            let review =
                Review::of_last_plies(engine, game.replay(), usize::MAX, player, limits, || {});
            review.moves.into_iter().enumerate().collect()
        };
        let of_side = |&side: &Color| {
            let own = reviews.iter().filter(|(_, review)| review.mover() == side);
            choose(game, own.map(|(ply, review)| (*ply, review)))
        };
        let mut puzzles: Vec<_> = sides.iter().flat_map(of_side).collect();
        puzzles.sort_by_key(|puzzle| puzzle.ply);
        puzzles
    }
}

fn review_marked_moves(
    engine: &mut Engine,
    game: &Game,
    sides: &[Color],
    limits: Limits,
) -> Vec<(usize, MoveReview)> {
    engine.new_game(game.replay());
    let mut reviews = Vec::new();
    for (index, ply) in game.main_line.plies.iter().enumerate().rev() {
        // Where a person's own mark has the place of ours, the comment still has the verdict.
        let is_error = Verdict::ALL.iter().any(|verdict| {
            let word = format!("{verdict}.");
            ply.mark() == Some(verdict.nag()) || ply.comments().any(|text| text.contains(&word))
        });
        if is_error && sides.contains(&!engine.game().position().side_to_move()) {
            reviews.extend(MoveReview::of_last_move(engine, limits).map(|review| (index, review)));
        }
        engine.game_mut().undo();
    }
    reviews
}

/// From the reviews of one side's moves, each with its ply.
fn choose<'a>(game: &Game, reviews: impl Iterator<Item = (usize, &'a MoveReview)>) -> Vec<Puzzle> {
    let errors = reviews.filter(|(_, review)| review.verdict().is_some());
    let (mut chosen, slight): (Vec<_>, Vec<_>) = errors.partition(|(_, it)| it.is_worth_retrying());
    if chosen.is_empty() {
        chosen.extend(
            slight.into_iter().max_by(|a, b| a.1.lost_chances().total_cmp(&b.1.lost_chances())),
        );
    }
    let both = |(ply, review)| [punish(game, ply, review), retry(game, ply, review)];
    chosen.into_iter().flat_map(both).flatten().collect()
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
        line: to_solve(&review.position, line)?,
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
        line: to_solve(&reason.position, &reason.line)?,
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
