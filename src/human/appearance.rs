//! What strikes the eye about a move, before any calculation.

use super::form::{Form, flag, grade};
use crate::chess::{Bitboard, Color, GameInstance, Move, Position, Role, Square, attacks};

/// In centipawns: a pawn, the exchange, a piece, a rook or more.
const STAKES: [i32; 4] = [50, 150, 280, 450];

/// A position, with the moves that led to it.
pub(super) struct Scene<'a> {
    position: &'a Position,
    us: Color,
    their_last: Option<Move>,
    their_last_took: Option<Role>,
    /// The latest first.
    our_last: [Option<Move>; 2],
    earlier_keys: Vec<u64>,
    ours_at_stake: Danger,
    theirs_at_stake: Danger,
}

/// The men of one side that can be taken with profit, and the largest profit.
struct Danger {
    men: Bitboard,
    worst: i32,
}

impl Danger {
    fn to(side: Color, position: &Position) -> Self {
        let mut danger = Self { men: Bitboard::EMPTY, worst: 0 };
        for square in position.by_color(side) & !position.by_role(Role::King) {
            let Some(attacker) = cheapest(position, attackers(position, square, !side)) else {
                continue;
            };
            let worth = position.piece_at(square).map_or(0, |man| man.role().exchange_value());
            let profit = match attacker {
                _ if attackers(position, square, side).is_empty() => worth,
                Role::King => 0,
                _ => worth - attacker.exchange_value(),
            };
            if profit >= STAKES[0] {
                danger =
                    Self { men: danger.men | square.bitboard(), worst: danger.worst.max(profit) };
            }
        }
        danger
    }
}

impl<'a> Scene<'a> {
    pub fn new(game: &'a GameInstance) -> Self {
        let (position, us) = (game.position(), game.position().side_to_move());
        let ago = |plies: usize| game.history().nth_back(plies).filter(|&(_, mv)| mv != Move::NULL);
        Self {
            position,
            us,
            their_last: ago(0).map(|(_, mv)| mv),
            their_last_took: ago(0).and_then(|(before, mv)| before.victim(mv)),
            our_last: [1, 3].map(|plies| ago(plies).map(|(_, mv)| mv)),
            earlier_keys: game.earlier_keys(),
            ours_at_stake: Danger::to(us, position),
            theirs_at_stake: Danger::to(!us, position),
        }
    }

    pub fn describe_position(&self, form: &mut Form) {
        let (position, us) = (self.position, self.us);
        let placed =
            |role: Role, square: Square| role.index() * 64 + square.relative_to(us).index();
        for side in [us, !us] {
            let men = position.men().filter(|(man, _)| man.color() == side);
            form.answer_any(men.map(|(man, square)| placed(man.role(), square)), 6 * 64);
        }
        let arrival = |mv: Move| Some(placed(position.piece_at(mv.to())?.role(), mv.to()));
        form.answer_any(self.their_last.and_then(arrival), 6 * 64);
        form.answer([optional(self.their_last_took), flag(position.is_check())]);
        let rights =
            |side| ((position.castling_rooks() & position.by_color(side)).count() as usize, 3);
        form.answer([rights(us), rights(!us)]);
        let pieces = position.occupied() & !position.by_role(Role::Pawn);
        form.answer([(pieces.count() as usize, 17)]);
        let material = position
            .men()
            .map(|(man, _)| man.role().exchange_value() * if man.color() == us { 1 } else { -1 });
        form.answer([grade(material.sum(), &[-700, -250, -150, -50, 50, 150, 250, 700])]);
    }

    /// `refutation` is the capture that answers `mv` best, if any is worth making.
    pub fn describe_move(&self, mv: Move, refutation: Option<Move>, form: &mut Form) {
        let after = self.position.play(mv);
        let to = if mv.is_castling() { after.king(self.us) } else { mv.to() };
        self.describe_path(mv, to, &after, form);
        self.describe_sequel(mv, to, &after, form);
        self.describe_safety(mv, to, &after, form);
        self.describe_aim(mv, to, &after, form);

        // A long capture, or one of a man that did not move, is easily overlooked.
        let taker = refutation.map(|reply| after.mover(reply).role());
        let reach = refutation.map_or(0, |reply| reply.from().distance(reply.to()));
        let takes_mover = refutation.is_some_and(|reply| reply.to() == to);
        form.answer([optional(taker), flag(takes_mover), grade(reach.into(), &[2, 4])]);
    }

    /// The man, its squares, and what it takes.
    fn describe_path(&self, mv: Move, to: Square, after: &Position, form: &mut Form) {
        let (position, us, from, role) = (self.position, self.us, mv.from(), self.role(mv));
        form.answer([role, (from.relative_to(us).index(), 64)]);
        form.answer([role, (to.relative_to(us).index(), 64)]);
        let advance = i32::from(us.rank(to.rank())) - i32::from(us.rank(from.rank()));
        form.answer([role, grade(advance, &[0, 1]), (from.distance(to).into(), 6)]);
        let exchange = [-250, -50, 50, 250].into_iter();
        let exchange = exchange.take_while(|&gain| position.exchange_gains(mv, gain)).count();
        form.answer([role, optional(position.victim(mv)), (exchange, 5)]);
        let special = match mv.promotion() {
            Some(Role::Queen) => 1,
            Some(_) => 2,
            None if mv.is_castling() => 3,
            None if mv.is_en_passant() => 4,
            None => 0,
        };
        form.answer([(special, 5)]);
        let is_discovered = (after.checkers() & !to.bitboard()).any();
        let check = if after.is_check() { 1 + usize::from(is_discovered) } else { 0 };
        form.answer([role, (check, 3), flag(exchange >= 2)]);
        let replies = grade(after.count_moves() as i32, &[1, 2, 3, 5]);
        form.answer([flag(after.is_check()), replies]);

        let pawns_on = |side, square: Square| {
            flag((position.pieces(side, Role::Pawn) & Bitboard::file(square.file())).any())
        };
        form.answer([role, pawns_on(us, from), pawns_on(us, to), pawns_on(!us, to)]);
        let beside = Bitboard::file(to.file()).east() | Bitboard::file(to.file()).west();
        let their_pawns_ahead = |files: Bitboard| {
            let mut pawns = (after.pieces(!us, Role::Pawn) & files).into_iter();
            flag(pawns.any(|pawn| us.rank(pawn.rank()) > us.rank(to.rank())))
        };
        let on_file = their_pawns_ahead(Bitboard::file(to.file()));
        let can_be_chased = attacks::pawns(!us, after.pieces(!us, Role::Pawn).forward(!us));
        form.answer([role, their_pawns_ahead(beside), on_file, flag(can_be_chased.contains(to))]);
    }

    /// How the move follows from the last ones, where the attention still is.
    fn describe_sequel(&self, mv: Move, to: Square, after: &Position, form: &mut Form) {
        let from = mv.from();
        let distance = |last: Option<Move>, square: Square| {
            (last.map_or(0, |last| 1 + usize::from(last.to().distance(square))), 8)
        };
        let takes = flag(self.position.victim(mv).is_some());
        form.answer([distance(self.their_last, to), takes, flag(self.their_last_took.is_some())]);
        form.answer([distance(self.their_last, from)]);
        let [last, before_last] = self.our_last;
        let goes_back = last.is_some_and(|last| (last.to(), last.from()) == (from, to));
        form.answer([distance(last, from), flag(goes_back), takes]);
        form.answer([distance(last, to), takes]);
        // The last move may have cleared the way for this one, or added a guard to its square.
        let path = attacks::between(from, to) | to.bitboard();
        let was_cleared =
            |last: Option<Move>| flag(last.is_some_and(|mv| path.contains(mv.from())));
        let guards = attackers(after, to, self.us);
        let was_prepared = flag(last.is_some_and(|last| guards.contains(last.to())));
        form.answer([self.role(mv), was_cleared(last), was_cleared(self.their_last), was_prepared]);
        let moved_before = before_last.is_some_and(|earlier| earlier.to() == from);
        let visits = self.earlier_keys.iter().filter(|&&key| key == after.key()).count();
        form.answer([flag(moved_before), (visits, 3)]);
    }

    /// What was in danger before the move, and what is after it.
    fn describe_safety(&self, mv: Move, to: Square, after: &Position, form: &mut Form) {
        let (position, us, from, role) = (self.position, self.us, mv.from(), self.role(mv));
        let hunters = attackers(position, from, !us);
        let is_newly_hunted = self.their_last.is_some_and(|last| hunters.contains(last.to()));
        let pressure = usize::from(hunters.any()) + usize::from(is_newly_hunted);
        let is_guarded = flag(attackers(position, from, us).any());
        form.answer([role, (pressure, 3), flag(self.ours_at_stake.men.contains(from)), is_guarded]);
        let count = |side| (attackers(after, to, side).count() as usize, 3);
        let ours_at_stake = Danger::to(us, after);
        form.answer([role, count(us), count(!us), flag(ours_at_stake.men.contains(to))]);
        form.answer([
            grade(self.ours_at_stake.worst, &STAKES),
            grade(ours_at_stake.worst, &STAKES),
        ]);
        let pins = |position: &Position| position.pinned().count() as usize;
        let still_pinned = after.pass().map_or(0, |passed| pins(&passed));
        form.answer([(pins(position), 2), (still_pinned, 2), (pins(after), 2)]);
        form.answer([role, (to.distance(after.king(us)).into(), 6)]);
    }

    /// What the man attacks and defends from its new square.
    fn describe_aim(&self, mv: Move, to: Square, after: &Position, form: &mut Form) {
        let (position, us, role) = (self.position, self.us, self.role(mv));
        let man = position.mover(mv);
        let old_reach = attacks::of(man, mv.from(), position.occupied());
        let reach = attacks::of(man, to, after.occupied());
        let targets = reach & after.by_color(!us);
        let dearest = Role::ALL.into_iter().rfind(|&role| (targets & after.by_role(role)).any());
        let theirs_at_stake = Danger::to(!us, after);
        let hits = (targets & theirs_at_stake.men).count() as usize;
        form.answer([role, optional(dearest), (hits, 3)]);
        form.answer([
            grade(self.theirs_at_stake.worst, &STAKES),
            grade(theirs_at_stake.worst, &STAKES),
        ]);

        let hits_last = self.their_last.is_some_and(|last| reach.contains(last.to()));
        let defends = (reach & self.ours_at_stake.men & after.by_color(us)).any();
        let behind = attacks::of(man, to, after.occupied() ^ targets) & !reach;
        let royals = after.pieces(!us, Role::Queen) | after.pieces(!us, Role::King);
        form.answer([role, flag(hits_last), flag(defends), flag((behind & royals).any())]);

        let their_king = after.king(!us);
        let (near, was_near) = (to.distance(their_king), mv.from().distance(their_king));
        let near_king = (reach & attacks::king(their_king)).count() as usize;
        form.answer([role, grade(near.into(), &[3, 4, 5]), flag(near < was_near), (near_king, 3)]);
        let freedom = |reach: Bitboard| (reach & !position.by_color(us)).count() as i32;
        form.answer([role, grade(freedom(reach) - freedom(old_reach), &[-4, -1, 2, 5])]);
    }

    fn role(&self, mv: Move) -> (usize, usize) {
        (self.position.mover(mv).role().index(), Role::ALL.len())
    }
}

fn optional(role: Option<Role>) -> (usize, usize) {
    (role.map_or(0, |role| role.index() + 1), Role::ALL.len() + 1)
}

fn attackers(position: &Position, square: Square, side: Color) -> Bitboard {
    position.attackers(square, side, position.occupied())
}

fn cheapest(position: &Position, men: Bitboard) -> Option<Role> {
    Role::ALL.into_iter().find(|&role| (men & position.by_role(role)).any())
}
