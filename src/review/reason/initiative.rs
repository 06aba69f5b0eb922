//! What one line forces and the other does not, where no material is won.

use super::comparison::Comparison;
use super::{Reason, Stance, Theme};
use crate::chess::{Position, Role};
use crate::review::board::{self, worth, worth_at};
use crate::review::path::Path;

/// What the other line shows no more than this many plies later comes anyway.
const PLIES_OF_GRACE: usize = 3;
const MOST_CHECKS_SHOWN: usize = 4;
/// A passed pawn is a danger from this rank on, counted from 0.
const SIXTH_RANK: u8 = 5;

/// What begins at some ply of a line: its name, and the plies that show it.
type Sighting = Option<(String, usize)>;

/// Something to look for in a line.
pub struct Motif {
    theme: Theme,
    /// It begins no later than this ply, and only forcing moves lead to it.
    latest: usize,
    sight: fn(&Path, usize) -> Sighting,
}

pub const LOST_CASTLING: Motif =
    Motif { theme: Theme::LostCastling, latest: 4, sight: check_that_stops_castling };
pub const KING_HUNT: Motif = Motif { theme: Theme::KingAttack, latest: 2, sight: run_of_checks };
pub const SACRIFICE: Motif = Motif { theme: Theme::Sacrifice, latest: 0, sight: sacrifice };
pub const PASSED_PAWN: Motif = Motif { theme: Theme::PassedPawn, latest: 2, sight: pawn_run };
pub const TEMPO: Motif = Motif { theme: Theme::Tempo, latest: 0, sight: gain_of_time };
pub const DOUBLED_PAWNS: Motif = Motif { theme: Theme::DoubledPawns, latest: 0, sight: doubling };

impl Motif {
    /// The move allows it, or else misses it.
    pub fn find(&self, lines: &Comparison) -> Option<Reason> {
        let sides = [
            (Stance::Allows, "allows", &lines.refutation, &lines.best, 1),
            (Stance::Misses, "misses", &lines.best, &lines.played, 0),
        ];
        // A side that stands worse even after its best move has missed no attack.
        let is_better = lines.before.centipawns(lines.us) > 0;
        sides.into_iter().filter(|it| it.0 == Stance::Allows || is_better).find_map(
            |(stance, verb, path, other, first)| {
                let sight = |path: &Path, ply| {
                    (ply + 1 < path.moves.len()).then(|| (self.sight)(path, ply)).flatten()
                };
                let is_forced = |&ply: &usize| ply == 0 || path.is_forcing(ply - 2);
                let starts = (0..path.moves.len()).take(self.latest + 1);
                let mut plies = starts.step_by(2).take_while(is_forced);
                let (name, plies) = plies.find_map(|ply| sight(path, ply))?;
                let mut others = (first..=self.latest + PLIES_OF_GRACE)
                    .step_by(2)
                    .filter_map(|ply| sight(other, ply));
                let claim = format!("It {verb} {name}");
                others
                    .all(|it| it.0 != name)
                    .then(|| Reason::new(self.theme, stance, claim, path, plies))
            },
        )
    }
}

fn check_that_stops_castling(path: &Path, ply: usize) -> Sighting {
    let (checked, them) = (&path.positions[ply + 1], path.mover(ply + 1));
    let can_castle = |it: &Position| (it.castling_rooks() & it.by_color(them)).any();
    (checked.is_check() && can_castle(checked) && !can_castle(&path.positions[ply + 2]))
        .then(|| (format!("a check that costs {them} the right to castle"), ply + 2))
}

/// Two checks in a row or more, from which the king has to run.
fn run_of_checks(path: &Path, ply: usize) -> Sighting {
    let answers = (ply + 1..path.moves.len()).step_by(2);
    let answers: Vec<_> =
        answers.take_while(|&ply| path.positions[ply].is_check()).take(MOST_CHECKS_SHOWN).collect();
    let runs = answers.iter().any(|&ply| path.role(ply) == Role::King && path.taken(ply) == 0);
    let pieces =
        board::officers(&path.positions[ply]) & path.positions[ply].by_color(path.mover(ply));
    let has_an_army =
        pieces.count() > 1 && (pieces & path.positions[ply].by_role(Role::Queen)).any();
    (answers.len() >= 2 && runs && has_an_army).then(|| {
        ("an attack on the king with a run of checks".to_owned(), ply + 2 * answers.len() - 1)
    })
}

/// A piece is given for a lesser man, and not won straight back.
fn sacrifice(path: &Path, ply: usize) -> Sighting {
    let (us, mv) = (path.mover(ply), path.moves[ply]);
    let is_given = path.taken(ply) > 0
        && path.takes_back(ply + 1)
        && path.counts(us, ply + 2..=ply + 2).all(|count| count <= path.gained(us, ply) - 2);
    is_given
        .then(|| (format!("a strong sacrifice of the {} on {}", path.role(ply), mv.to()), ply + 2))
}

/// A passed pawn gets to the sixth rank within two moves, and is not taken there.
fn pawn_run(path: &Path, ply: usize) -> Sighting {
    let (us, from) = (path.mover(ply), path.moves[ply].from());
    let is_its_move = |&later: &usize| path.trace(path.moves[later].from(), later, ply) == from;
    let moves = (ply..path.moves.len() - 1).step_by(2).take(2).take_while(is_its_move);
    let last = moves.filter(|&ply| us.rank(path.moves[ply].to().rank()) >= SIXTH_RANK).last()?;
    let to = path.moves[last].to();
    let runs = path.role(ply) == Role::Pawn
        && board::is_passed(&path.positions[ply], us, from)
        && to.file() == from.file()
        && !path.loses_idly(path.trace(from, ply, 0), last + 4);
    runs.then(|| (format!("the advance of the passed pawn to {to}"), last + 1))
}

/// An even trade of pieces ends with a pawn on the file of another, and none beside them.
fn doubling(path: &Path, ply: usize) -> Sighting {
    let (them, square) = (path.mover(ply + 1), path.moves[ply].to());
    let is_trade =
        path.taken(ply) > 1 && path.takes_back(ply + 1) && path.taken(ply) == path.taken(ply + 1);
    let pawns = path.positions[ply + 2].pieces(them, Role::Pawn).into_iter();
    let files_away: Vec<_> = pawns.map(|pawn| pawn.file().abs_diff(square.file())).collect();
    let is_doubled = files_away.iter().filter(|&&files| files == 0).count() > 1;
    (is_trade && path.role(ply + 1) == Role::Pawn && is_doubled && !files_away.contains(&1)).then(
        || {
            (
                format!("a trade on {square} that leaves {them} with doubled, isolated pawns"),
                ply + 2,
            )
        },
    )
}

/// A man is chased at once, or the queen is drawn out by a trade and then chased.
fn gain_of_time(path: &Path, ply: usize) -> Sighting {
    let draws_the_queen = path.taken(ply) > 0
        && path.takes_back(ply + 1)
        && path.role(ply + 1) == Role::Queen
        && path.moves.get(ply + 3).is_some_and(|flight| flight.from() == path.moves[ply].to());
    chase(path, if draws_the_queen { ply + 2 } else { ply })
}

/// A man attacks a dearer one, which has to give way and does nothing by it.
fn chase(path: &Path, ply: usize) -> Sighting {
    let (next, blow, flight) = (&path.positions[ply + 1], path.moves[ply], path.moves[ply + 1]);
    let (hunter, prey, them) = (path.role(ply), path.role(ply + 1), path.mover(ply + 1));
    let is_attacked = board::reach(next, blow.to()).contains(flight.from())
        && worth_at(next, flight.from()) > worth(hunter)
        && board::is_en_prise(next, flight.from());
    let gives_way = them.rank(flight.to().rank()) <= them.rank(flight.from().rank())
        && path.taken(ply + 1) == 0
        && !path.positions[ply + 2].is_check();
    let is_telling = prey == Role::Queen || hunter == Role::Pawn;
    (is_attacked && gives_way && path.taken(ply) == 0 && is_telling).then(|| {
        (format!("a {hunter} move that drives the {prey} away with gain of time"), ply + 2)
    })
}
