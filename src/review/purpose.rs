//! What a move does that anyone can see, for a hint whose line wins nothing.

use super::Phase;
use super::board::{self, is_en_prise, reach, worth};
use crate::chess::{Move, Position, Role, Square};

/// A sentence without its full stop. `last_capture` is the opponent's move, if it took something.
pub fn of(position: &Position, last_capture: Option<Move>, mv: Move) -> Option<String> {
    let (role, victim) = (position.mover(mv).role(), position.victim(mv));
    if position.legal_moves().len() == 1 {
        return Some("It is your only move".to_owned());
    }
    match victim {
        Some(_) if last_capture.is_some_and(|last| last.to() == mv.to()) => {
            Some(format!("It takes back on {}", mv.to()))
        }
        Some(victim) if position.checkers().contains(mv.to()) => {
            Some(format!("It takes the {victim} that gives check"))
        }
        _ if position.is_check() && role == Role::King => Some("It steps out of check".to_owned()),
        _ if position.is_check() => Some(format!("It blocks the check with the {role}")),
        Some(victim) if worth(victim) == worth(role) && board::exchange(position, mv) == 0 => {
            Some(if victim == role {
                format!("It trades {role}s")
            } else {
                format!("It trades the {role} for a {victim}")
            })
        }
        Some(victim) => Some(format!("It takes a {victim}")),
        None => rescue(position, mv)
            .or_else(|| development(position, mv))
            .or_else(|| activity(position, mv)),
    }
}

/// The dearest man that could be won before the move, and cannot after it.
fn rescue(position: &Position, mv: Move) -> Option<String> {
    let next = position.play(mv);
    let is_saved = |&(_, square): &(Role, Square)| {
        let now = if square == mv.from() { mv.to() } else { square };
        is_en_prise(position, square) && board::prize(&next, now) == 0
    };
    let ours = position.men().filter(|(man, _)| man.color() == position.side_to_move());
    let saved = ours.map(|(man, square)| (man.role(), square)).filter(is_saved);
    let (role, square) = saved.max_by_key(|&(role, _)| worth(role))?;
    Some(if square == mv.from() {
        format!("It takes the attacked {role} to safety")
    } else {
        format!("It defends the {role} on {square}")
    })
}

fn development(position: &Position, mv: Move) -> Option<String> {
    let (role, us) = (position.mover(mv).role(), position.side_to_move());
    let leaves_home = us.rank(mv.from().rank()) == 0 && us.rank(mv.to().rank()) > 0;
    let is_central = [mv.to().file(), mv.to().rank()].iter().all(|line| (3..=4).contains(line));
    let is_open = |square: Square| {
        position.by_role(Role::Pawn).into_iter().all(|pawn| pawn.file() != square.file())
    };
    match role {
        _ if mv.is_castling() => Some("It tucks the king away, and brings a rook out".to_owned()),
        Role::Knight | Role::Bishop if leaves_home => {
            Some(format!("It brings the {role} into play"))
        }
        Role::Pawn if is_central && board::officers(position).any() => {
            Some("It puts a pawn in the centre".to_owned())
        }
        Role::Pawn if board::is_passed(position, us, mv.to()) => {
            Some("It pushes the passed pawn".to_owned())
        }
        Role::Rook if is_open(mv.to()) && !is_open(mv.from()) => {
            Some("It puts the rook on an open file".to_owned())
        }
        _ => None,
    }
}

/// What the move attacks, or whom it makes room for.
fn activity(position: &Position, mv: Move) -> Option<String> {
    let (role, us, next) = (position.mover(mv).role(), position.side_to_move(), position.play(mv));
    let new_reach = reach(&next, mv.to()) & !reach(position, mv.from());
    let challenged = (new_reach & next.pieces(!us, Role::Pawn)).first();
    let is_freed = |bishop| reach(&next, bishop).count() >= reach(position, bishop).count() + 2;
    let freed = position.pieces(us, Role::Bishop).into_iter().find(|&bishop| is_freed(bishop));
    let off_centre = |it: Square| (2 * it.file()).abs_diff(7) + (2 * it.rank()).abs_diff(7);
    let is_ending = Phase::of(position) == Phase::Ending;
    match (role, challenged, freed) {
        _ if next.is_check() => Some(format!("It gives check with the {role}")),
        (Role::Pawn, Some(pawn), _) => Some(format!("It challenges the pawn on {pawn}")),
        (Role::Pawn, _, Some(bishop)) => {
            Some(format!("It opens a line for the bishop on {bishop}"))
        }
        (Role::King, ..) if is_ending && off_centre(mv.to()) < off_centre(mv.from()) => {
            Some("It brings the king towards the centre".to_owned())
        }
        _ => None,
    }
}
