//! Move ordering, in stages: most nodes end before their quiet moves are even generated.

use smallvec::SmallVec;

use super::history::History;
use super::listing::{list_noisy, list_quiets};
use super::move_queue::MoveQueue;
use crate::chess::{Move, Position};
use crate::cpu::Cpu;
use crate::search::node::Node;
use crate::search::parameters;
use crate::search::tables::TranspositionTable;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    HashMove,
    ListNoisy,
    GoodNoisy,
    Killer,
    ListQuiets,
    Quiets,
    BadNoisy,
}

pub struct MovePicker {
    cpu: Cpu,
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    wants_quiets: bool,
    /// Whether captures that lose material wait until after the good quiet moves.
    defers_bad_noisy: bool,
    waiting: MoveQueue,
    bad_noisy: SmallVec<[Move; 16]>,
}

impl MovePicker {
    #[inline(always)]
    pub fn all_moves(cpu: Cpu, node: &Node, killer: Option<Move>) -> Self {
        Self::new(cpu, node, killer, true)
    }

    /// Noisy moves, or in check every move.
    #[inline(always)]
    pub fn forcing_moves(cpu: Cpu, node: &Node) -> Self {
        Self::new(cpu, node, None, node.position.is_check())
    }

    #[inline(always)]
    fn new(cpu: Cpu, node: &Node, killer: Option<Move>, wants_quiets: bool) -> Self {
        Self {
            cpu,
            stage: Stage::HashMove,
            hash_move: node.hash_move(),
            killer,
            wants_quiets,
            defers_bad_noisy: wants_quiets,
            waiting: MoveQueue::default(),
            bad_noisy: SmallVec::new(),
        }
    }

    #[inline]
    pub fn skip_quiets(&mut self) {
        self.wants_quiets = false;
    }

    /// The next legal move; each comes once. The moves likely to follow it have their entries in
    /// `table` fetched meanwhile.
    #[inline(always)]
    pub fn next(
        &mut self,
        node: &Node,
        history: &History,
        table: &TranspositionTable,
    ) -> Option<Move> {
        let position = node.position;
        loop {
            match self.stage {
                Stage::HashMove => {
                    self.stage = Stage::ListNoisy;
                    let is_wanted = |mv| self.wants_quiets || position.is_noisy(mv);
                    if self.hash_move.is_some_and(|mv| is_wanted(mv) && position.is_legal(mv)) {
                        return self.hash_move;
                    }
                }
                Stage::ListNoisy => {
                    list_noisy(self.cpu, &mut self.waiting, node, history, table);
                    self.stage = Stage::GoodNoisy;
                }
                Stage::GoodNoisy => match self.waiting.take_best() {
                    Some((mv, merit)) if self.defers_bad_noisy && loses(position, mv, merit) => {
                        self.bad_noisy.push(mv);
                    }
                    Some((mv, _)) => return Some(mv),
                    None => self.stage = Stage::Killer,
                },
                Stage::Killer | Stage::ListQuiets | Stage::Quiets if !self.wants_quiets => {
                    self.stage = Stage::BadNoisy;
                }
                Stage::Killer => {
                    self.stage = Stage::ListQuiets;
                    let is_new = |mv| Some(mv) != self.hash_move && !position.is_noisy(mv);
                    let killer = self.early_killer(node);
                    if killer.is_some_and(|mv| is_new(mv) && position.is_legal(mv)) {
                        return killer;
                    }
                }
                Stage::ListQuiets => {
                    let tried = [self.hash_move, self.early_killer(node)];
                    list_quiets(self.cpu, &mut self.waiting, node, history, self.killer, tried);
                    self.prefetch_next(position, table);
                    self.stage = Stage::Quiets;
                }
                Stage::Quiets if self.prefers_bad_noisy() => return Some(self.bad_noisy.remove(0)),
                Stage::Quiets => match self.waiting.take_best() {
                    Some((mv, _)) => {
                        self.prefetch_next(position, table);
                        return Some(mv);
                    }
                    None => self.stage = Stage::BadNoisy,
                },
                Stage::BadNoisy => {
                    return (!self.bad_noisy.is_empty()).then(|| self.bad_noisy.remove(0));
                }
            }
        }
    }

    /// Near the horizon the killer goes first, which may spare listing the quiet moves. Higher up,
    /// a better order is worth the list.
    #[inline(always)]
    fn early_killer(&self, node: &Node) -> Option<Move> {
        self.killer.filter(|_| node.depth <= parameters::ordering_killer_depth())
    }

    /// A capture that loses material still promises more than the worst quiet moves.
    #[inline(always)]
    fn prefers_bad_noisy(&self) -> bool {
        !self.bad_noisy.is_empty() && self.waiting.next_merit() < parameters::ordering_bad_quiet()
    }

    #[inline(always)]
    fn prefetch_next(&self, position: &Position, table: &TranspositionTable) {
        if let Some(mv) = self.waiting.peek() {
            table.prefetch(position, mv);
        }
    }
}

/// Whether a capture loses material. The better its record, the more it may seem to lose.
#[inline(always)]
fn loses(position: &Position, mv: Move, merit: i32) -> bool {
    !position.exchange_gains(mv, -merit / parameters::ordering_exchange_divisor())
}
