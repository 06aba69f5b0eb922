//! The hidden layer's sums along the search's path, each derived from its parent's.
//!
//! A move only notes which men changed. The sums follow when an evaluation needs them, which many
//! nodes never do. When a king changes its side's view, the last sums seen from that view are
//! brought up to date instead: far less work than starting from an empty board.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Network, View, kernels};
use crate::chess::{Bitboard, Castling, Color, Move, Piece, Position, Role, Square};
use crate::eval::MAX_PLY;
use crate::pages::Pages;

type Man = (Piece, Square);

/// The men that a move takes off the board and puts on it.
#[derive(Clone, Copy)]
enum Change {
    Root,
    Step { off: Man, on: Man },
    Capture { off: [Man; 2], on: Man },
    Castling { off: [Man; 2], on: [Man; 2] },
}

impl Change {
    #[inline(always)]
    fn of(position: &Position, mv: Move) -> Self {
        let (piece, us) = (position.mover(mv), position.side_to_move());
        let off = (piece, mv.from());
        if mv.is_castling() {
            let (castling, rook) = (Castling::new(mv.from(), mv.to()), Piece::new(us, Role::Rook));
            let on = [(piece, castling.king_to), (rook, castling.rook_to)];
            return Self::Castling { off: [off, (rook, mv.to())], on };
        }
        let on = (mv.promotion().map_or(piece, |role| Piece::new(us, role)), mv.to());
        let victim_square =
            if mv.is_en_passant() { mv.to().offset(-us.pawn_step()) } else { mv.to() };
        match position.piece_at(victim_square) {
            Some(victim) => Self::Capture { off: [off, (victim, victim_square)], on },
            None => Self::Step { off, on },
        }
    }

    /// Where the piece that moved, or the castling king, lands.
    #[inline(always)]
    fn arrival(self) -> Option<Man> {
        match self {
            Self::Root => None,
            Self::Step { on, .. }
            | Self::Capture { on, .. }
            | Self::Castling { on: [on, _], .. } => Some(on),
        }
    }
}

#[derive(Clone, Copy)]
struct Level {
    change: Change,
    views: [View; 2],
    is_computed: [bool; 2],
}

impl Level {
    #[inline(always)]
    fn new(views: [View; 2]) -> Self {
        Self { change: Change::Root, views, is_computed: [false; 2] }
    }
}

pub struct Accumulators {
    network: Arc<Network>,
    levels: Vec<Level>,
    /// By level, side and neuron.
    sums: Pages<i16>,
    /// By view and neuron.
    cached_sums: Pages<i16>,
    /// By view and piece: the men that `cached_sums` include.
    cached_men: Vec<[Bitboard; 12]>,
}

impl Accumulators {
    pub fn new(network: Arc<Network>) -> Self {
        let (width, views) = (network.shape.width(), 4 * network.shape.king_bucket_count());
        let rows =
            |count| Pages::zeroed(count * width).expect("a few megabytes of memory are free");
        let mut cached_sums = rows(views);
        for sums in cached_sums.chunks_exact_mut(width) {
            sums.copy_from_slice(network.biases());
        }
        Self {
            network,
            levels: Vec::with_capacity(MAX_PLY + 1),
            sums: rows(2 * (MAX_PLY + 1)),
            cached_sums,
            cached_men: vec![[Bitboard::EMPTY; 12]; views],
        }
    }

    pub fn belong_to(&self, network: &Arc<Network>) -> bool {
        Arc::ptr_eq(&self.network, network)
    }

    pub fn begin(&mut self, root: &Position) {
        let views = Color::ALL.map(|side| self.network.shape.view(side, root.king(side)));
        self.levels.clear();
        self.levels.push(Level::new(views));
    }

    #[inline]
    pub fn push(&mut self, position: &Position, mv: Move) {
        let views = self.levels[self.levels.len() - 1].views;
        // Filled in place: copying a level that was just written byte by byte stalls the CPU.
        let level = self.levels.push_mut(Level::new(views));
        level.change = Change::of(position, mv);
        if let Some((king, square)) =
            level.change.arrival().filter(|(piece, _)| piece.role() == Role::King)
        {
            level.views[king.color().index()] = self.network.shape.view(king.color(), square);
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        self.levels.pop();
    }

    pub fn evaluate(&mut self, position: &Position) -> i32 {
        self.network.cpu.run(
            #[inline(always)]
            || {
                for side in Color::ALL {
                    self.catch_up(position, side);
                }
                let (top, us) = (self.levels.len() - 1, position.side_to_move());
                let width = self.network.shape.width();
                let sums = |side| &self.sums[self.offset(top, side)..][..width];
                self.network.output([sums(us), sums(!us)], position.occupied().count())
            },
        )
    }

    #[inline(always)]
    fn offset(&self, level: usize, side: Color) -> usize {
        (2 * level + side.index()) * self.network.shape.width()
    }

    #[inline(always)]
    fn catch_up(&mut self, position: &Position, side: Color) {
        let top = self.levels.len() - 1;
        let view = self.levels[top].views[side.index()];
        let stale_levels = (self.levels.iter().rev())
            .take_while(|level| level.views[side.index()] == view)
            .position(|level| level.is_computed[side.index()]);
        match stale_levels {
            Some(count) => {
                for level in top + 1 - count..top + 1 {
                    self.derive(level, side, view);
                }
            }
            None => self.refresh(position, side, view),
        }
    }

    #[inline(always)]
    fn derive(&mut self, level: usize, side: Color, view: View) {
        let (parent, offset) = (self.offset(level - 1, side), self.offset(level, side));
        let network = &*self.network;
        let (above, below) = self.sums.split_at_mut(offset);
        let (parent, sums) = (&above[parent..], &mut below[..network.shape.width()]);
        let row = |(piece, square): Man| network.row(view, piece, square);
        match self.levels[level].change {
            Change::Root => unreachable!("the root has no parent"),
            Change::Step { off, on } => kernels::derive(sums, parent, [row(on)], [row(off)]),
            Change::Capture { off: [mover, victim], on } => {
                kernels::derive(sums, parent, [row(on)], [row(mover), row(victim)]);
            }
            Change::Castling { off, on } => {
                kernels::derive(sums, parent, on.map(row), off.map(row))
            }
        }
        self.levels[level].is_computed[side.index()] = true;
    }

    #[inline(always)]
    fn refresh(&mut self, position: &Position, side: Color, view: View) {
        let (network, top) = (&*self.network, self.levels.len() - 1);
        let (width, offset) = (network.shape.width(), self.offset(top, side));
        let mut added = SmallVec::<[&[i16]; 32]>::new();
        let mut removed = SmallVec::<[&[i16]; 32]>::new();
        for (piece, cached) in Piece::ALL.into_iter().zip(&mut self.cached_men[view.index()]) {
            let now = position.pieces(piece.color(), piece.role());
            for square in now ^ std::mem::replace(cached, now) {
                let rows = if now.contains(square) { &mut added } else { &mut removed };
                rows.push(network.row(view, piece, square));
            }
        }

        let cached = &mut self.cached_sums[view.index() * width..][..width];
        loop {
            match (added.pop(), removed.pop()) {
                (Some(on), Some(off)) => kernels::adjust(cached, [on], [off]),
                (Some(on), None) => kernels::adjust(cached, [on], []),
                (None, Some(off)) => kernels::adjust(cached, [], [off]),
                (None, None) => break,
            }
        }
        self.sums[offset..][..width].copy_from_slice(cached);
        self.levels[top].is_computed[side.index()] = true;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::prelude::*;

    use super::*;
    use crate::chess::Variant;
    use crate::cpu::Cpu;

    /// Castling, en passant and promotion are all near in these.
    const FENS: [&str; 3] = [
        "r3k2r/1P4p1/8/2pP1P2/1p6/8/P1P3p1/R3K2R w KQkq c6",
        "1r2k1r1/pppppppp/2nq4/8/8/2BQ4/PPPPPPPP/R4KR1 w GAgb -",
        "8/2p5/8/1P2k3/6p1/2K5/5P2/8 b - -",
    ];

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(24))]

        #[test]
        fn incremental_equals_from_scratch_on_every_instruction_set(seed: u64, fen in 0..3_usize) {
            let portable = Network { cpu: Cpu::available().next().unwrap(), ..Network::random(seed) };
            for cpu in Cpu::available() {
                let mut random = SmallRng::seed_from_u64(seed);
                let mut path = vec![Position::from_fen(FENS[fen], Variant::Chess960).unwrap()];
                let mut accumulators =
                    Accumulators::new(Arc::new(Network { cpu, ..Network::random(seed) }));
                accumulators.begin(&path[0]);
                for _ in 0..600 {
                    let position = path[path.len() - 1];
                    if random.random_bool(0.4) {
                        prop_assert_eq!(accumulators.evaluate(&position), portable.evaluate(&position));
                    }
                    let goes_down = path.len() == 1 || path.len() < MAX_PLY && random.random_bool(0.52);
                    if let Some(&mv) = position.legal_moves().choose(&mut random).filter(|_| goes_down) {
                        accumulators.push(&position, mv);
                        path.push(position.play(mv));
                    } else {
                        accumulators.pop();
                        path.pop();
                    }
                }
            }
        }
    }
}
