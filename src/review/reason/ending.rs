//! Lines that decide the game: mates, forced draws, promotions and pawn endings.

use super::wording::promotion_claim;
use super::{Reason, Stance, Theme};
use crate::chess::{Color, GameInstance, Outcome, Position, Role};
use crate::review::Evaluation;
use crate::review::board::{self, officers};
use crate::review::path::Path;

/// A pawn race is easy to follow for longer than a combination is.
const FURTHEST_PROMOTION: usize = 18;
const FURTHEST_TRADE: usize = 5;
/// A repetition that takes longer may be only one of many ways to a level game.
const FURTHEST_REPETITION: usize = 3;

/// The mate that the side which begins `path` gives at its end.
pub fn mate(stance: Stance, path: &Path, evaluation: Evaluation) -> Option<Reason> {
    evaluation.mate_for(path.mover(0))?;
    let (plies, moves) = (path.moves.len(), path.moves.len().div_ceil(2));
    if !path.end().is_mate() || plies.is_multiple_of(2) {
        return None;
    }
    let claim = match stance {
        Stance::Allows => format!("It allows mate in {moves}"),
        Stance::Misses => format!("It misses mate in {moves}"),
        Stance::Achieves => format!("It mates in {moves}"),
        Stance::Threatens => format!("It threatens mate in {moves}"),
        Stance::Prevents => format!("It meets the threat of mate in {moves}"),
    };
    Some(Reason::new(Theme::Mate, stance, claim, path, plies))
}

/// The draw that the side which begins `path`, at the end of `game`, forces.
pub fn draw(
    stance: Stance,
    game: &GameInstance,
    path: &Path,
    evaluation: Evaluation,
) -> Option<Reason> {
    if !evaluation.is_dead_level() && game.outcome().is_none() {
        return None;
    }
    let (theme, draw, plies) = match (first_outcome(game, path), perpetual_check(path)) {
        (Some((Outcome::Repetition, plies @ ..=FURTHEST_REPETITION)), _) => {
            (Theme::Draw, "threefold repetition", plies)
        }
        (_, Some(plies)) => (Theme::PerpetualCheck, "perpetual check", plies),
        (Some((Outcome::Stalemate, plies)), _) => (Theme::Stalemate, "stalemate", plies),
        (Some((Outcome::InsufficientMaterial, plies @ ..=FURTHEST_TRADE)), _) => {
            (Theme::Draw, "insufficient material", plies)
        }
        (Some((Outcome::FiftyMoves, plies @ ..=FURTHEST_REPETITION)), _) => {
            (Theme::Draw, "the fifty-move rule", plies)
        }
        _ => return None,
    };
    let claim = match stance {
        Stance::Allows if plies == 0 && theme == Theme::Stalemate => {
            "It gives stalemate".to_owned()
        }
        Stance::Allows => format!("It allows a draw by {draw}"),
        Stance::Misses => format!("It misses a draw by {draw}"),
        _ => format!("It draws by {draw}"),
    };
    Some(Reason::new(theme, stance, claim, path, plies))
}

/// How `game` ends if `path` follows, and after how many plies.
fn first_outcome(game: &GameInstance, path: &Path) -> Option<(Outcome, usize)> {
    let mut game = game.clone();
    for (plies, &mv) in path.moves.iter().enumerate() {
        if let Some(outcome) = game.outcome() {
            return Some((outcome, plies));
        }
        game.play(mv).ok()?;
    }
    Some((game.outcome()?, path.moves.len()))
}

/// The plies until a position comes back, if every move but perhaps the first gives check.
fn perpetual_check(path: &Path) -> Option<usize> {
    let keys: Vec<u64> = path.positions.iter().map(Position::key).collect();
    let plies = (4..keys.len()).find(|&ply| keys[..ply].contains(&keys[ply]))?;
    let first = keys.iter().position(|&key| key == keys[plies])?;
    let mut checks = (if first < 2 { 1 } else { 3 }..=plies).step_by(2);
    checks.all(|ply| path.positions[ply].is_check()).then_some(plies)
}

/// The ply at which `side` first promotes, to its lasting profit.
pub fn promotion_ply(path: &Path, side: Color) -> Option<usize> {
    let mut plies = 0..path.moves.len();
    let ply =
        plies.find(|&ply| path.mover(ply) == side && path.moves[ply].promotion().is_some())?;
    (board::exchange(&path.positions[ply], path.moves[ply]) > 0).then_some(ply)
}

/// A pawn of the side which begins `path` runs through.
pub fn promotion(stance: Stance, path: &Path) -> Option<Reason> {
    let side = path.mover(0);
    let is_race = officers(&path.positions[0]).count() <= 2;
    let furthest = if is_race { FURTHEST_PROMOTION } else { FURTHEST_PROMOTION / 2 };
    let ply = promotion_ply(path, side).filter(|&ply| ply <= furthest)?;
    let pawn = path.trace(path.moves[ply].from(), ply, 0);
    (path.gained(side, path.moves.len()) >= 2).then(|| {
        Reason::new(Theme::Promotion, stance, promotion_claim(stance, pawn), path, ply + 1)
    })
}

/// The plies after which the last pieces are off, if that happens at once.
pub fn plies_to_pawn_ending(path: &Path) -> Option<usize> {
    let is_pawn_ending =
        |position: &Position| officers(position).is_empty() && position.by_role(Role::Pawn).any();
    path.positions.iter().take(FURTHEST_TRADE + 1).position(is_pawn_ending)
}
