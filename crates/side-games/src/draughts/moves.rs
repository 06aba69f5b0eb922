//! Move generation.

use super::Position;
use super::board::{Bitboard, DIRECTIONS, Side};
use crate::game::{MoveList, bits};

/// A whole move. The route of a capture is not part of it, so routes with one effect are one move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Move {
    pub(super) from: u8,
    pub(super) to: u8,
    pub(super) captured: Bitboard,
}

impl Move {
    fn new(from: Bitboard, to: Bitboard, captured: Bitboard) -> Self {
        Self { from: from.trailing_zeros() as u8, to: to.trailing_zeros() as u8, captured }
    }
}

/// The first jumps that one side could make if it were to move.
#[derive(Default)]
pub(super) struct Threats {
    pub attackers: Bitboard,
    pub victims: Bitboard,
}

#[inline]
pub(super) fn threats(position: &Position, side: Side) -> Threats {
    let (empty, kings) = (position.empty(), position.kings(side));
    let mut threats = Threats::default();
    for direction in DIRECTIONS {
        let back = direction.reversed();
        let exposed = position.pieces(side.other()) & back.step(empty);
        threats.attackers |= position.pieces(side) & back.step(exposed);
        threats.victims |= exposed & direction.step(position.pieces(side));
        if kings != 0 {
            let distant = exposed & direction.step(direction.slide(kings, empty));
            threats.attackers |= kings & back.step(back.slide(distant, empty));
            threats.victims |= distant;
        }
    }
    threats
}

/// Whether the side to move has a piece with an empty square to go to.
pub(super) fn can_step(position: &Position) -> bool {
    let side = position.turn;
    let forward = side.forward().map(|direction| direction.step(position.pieces(side)));
    let backward = side.other().forward().map(|direction| direction.step(position.kings(side)));
    (forward[0] | forward[1] | backward[0] | backward[1]) & position.empty() != 0
}

pub(super) fn generate(position: &Position, moves: &mut MoveList<Move>) {
    let attackers = threats(position, position.turn).attackers;
    if attackers == 0 {
        add_steps(position, moves);
    }
    for from in singles(attackers) {
        let capture = Capture {
            from,
            by_king: position.kings & from != 0,
            empty: position.empty() | from,
            enemies: position.pieces(position.turn.other()),
        };
        capture.extend(from, 0, moves);
    }
}

fn add_steps(position: &Position, moves: &mut MoveList<Move>) {
    let (side, empty) = (position.turn, position.empty());
    for direction in side.forward() {
        for to in singles(direction.step(position.men(side)) & empty) {
            moves.push(Move::new(direction.reversed().step(to), to, 0));
        }
    }
    for from in singles(position.kings(side)) {
        let reach = DIRECTIONS.iter().fold(0, |all, direction| all | direction.slide(from, empty));
        for to in singles(reach) {
            moves.push(Move::new(from, to, 0));
        }
    }
}

/// One piece's search for its longest captures.
struct Capture {
    from: Bitboard,
    by_king: bool,
    /// Fixed for the whole move: captured pieces stay in the way until it ends.
    empty: Bitboard,
    enemies: Bitboard,
}

impl Capture {
    fn extend(&self, at: Bitboard, captured: Bitboard, moves: &mut MoveList<Move>) {
        let mut goes_on = false;
        for direction in DIRECTIONS {
            let run_up = if self.by_king { direction.slide(at, self.empty) } else { 0 };
            let victim = direction.step(at | run_up) & self.enemies & !captured;
            let landings = if self.by_king {
                direction.slide(victim, self.empty)
            } else {
                direction.step(victim) & self.empty
            };
            for landing in singles(landings) {
                goes_on = true;
                self.extend(landing, captured | victim, moves);
            }
        }
        if !goes_on {
            keep_if_longest(Move::new(self.from, at, captured), moves);
        }
    }
}

/// The majority rule: only the captures that take the most pieces are legal.
fn keep_if_longest(capture: Move, moves: &mut MoveList<Move>) {
    let most = moves.first().map_or(0, |longest| longest.captured.count_ones());
    let taken = capture.captured.count_ones();
    if taken > most {
        moves.clear();
    }
    if taken >= most && !moves.contains(&capture) {
        moves.push(capture);
    }
}

/// Each square of a set, as a bitboard of its own.
fn singles(squares: Bitboard) -> impl Iterator<Item = Bitboard> {
    bits(squares).map(|bit| 1 << bit)
}
