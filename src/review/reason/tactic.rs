//! Naming the pattern by which a line wins a man.

use super::gain::Capture;
use crate::chess::{Position, Role, Square, attacks};
use crate::review::board::{self, behind, guards, reach, targets, worth, worth_at};
use crate::review::path::Path;

/// A blow may be followed by one exchange or check before the man falls.
const LONGEST_DELAY: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    /// The man can be taken where it stands.
    Hanging,
    Fork(Role, Role),
    Pin {
        pinned: Role,
        to: Role,
    },
    Skewer {
        front: Role,
        back: Role,
    },
    Discovered {
        target: Role,
    },
    Trapped(Role),
    RemovedDefender {
        guard: Role,
        is_taken: bool,
    },
    MateThreat,
    PromotionThreat,
}

/// How `victim` comes to fall in `path`, which the winner begins.
pub fn find(path: &Path, victim: Capture) -> Option<Tactic> {
    let blows = || {
        let plies = (victim.ply.saturating_sub(LONGEST_DELAY)..victim.ply).step_by(2);
        plies.map(|ply| Blow::new(path, victim, ply))
    };
    if is_hanging(path, victim) {
        return Some(Tactic::Hanging);
    }
    let patterns =
        [Blow::discovery, Blow::fork, Blow::skewer, Blow::pin, Blow::trap, Blow::removed_defender];
    blows()
        .find_map(|blow| patterns.iter().find_map(|pattern| pattern(&blow)))
        .or_else(|| protected_capture(path, victim))
        .or_else(|| blows().find_map(|blow| blow.mate_threat()))
        .or_else(|| promotion_threat(path, victim))
}

fn is_hanging(path: &Path, victim: Capture) -> bool {
    let start = &path.positions[0];
    let stays = victim.origin == victim.square && victim.ply <= LONGEST_DELAY;
    let is_plain = |mv| start.exchange_gains(mv, 50) && board::exchange(start, mv) > 0;
    let takes_it = |&mv: &_| board::takes_on(start, mv, victim.square);
    match victim.ply {
        0 => is_plain(path.moves[0]),
        _ => stays && start.legal_moves().into_iter().filter(takes_it).any(is_plain),
    }
}

/// A capture of a guarded man that cannot be answered.
fn protected_capture(path: &Path, victim: Capture) -> Option<Tactic> {
    let (before, after) = (&path.positions[victim.ply], &path.positions[victim.ply + 1]);
    let mv = path.moves[victim.ply];
    let retakers = after.attackers(mv.to(), after.side_to_move(), after.occupied());
    let is_retaken = path.victim_square(victim.ply + 1) == Some(mv.to());
    if is_retaken || before.exchange_gains(mv, 50) {
        return None;
    }
    let uncovered = uncovered_attacks(path, victim.ply).map(|(_, target)| role_at(after, target));
    if let Some(target) = uncovered.max_by_key(|&role| worth(role)) {
        return (worth(target) >= worth_at(after, mv.to()))
            .then_some(Tactic::Discovered { target });
    }
    let retaker = retakers.into_iter().min_by_key(|&square| worth_at(after, square))?;
    let (pinner, back) = pin_on(after, retaker)?;
    let leaves_the_line = !attacks::line(pinner, back).contains(mv.to());
    (leaves_the_line && pinner != mv.to() && worth_at(after, back) > worth_at(after, mv.to()))
        .then(|| Tactic::Pin { pinned: role_at(after, retaker), to: role_at(after, back) })
}

/// The victim gives itself up for a pawn that was about to promote.
fn promotion_threat(path: &Path, victim: Capture) -> Option<Tactic> {
    let ply = victim.ply.checked_sub(1)?;
    let square = path.victim_square(ply).filter(|&square| square == victim.square)?;
    let is_pawn = role_at(&path.positions[ply], square) == Role::Pawn;
    (is_pawn && path.mover(0).rank(square.rank()) == 6 && victim.role != Role::Pawn)
        .then_some(Tactic::PromotionThreat)
}

/// A move of the winner's, before the one that takes the victim.
struct Blow<'a> {
    path: &'a Path,
    victim: Capture,
    ply: usize,
    before: &'a Position,
    after: &'a Position,
    /// Where the man that moved, the victim, and the man that will take it stand after the blow.
    striker: Square,
    prey: Square,
    captor: Square,
}

impl<'a> Blow<'a> {
    fn new(path: &'a Path, victim: Capture, ply: usize) -> Self {
        Self {
            path,
            victim,
            ply,
            before: &path.positions[ply],
            after: &path.positions[ply + 1],
            striker: path.moves[ply].to(),
            prey: path.trace(victim.square, victim.ply, ply + 1),
            captor: path.trace(path.moves[victim.ply].from(), victim.ply, ply + 1),
        }
    }

    fn role(&self, square: Square) -> Role {
        role_at(self.after, square)
    }

    /// Whether the attack from `attacker` is what the victim falls to: that man takes it, or it
    /// sells itself for what it can get.
    fn falls_to(&self, attacker: Square) -> bool {
        let last_move = self.victim.ply - 1;
        let is_desperado = self.path.moves[last_move].from() == self.prey
            && self.path.victim_square(last_move) == Some(self.victim.square);
        let is_taken = self.prey == self.victim.square && self.captor == attacker;
        reach(self.after, attacker).contains(self.prey) && (is_taken || is_desperado)
    }

    /// The dearest man besides the victim that `attacker` threatens, if it is worth saving first.
    fn other_target(&self, attacker: Square) -> Option<Role> {
        let others = targets(self.after, attacker) & !self.prey.bitboard();
        let dearest = others.into_iter().map(|square| self.role(square)).max_by_key(|&r| worth(r));
        dearest.filter(|&role| worth(role) >= worth(self.victim.role).min(3))
    }

    fn fork(&self) -> Option<Tactic> {
        let forked = targets(self.after, self.striker) | self.prey.bitboard();
        let mut roles: Vec<_> = forked.into_iter().map(|square| self.role(square)).collect();
        roles.sort_by_key(|&role| -worth(role));
        (self.other_target(self.striker).is_some() && self.falls_to(self.striker))
            .then(|| Tactic::Fork(roles[0], roles[1]))
    }

    fn discovery(&self) -> Option<Tactic> {
        uncovered_attacks(self.path, self.ply).find_map(|(slider, target)| {
            let is_busy = self.other_target(self.striker).is_some();
            let works = if target == self.prey {
                is_busy && self.falls_to(slider)
            } else {
                worth_at(self.after, target) >= worth(self.victim.role).min(3)
                    && self.falls_to(self.striker)
            };
            works.then(|| Tactic::Discovered { target: self.role(target) })
        })
    }

    /// The man in front moves away, and the one behind it is taken.
    fn skewer(&self) -> Option<Tactic> {
        let front = self.path.moves[self.ply + 1].from();
        let is_behind = behind(self.after, self.striker, front) == Some(self.prey);
        if !is_behind || self.captor != self.striker || self.prey != self.victim.square {
            return None;
        }
        let (front, back) = (self.role(front), self.role(self.prey));
        Some(if worth(front) >= worth(back) {
            Tactic::Skewer { front, back }
        } else {
            Tactic::Pin { pinned: front, to: back }
        })
    }

    /// The blow pins the victim, or attacks it while it is pinned.
    fn pin(&self) -> Option<Tactic> {
        let (pinner, back) = pin_on(self.after, self.prey)?;
        let is_held = self.prey == self.victim.square || self.victim.square == pinner;
        let is_attacked = reach(self.after, self.striker).contains(self.prey);
        (is_held && is_attacked && !self.after.is_check() && self.victim.role != Role::Pawn)
            .then(|| Tactic::Pin { pinned: self.role(self.prey), to: self.role(back) })
    }

    fn trap(&self) -> Option<Tactic> {
        let is_cornered = self.victim.role != Role::Pawn
            && board::is_en_prise(self.after, self.prey)
            && pin_on(self.after, self.prey).is_none();
        let mut flights = self.after.legal_moves().into_iter().filter(|mv| mv.from() == self.prey);
        (is_cornered && flights.all(|mv| board::exchange(self.after, mv) < 0))
            .then(|| Tactic::Trapped(self.role(self.prey)))
    }

    /// The victim was attacked and guarded. Its guard is taken, or has to move.
    fn removed_defender(&self) -> Option<Tactic> {
        let (square, capture) = (self.victim.square, self.path.moves[self.victim.ply]);
        let was_safe = self.prey == square
            && self.ply + 2 == self.victim.ply
            && reach(self.before, capture.from()).contains(square)
            && self.captor != self.striker
            && board::prize(self.before, square) == 0;
        let then = &self.path.positions[self.victim.ply];
        if !was_safe || board::exchange(then, capture) <= 0 {
            return None;
        }
        let reply = self.path.moves[self.ply + 1];
        let is_forced =
            reply.to() == self.striker || targets(self.after, self.striker).contains(reply.from());
        let is_drawn_away = is_forced && !guards(then, square).contains(reply.to());
        let guard = guards(self.before, square)
            .into_iter()
            .find(|&guard| guard == self.striker || guard == reply.from() && is_drawn_away)?;
        Some(Tactic::RemovedDefender {
            guard: role_at(self.before, guard),
            is_taken: guard == self.striker,
        })
    }

    /// The blow threatens mate, and the man falls straight after the defence.
    fn mate_threat(&self) -> Option<Tactic> {
        let is_next = self.ply + 2 == self.victim.ply;
        (is_next && self.after.pass()?.has_mate_in_one()).then_some(Tactic::MateThreat)
    }
}

/// Each man whose line `ply` opens, with the enemy man that it now threatens.
fn uncovered_attacks(path: &Path, ply: usize) -> impl Iterator<Item = (Square, Square)> {
    let (after, mv) = (&path.positions[ply + 1], path.moves[ply]);
    let others = after.by_color(path.mover(ply)) & !mv.to().bitboard();
    others.into_iter().filter(move |_| !mv.is_castling()).flat_map(move |slider| {
        let opened = move |&target: &Square| attacks::between(slider, target).contains(mv.from());
        targets(after, slider).into_iter().filter(opened).map(move |target| (slider, target))
    })
}

/// The man that pins the one on `square`, and the dearer one behind it.
fn pin_on(position: &Position, square: Square) -> Option<(Square, Square)> {
    let enemy = !position.piece_at(square)?.color();
    position.attackers(square, enemy, position.occupied()).into_iter().find_map(|pinner| {
        let back = behind(position, pinner, square)?;
        let is_exposed = worth_at(position, back) > worth_at(position, pinner)
            || (guards(position, back) & !square.bitboard()).is_empty();
        (is_exposed && worth_at(position, back) > worth_at(position, square))
            .then_some((pinner, back))
    })
}

/// Only castling leaves the square of a move empty, and then it was the king that moved.
fn role_at(position: &Position, square: Square) -> Role {
    position.piece_at(square).map_or(Role::King, |piece| piece.role())
}
