//! Counting the leaves of the game tree: the standard test of a move generator.

use super::{MoveList, Position};
use crate::cpu::Cpu;

/// The number of move sequences of exactly `depth` plies.
///
/// ```
/// use rocada::chess::Position;
/// use rocada::internal::perft;
///
/// assert_eq!(perft(&Position::start(), 3), 8902);
/// ```
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => position.count_moves().into(),
        _ => count_leaves(Cpu::best(), position, depth),
    }
}

fn count_leaves(cpu: Cpu, position: &Position, depth: u32) -> u64 {
    if depth > 2 {
        let moves = position.legal_moves();
        return moves.iter().map(|&mv| count_leaves(cpu, &position.play(mv), depth - 1)).sum();
    }
    // The last ply is counted rather than played, which wants the POPCNT instruction.
    cpu.run(
        #[inline(always)]
        || count_two_plies(position),
    )
}

#[inline(always)]
fn count_two_plies(position: &Position) -> u64 {
    let mut moves = MoveList::new();
    position.for_each_move(|mv| moves.push(mv));
    let mut leaves = 0;
    for &mv in &moves {
        // `play` would copy the position once more, to return it.
        let mut next = *position;
        next.advance(position, mv);
        leaves += u64::from(next.count_moves());
    }
    leaves
}
