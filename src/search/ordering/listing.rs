//! Listing a node's moves, each with the merit that orders it.
//!
//! Every kind of search shares one copy of each list's code, which spares the instruction cache.

use super::history::History;
use super::move_queue::MoveQueue;
use crate::chess::{Bitboard, Move};
use crate::cpu::Cpu;
use crate::search::node::Node;
use crate::search::parameters;
use crate::search::tables::TranspositionTable;
use crate::search::threats::cheap_attacks;

/// The most valuable victim first, then by history. Their entries in `table` are fetched meanwhile.
#[doc(alias = "MVV")]
#[inline(never)]
pub fn list_noisy(
    cpu: Cpu,
    queue: &mut MoveQueue,
    node: &Node,
    history: &History,
    table: &TranspositionTable,
) {
    cpu.specialise(
        #[inline(always)]
        move |cpu| {
            let position = node.position;
            position.generate_noisy(&mut queue.refill(cpu));
            queue.rank(
                [node.hash_move(), None],
                #[inline(always)]
                |mv| {
                    table.prefetch(position, mv);
                    position.immediate_gain(mv) * parameters::ordering_victim_weight()
                        + history.noisy(position, mv)
                },
            );
        },
    );
}

/// By history, with a push for checks and for moves that flee a cheaper attacker.
#[inline(never)]
pub fn list_quiets(
    cpu: Cpu,
    queue: &mut MoveQueue,
    node: &Node,
    history: &History,
    killer: Option<Move>,
) {
    cpu.specialise(
        #[inline(always)]
        move |cpu| {
            let position = node.position;
            position.generate_quiet(&mut queue.refill(cpu));
            let history = history.quiets(node);
            let (checks, dangers) = (position.checking_squares(), dangerous_squares(node));
            queue.rank(
                [node.hash_move(), killer],
                #[inline(always)]
                |mv| {
                    let piece = position.mover(mv);
                    let role = piece.role_index();
                    let is_in = |squares: Bitboard, square| i32::from(squares.contains(square));
                    let escape = is_in(dangers[role], mv.from()) - is_in(dangers[role], mv.to());
                    history(piece, mv)
                        + escape * parameters::ordering_threat_bonus()
                        + is_in(checks[role], mv.to()) * parameters::ordering_check_bonus()
                },
            );
        },
    );
}

/// For each role, squares where it is likely to be lost: a queen fears every attacker.
#[inline]
fn dangerous_squares(node: &Node) -> [Bitboard; 6] {
    let (by_pawns, by_minors) = cheap_attacks(node.position);
    [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, node.threats, Bitboard::EMPTY]
}
