//! How well each move has done so far, in several contexts. It orders, reduces and prunes moves.

use bytemuck::Zeroable;

use super::node::Node;
use crate::chess::{Move, Piece, Position, Role, Square};

/// A running score that stays within `LIMIT`: the nearer it is, the less a step towards it adds.
#[derive(Clone, Copy, Zeroable)]
#[repr(transparent)]
pub struct Tally<const LIMIT: i32>(i16);

impl<const LIMIT: i32> Tally<LIMIT> {
    #[inline]
    pub fn get(self) -> i32 {
        self.0.into()
    }

    #[inline]
    pub fn add(&mut self, bonus: i32) {
        let bonus = bonus.clamp(-LIMIT, LIMIT);
        self.0 = (self.get() + bonus - self.get() * bonus.abs() / LIMIT) as i16;
    }
}

/// A piece and the square that it goes to, as an index. It names a move across positions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Arrival(u16);

impl Arrival {
    pub const COUNT: usize = 12 * 64;
    /// A null move, or one from before the root. No white pawn arrives on a1, so its row is free.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn new(piece: Piece, square: Square) -> Self {
        Self((64 * piece.index() + square.index()) as u16)
    }

    #[inline]
    pub fn of(position: &Position, mv: Move) -> Self {
        Self::new(position.mover(mv), mv.to())
    }

    #[inline]
    pub fn is_on(self, square: Square) -> bool {
        self != Self::NONE && self.index() % 64 == square.index()
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A quiet move by its side, its squares, and whether each of them is under attack.
#[derive(Clone, Copy, Debug)]
pub struct Route(u16);

impl Route {
    const COUNT: usize = 1 << 15;

    #[inline]
    pub fn of(node: &Node, mv: Move) -> Self {
        let attacked = |square| u16::from(node.threats.contains(square));
        let side = node.position.side_to_move() as u16;
        Self(side << 14 | attacked(mv.from()) << 13 | attacked(mv.to()) << 12 | mv.bits() & 0xfff)
    }
}

/// The moves made one, two and four plies before a node.
pub type Predecessors = [Arrival; 3];

type Merit = Tally<16_384>;

#[derive(Zeroable)]
pub struct History {
    routes: [Merit; Route::COUNT],
    /// By an earlier move, then by this one.
    continuations: [[Merit; Arrival::COUNT]; Arrival::COUNT],
    /// By the move, then by its victim.
    captures: [[Merit; 6]; Arrival::COUNT],
}

impl History {
    #[inline]
    pub fn quiet(&self, node: &Node, mv: Move) -> i32 {
        let arrival = Arrival::of(node.position, mv).index();
        let [one, two, four] =
            node.predecessors.map(|earlier| self.continuations[earlier.index()][arrival].get());
        self.routes[usize::from(Route::of(node, mv).0) % Route::COUNT].get() + one + two + four / 2
    }

    #[inline]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.captures[Arrival::of(position, mv).index()][victim_index(position, mv)].get()
    }

    pub fn reward(&mut self, node: &Node, mv: Move, bonus: i32) {
        let arrival = Arrival::of(node.position, mv);
        if node.position.is_noisy(mv) {
            self.captures[arrival.index()][victim_index(node.position, mv)].add(bonus);
        } else {
            self.reward_route(Route::of(node, mv), bonus);
            self.reward_continuation(node.predecessors, arrival, bonus);
        }
    }

    pub fn reward_route(&mut self, route: Route, bonus: i32) {
        self.routes[usize::from(route.0)].add(bonus);
    }

    pub fn reward_continuation(&mut self, earlier: Predecessors, arrival: Arrival, bonus: i32) {
        for earlier in earlier.into_iter().filter(|&earlier| earlier != Arrival::NONE) {
            self.continuations[earlier.index()][arrival.index()].add(bonus);
        }
    }
}

/// No king is ever captured, so promotions without a victim take its place.
fn victim_index(position: &Position, mv: Move) -> usize {
    position.victim(mv).unwrap_or(Role::King).index()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tally_nears_its_limit_and_never_passes_it() {
        let mut tally = Tally::<1000>(0);
        tally.add(400);
        tally.add(400);
        assert_eq!(tally.get(), 640);
        (0..100).for_each(|_| tally.add(i32::MAX));
        assert_eq!(tally.get(), 1000);
    }
}
