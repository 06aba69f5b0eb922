//! Lines that decide the game: mates, forced draws, promotions and pawn endings.

use super::wording::promotion_claim;
use super::{Reason, Stance, Theme};
use crate::chess::{Color, Position, Role};
use crate::review::Evaluation;
use crate::review::board::{self, officers};
use crate::review::path::Path;

/// A pawn race is easy to follow for longer than a combination is.
const FURTHEST_PROMOTION: usize = 18;
const FURTHEST_TRADE: usize = 5;

/// The mate that the side which begins `path` gives at its end.
pub fn mate(stance: Stance, path: &Path, evaluation: Evaluation) -> Option<Reason> {
    evaluation.mate_for(path.mover(0))?;
    let (plies, moves) = (path.moves.len(), path.moves.len().div_ceil(2));
    if !board::is_mate(path.end()) || plies.is_multiple_of(2) {
        return None;
    }
    let claim = match stance {
        Stance::Allows => format!("It allows mate in {moves}"),
        Stance::Misses => format!("It misses mate in {moves}"),
        Stance::Achieves => format!("It mates in {moves}"),
        Stance::Prevents => format!("It meets the threat of mate in {moves}"),
    };
    Some(Reason::new(Theme::Mate, stance, claim, path, plies))
}

/// The draw that the side which begins `path` forces.
pub fn draw(stance: Stance, path: &Path, evaluation: Evaluation) -> Option<Reason> {
    if !evaluation.is_dead_level() {
        return None;
    }
    let bare = path.positions.iter().position(Position::is_insufficient_material);
    let (theme, draw, plies) = if let Some(plies) = perpetual_check(path) {
        (Theme::PerpetualCheck, "perpetual check", plies)
    } else if !path.end().has_moves() && !path.end().is_check() {
        (Theme::Stalemate, "stalemate", path.moves.len())
    } else {
        (Theme::Draw, "insufficient material", bare.filter(|&ply| ply <= FURTHEST_TRADE)?)
    };
    let claim = match stance {
        Stance::Allows if plies == 0 && theme == Theme::Stalemate => {
            "It gives stalemate".to_owned()
        }
        Stance::Allows => format!("It allows a draw by {draw}"),
        Stance::Misses => format!("It misses a draw by {draw}"),
        Stance::Achieves | Stance::Prevents => format!("It draws by {draw}"),
    };
    Some(Reason::new(theme, stance, claim, path, plies))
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
    let ply = promotion_ply(path, side).filter(|&ply| ply <= FURTHEST_PROMOTION)?;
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
