//! Where no material changes hands: the term of the classical evaluation that tells lines apart.

use super::{Reason, Stance, Theme};
use crate::chess::Color;
use crate::eval::classical::{Term, breakdown};
use crate::review::path::Path;

/// The plies between which a term is read. It must agree in every settled position among them.
const FIRST_PLY: usize = 2;
const LAST_PLY: usize = 6;
/// In centipawns.
const SMALLEST_CONCESSION: i32 = 40;
const SMALLEST_IMPROVEMENT: i32 = 20;

/// A term, whether it is the mover's own score in it, and what a change for the worse means.
const CONCESSIONS: [(Term, bool, &str); 5] = [
    (Term::KingSafety, true, "It leaves the king less safe"),
    (Term::KingSafety, false, "It eases the pressure on the enemy king"),
    (Term::PawnStructure, true, "It leaves the pawns weaker"),
    (Term::PassedPawns, false, "It gives the opponent a dangerous passed pawn"),
    (Term::Mobility, true, "It leaves the pieces less active"),
];

const IMPROVEMENTS: [(Term, bool, &str); 6] = [
    (Term::KingSafety, true, "It makes the king safer"),
    (Term::KingSafety, false, "It adds to the pressure on the enemy king"),
    (Term::PawnStructure, false, "It weakens the enemy pawns"),
    (Term::PassedPawns, true, "It makes more of a passed pawn"),
    (Term::Mobility, true, "It makes the pieces more active"),
    (Term::Placement, true, "It improves the placing of the men"),
];

/// What is worse all along `played` than all along `best`.
pub fn concession(played: &Path, best: &Path) -> Option<Reason> {
    let us = played.mover(0);
    let changes = CONCESSIONS.into_iter().filter_map(|(term, is_ours, claim)| {
        let worst_of_best = scores(best, term, us, is_ours)?.into_iter().min()?;
        let best_of_played = scores(played, term, us, is_ours)?.into_iter().max()?;
        Some((worst_of_best - best_of_played, term, claim))
    });
    let (change, term, claim) = changes.max_by_key(|&(change, ..)| change)?;
    let refutation = played.without_first();
    (change >= SMALLEST_CONCESSION).then(|| {
        Reason::new(Theme::Positional(term), Stance::Allows, claim.to_owned(), &refutation, 3)
    })
}

/// What the first move of `path` makes better, and the line keeps so.
pub fn improvement(path: &Path) -> Option<Reason> {
    let us = path.mover(0);
    let changes = IMPROVEMENTS.into_iter().filter_map(|(term, is_ours, claim)| {
        let [now, next] = [0, 1].map(|ply| score(path, ply, term, us, is_ours));
        let later = scores(path, term, us, is_ours)?.into_iter().min()?;
        Some((next.min(later) - now, term, claim))
    });
    let (change, term, claim) = changes.max_by_key(|&(change, ..)| change)?;
    (change >= SMALLEST_IMPROVEMENT)
        .then(|| Reason::new(Theme::Positional(term), Stance::Achieves, claim.to_owned(), path, 1))
}

/// `None` if material changes hands, which would swamp the term.
fn scores(path: &Path, term: Term, us: Color, is_ours: bool) -> Option<Vec<i32>> {
    let settled = (FIRST_PLY..=LAST_PLY.min(path.moves.len())).filter(|&ply| path.is_settled(ply));
    let read = |ply| (path.gained(us, ply) == 0).then(|| score(path, ply, term, us, is_ours));
    settled.map(read).collect()
}

/// More is better for `us`.
fn score(path: &Path, ply: usize, term: Term, us: Color, is_ours: bool) -> i32 {
    let terms = breakdown(&path.positions[ply]);
    if is_ours { terms.score(term, us) } else { -terms.score(term, !us) }
}
