//! The accumulators along the search's path, each derived from its parent's.
//!
//! A move costs nothing until an evaluation needs the sums, which many nodes never do. When a king
//! changes its side's view, the last sums seen from that view are brought up to date instead: far
//! less work than starting from an empty board.

use std::sync::Arc;

use super::inputs::{Board, Inputs};
use super::kernels::Update;
use super::layers::Layers;
use super::shape::GREATEST_WIDTH;
use super::tallies::TALLIES;
use super::{Design, Network, Shape, View};
use crate::chess::Position;
use crate::cpu::Cpu;
use crate::eval::MAX_PLY;
use crate::huge_pages::Pages;

/// One ply of the path.
#[derive(Clone, Copy)]
struct Level {
    /// Its men are set once the search has gone on from here, and the rest with the sums.
    board: Board,
    /// None until the sums are computed.
    views: Option<[View; 2]>,
}

/// The inputs that one board has gained over another, and those that it has lost.
#[derive(Default)]
struct Changes {
    added: Inputs,
    removed: Inputs,
}

impl Changes {
    #[inline(always)]
    fn find(
        &mut self,
        shape: &Shape,
        views: [View; 2],
        [before, after]: [&Board; 2],
        announce: impl Fn([u16; 2]) + Copy,
    ) {
        self.added.find_and_announce(shape, views, after, before, announce);
        self.removed.find_and_announce(shape, views, before, after, announce);
    }

    #[inline(always)]
    fn seen_by(&self, side: usize) -> Update<'_> {
        Update { added: self.added.rows(), removed: self.removed.rows(), view: side }
    }
}

#[repr(align(64))]
struct HeadInputs([u8; GREATEST_WIDTH + TALLIES]);

/// A network's sums for each ply of a path.
pub struct Accumulators {
    network: Arc<Network>,
    is_like_built_in: bool,
    levels: Vec<Level>,
    top: usize,
    /// By level, side and neuron.
    sums: Pages<i16>,
    /// By view and neuron.
    cached_sums: Pages<i16>,
    /// By view: what `cached_sums` are the sums of.
    cached_boards: Vec<Board>,
    changes: Box<Changes>,
    head_inputs: Box<HeadInputs>,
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
            is_like_built_in: network.shape == network.shape.like_built_in(),
            network,
            levels: vec![Level { board: Board::EMPTY, views: None }; MAX_PLY + 1],
            top: 0,
            sums: rows(2 * (MAX_PLY + 1)),
            cached_sums,
            cached_boards: vec![Board::EMPTY; views],
            changes: Box::default(),
            head_inputs: Box::new(HeadInputs([0; _])),
        }
    }

    pub fn belong_to(&self, network: &Arc<Network>) -> bool {
        Arc::ptr_eq(&self.network, network)
    }

    pub fn begin(&mut self) {
        self.top = 0;
        self.levels[0].views = None;
    }

    /// Notes that a move is played in `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        let level = &mut self.levels[self.top];
        if level.views.is_none() {
            level.board.copy_men(position);
        }
        self.top += 1;
        self.levels[self.top].views = None;
    }

    #[inline]
    pub fn pop(&mut self) {
        self.top -= 1;
    }

    #[inline(never)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let cpu = self.network.cpu;
        // The same code twice: with the dimensions as constants, it is unrolled and tests less.
        let value = if self.is_like_built_in {
            cpu.specialise(
                #[inline(always)]
                |cpu| self.evaluate_as(cpu, &self.network.shape.like_built_in(), position),
            )
        } else {
            cpu.specialise(
                #[inline(always)]
                |cpu| self.evaluate_as(cpu, &self.network.shape(), position),
            )
        };
        self.network.note(position, value);
        value
    }

    #[inline(always)]
    fn evaluate_as(&mut self, cpu: Cpu, shape: &Shape, position: &Position) -> i32 {
        if self.levels[self.top].views.is_none() {
            self.levels[self.top].board.copy_men(position);
            self.catch_up(cpu, shape);
        }
        let (width, us) = (shape.width(), position.side_to_move());
        let (white, black) = self.sums[2 * self.top * width..][..2 * width].split_at(width);
        let sums = us.pick([white, black], [black, white]);
        let room = &mut self.head_inputs.0[..shape.head_inputs()];
        let layers = Layers { network: &self.network, cpu, shape };
        layers.output(sums, room, &self.levels[self.top].board, us)
    }

    /// Computes the top level, and first its parent, whose other children will want it too.
    #[inline(always)]
    fn catch_up(&mut self, cpu: Cpu, shape: &Shape) {
        let mut known = self.levels[..self.top].iter().rposition(|level| level.views.is_some());
        let first = known.map_or(0, |known| known + 1).max(self.top.saturating_sub(1));
        for level in first..self.top + 1 {
            self.compute(cpu, shape, level, known.replace(level));
        }
    }

    #[inline(always)]
    fn compute(&mut self, cpu: Cpu, shape: &Shape, level: usize, ancestor: Option<usize>) {
        let (layers, width) = (Layers { network: &self.network, cpu, shape }, shape.width());
        if shape.design() != Design::Plain {
            self.levels[level].board.find_attacks();
        }
        let views = self.levels[level].board.views(shape);
        self.levels[level].views = Some(views);
        let board = &self.levels[level].board;
        let (above, sums) = self.sums.split_at_mut(2 * level * width);

        let prefetch = layers.prefetcher();
        let mut is_derived = [false; 2];
        if let Some(ancestor) = ancestor {
            let Level { board: before, views: earlier_views } = &self.levels[ancestor];
            self.changes.find(shape, views, [before, board], |[white, black]| {
                prefetch(white);
                prefetch(black);
            });
            if *earlier_views == Some(views) && shape.design() != Design::Plain {
                let (sums, parent) = (&mut sums[..2 * width], &above[2 * ancestor * width..]);
                return layers.accumulate_both(sums, parent, self.changes.seen_by(0));
            }
            for side in 0..2 {
                is_derived[side] =
                    earlier_views.is_some_and(|earlier| earlier[side] == views[side]);
                if is_derived[side] {
                    let parent = &above[(2 * ancestor + side) * width..][..width];
                    let sums = &mut sums[side * width..][..width];
                    layers.accumulate(sums, parent, self.changes.seen_by(side));
                }
            }
        }
        for side in (0..2).filter(|&side| !is_derived[side]) {
            let cached_board = &mut self.cached_boards[views[side].index()];
            let cached_sums = &mut self.cached_sums[views[side].index() * width..][..width];
            let sums = &mut sums[side * width..][..width];
            self.changes
                .find(shape, [views[side]; 2], [cached_board, board], |[row, _]| prefetch(row));
            layers.accumulate(sums, cached_sums, self.changes.seen_by(side));
            cached_sums.copy_from_slice(sums);
            *cached_board = *board;
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use rand::prelude::*;

    use super::*;
    use crate::chess::Variant;
    use crate::eval::network::DESIGNS;

    /// Castling, en passant and promotion are all near in these.
    const FENS: [&str; 3] = [
        "r3k2r/1P4p1/8/2pP1P2/1p6/8/P1P3p1/R3K2R w KQkq c6",
        "1r2k1r1/pppppppp/2nq4/8/8/2BQ4/PPPPPPPP/R4KR1 w GAgb -",
        "8/2p5/8/1P2k3/6p1/2K5/5P2/8 b - -",
    ];

    /// The last is like the built-in network, which has its own copy of the code.
    const SHAPES: [(Design, usize); 5] = [
        (DESIGNS[0], 128),
        (DESIGNS[1], 128),
        (DESIGNS[2], 256),
        (DESIGNS[3], 128),
        (DESIGNS[1], 512),
    ];

    #[test]
    fn the_built_in_network_takes_the_code_made_for_its_shape() {
        assert!(Accumulators::new(Network::built_in()).is_like_built_in);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(30))]

        #[test]
        fn incremental_equals_from_scratch_on_every_instruction_set(seed: u64, fen in 0..3_usize, shape in 0..SHAPES.len()) {
            let (design, width) = SHAPES[shape];
            let network = |cpu| Network { cpu, ..Network::random(design, width, seed) };
            let portable = network(Cpu::available().next().unwrap());
            for cpu in Cpu::available() {
                let mut random = SmallRng::seed_from_u64(seed);
                let mut path = vec![Position::from_fen(FENS[fen], Variant::Chess960).unwrap()];
                let mut accumulators = Accumulators::new(Arc::new(network(cpu)));
                accumulators.begin();
                for _ in 0..600 {
                    let position = path[path.len() - 1];
                    if random.random_bool(0.4) {
                        prop_assert_eq!(accumulators.evaluate(&position), portable.evaluate(&position));
                    }
                    let goes_down = path.len() == 1 || path.len() < MAX_PLY && random.random_bool(0.52);
                    if let Some(&mv) = position.legal_moves().choose(&mut random).filter(|_| goes_down) {
                        accumulators.push(&position);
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
