//! Move ordering, in stages: most nodes end before their quiet moves are even generated.

use smallvec::SmallVec;

use super::history::History;
use super::move_queue::MoveQueue;
use crate::chess::{Bitboard, Move, Position, attacks};
use crate::search::node::Node;
use crate::search::parameters;
use crate::search::tables::TranspositionTable;
use crate::search::threats::cheap_attacks;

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
    stage: Stage,
    hash_move: Option<Move>,
    killer: Option<Move>,
    wants_quiets: bool,
    /// Whether captures that lose material wait until after the quiet moves.
    defers_bad_noisy: bool,
    waiting: MoveQueue,
    bad_noisy: SmallVec<[Move; 16]>,
}

impl MovePicker {
    #[inline(always)]
    pub fn all_moves(node: &Node, killer: Option<Move>) -> Self {
        Self::new(node, killer, true)
    }

    /// Noisy moves, or in check every move.
    #[inline(always)]
    pub fn forcing_moves(node: &Node) -> Self {
        Self::new(node, None, node.position.is_check())
    }

    #[inline(always)]
    fn new(node: &Node, killer: Option<Move>, wants_quiets: bool) -> Self {
        Self {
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
                    self.list_noisy(position, history, table);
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
                    if self.killer.is_some_and(|mv| is_new(mv) && position.is_legal(mv)) {
                        return self.killer;
                    }
                }
                Stage::ListQuiets => {
                    self.list_quiets(node, history);
                    self.prefetch_next(position, table);
                    self.stage = Stage::Quiets;
                }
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

    #[inline(always)]
    fn prefetch_next(&self, position: &Position, table: &TranspositionTable) {
        if let Some(mv) = self.waiting.peek() {
            table.prefetch(position, mv);
        }
    }

    /// The most valuable victim first, then by history.
    #[doc(alias = "MVV")]
    #[inline(always)]
    fn list_noisy(&mut self, position: &Position, history: &History, table: &TranspositionTable) {
        position.for_each_noisy_move(|mv| {
            if Some(mv) != self.hash_move {
                table.prefetch(position, mv);
                self.waiting.add(mv);
            }
        });
        self.waiting.rank(|mv| {
            position.immediate_gain(mv) * parameters::ordering_victim_weight()
                + history.noisy(position, mv)
        });
    }

    /// By history, with a push for checks and for moves that flee a cheaper attacker.
    #[inline(always)]
    fn list_quiets(&mut self, node: &Node, history: &History) {
        let position = node.position;
        self.waiting.clear();
        position.for_each_quiet_move(|mv| {
            if Some(mv) != self.hash_move && Some(mv) != self.killer {
                self.waiting.add(mv);
            }
        });
        let (checks, dangers) = (checking_squares(position), dangerous_squares(node));
        self.waiting.rank(
            #[inline(always)]
            |mv| {
                let role = position.mover(mv).role().index();
                let is_in = |squares: Bitboard, square| i32::from(squares.contains(square));
                let escape = is_in(dangers[role], mv.from()) - is_in(dangers[role], mv.to());
                history.quiet(node, mv)
                    + escape * parameters::ordering_threat_bonus()
                    + is_in(checks[role], mv.to()) * parameters::ordering_check_bonus()
            },
        );
    }
}

/// Whether a capture loses material. The better its record, the more it may seem to lose.
#[inline(always)]
fn loses(position: &Position, mv: Move, merit: i32) -> bool {
    !position.exchange_gains(mv, -merit / parameters::ordering_exchange_divisor())
}

/// For each role, the squares from which it would attack the enemy king.
#[inline]
fn checking_squares(position: &Position) -> [Bitboard; 6] {
    let them = !position.side_to_move();
    let king = position.king(them);
    let diagonal = attacks::bishop(king, position.occupied());
    let straight = attacks::rook(king, position.occupied());
    let pawn = attacks::pawns(them, king.bitboard());
    [pawn, attacks::knight(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
}

/// For each role, squares where it is likely to be lost: a queen fears every attacker.
#[inline]
fn dangerous_squares(node: &Node) -> [Bitboard; 6] {
    let (by_pawns, by_minors) = cheap_attacks(node.position);
    [Bitboard::EMPTY, by_pawns, by_pawns, by_minors, node.threats, Bitboard::EMPTY]
}
