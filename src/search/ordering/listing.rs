//! Listing a node's moves, each with the merit that orders it.
//!
//! Every kind of search shares one copy of each list's code, which spares the instruction cache.

use super::history::History;
use super::move_queue::MoveQueue;
use super::prospects::Prospects;
use crate::chess::Move;
use crate::cpu::Cpu;
use crate::search::node::Node;
use crate::search::parameters;
use crate::search::tables::TranspositionTable;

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

/// By history and prospects, with a push for the killer. The moves that were `tried` are left out.
#[inline(never)]
pub fn list_quiets(
    cpu: Cpu,
    queue: &mut MoveQueue,
    node: &Node,
    history: &History,
    killer: Option<Move>,
    tried: [Option<Move>; 2],
) {
    cpu.specialise(
        #[inline(always)]
        move |cpu| {
            let position = node.position;
            position.generate_quiet(&mut queue.refill(cpu));
            let with_these_pawns = history.with_these_pawns(position);
            let (history, prospects) = (history.quiets(node), Prospects::new(position));
            queue.rank(
                tried,
                #[inline(always)]
                |mv| {
                    let piece = position.mover(mv);
                    history(piece, mv)
                        + with_these_pawns(piece, mv)
                        + prospects.of(piece, mv)
                        + i32::from(Some(mv) == killer) * parameters::ordering_killer_bonus()
                },
            );
        },
    );
}
