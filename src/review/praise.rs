//! Finding the few moves that deserve an exclamation mark.

use super::analysis::shallower;
use super::path::Path;
use super::reason::Gain;
use super::{Finding, MoveReview, Praise, board};
use crate::engine::Engine;
use crate::search::Limits;

/// Winning chances in percent: a position holds above the first, and is lost below the second.
const HOLDS: f64 = 42.0;
const LOST: f64 = 25.0;
/// The points by which a sacrifice must beat the next best move.
const SACRIFICE_MARGIN: f64 = 5.0;
/// In pawns: the exchange, or a piece for a pawn.
const SMALLEST_SACRIFICE: i32 = 2;
/// Material that is back within this many plies was traded, not given.
const QUICK_RETURN: usize = 2;

/// The engine stands before the move. The board rules out most moves, which saves their searches.
pub fn find(engine: &mut Engine, review: &MoveReview, limits: Limits) -> Option<Praise> {
    let (us, played) = (review.mover(), review.played);
    let chances = review.after.evaluation.chances(us);
    if review.best_move() != Some(played) || chances < HOLDS {
        return None;
    }
    let next_best = |engine: &mut Engine, limits| {
        Finding::among(engine, limits, |mv| mv != played).map(|finding| finding.evaluation)
    };

    if is_sacrifice(engine, review, limits) {
        let other = next_best(engine, limits)?;
        let alone_mates =
            review.after.evaluation.mate_for(us).is_some() && other.mate_for(us).is_none();
        if alone_mates || chances - other.chances(us) >= SACRIFICE_MARGIN {
            return Some(Praise::Sacrifice);
        }
    }
    let mut others_lose =
        |limits| next_best(engine, limits).is_some_and(|other| other.chances(us) <= LOST);
    (!is_obvious(review) && others_lose(shallower(limits)) && others_lose(limits))
        .then_some(Praise::OnlyMove)
}

/// Anyone takes what is offered, gets out of check, stops mate in one and moves an attacked piece.
fn is_obvious(review: &MoveReview) -> bool {
    let (position, played) = (&review.position, review.played);
    position.is_noisy(played) && board::exchange(position, played) >= 0
        || position.pass().is_none_or(|passed| passed.has_mate_in_one())
        || board::is_en_prise(position, played.from())
        || position.play(played).is_mate()
}

/// Whether a piece that was safe is offered, and stays lost for a while if it is taken.
fn is_sacrifice(engine: &mut Engine, review: &MoveReview, limits: Limits) -> bool {
    let (position, played) = (&review.position, review.played);
    let is_offered = !played.is_castling()
        && !position.is_check()
        && board::exchange(position, played) <= -SMALLEST_SACRIFICE
        && !board::is_en_prise(position, played.from());
    if !is_offered {
        return false;
    }
    let next = position.play(played);
    engine.game_mut().play(played).expect("the move was played before");
    let accepted = Finding::among(engine, limits, |mv| board::takes_on(&next, mv, played.to()));
    engine.game_mut().undo();
    accepted.is_some_and(|accepted| {
        let path = Path::new(position, [played].into_iter().chain(accepted.best_line));
        let us = review.mover();
        let last = (1 + QUICK_RETURN).min(path.moves.len());
        path.gained(us, last) < 0 || Gain::find(&path, !us).is_some()
    })
}
