//! The accumulators along the search's path, each derived from its parent's.
//!
//! A move costs nothing until an evaluation needs the sums, which many nodes never do. When a king
//! changes its side's view, the last sums seen from that view are brought up to date instead: far
//! less work than starting from an empty board.

use std::sync::Arc;

use super::board::Board;
use super::inputs::Inputs;
use super::kernels::Update;
use super::layers::{Pass, Room};
use super::shape::{Shape, USUAL_WIDTH, View};
use super::{Design, Network};
use crate::chess::Position;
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

/// A network's sums for each ply of a path.
pub struct Accumulators {
    network: Arc<Network>,
    path: Path,
}

struct Path {
    levels: Vec<Level>,
    top: usize,
    /// By level, side and neuron.
    sums: Pages<i16>,
    /// By view and neuron.
    cached_sums: Pages<i16>,
    /// By view: what `cached_sums` are the sums of.
    cached_boards: Vec<Board>,
    changes: Box<Changes>,
    head_inputs: Box<Room<u8>>,
}

impl Accumulators {
    /// Room for the longest path of a search.
    pub fn new(network: Arc<Network>) -> Self {
        let (width, views) = (network.shape.width(), 4 * network.shape.king_bucket_count());
        let rows =
            |count| Pages::zeroed(count * width).expect("a few megabytes of memory are free");
        let mut cached_sums = rows(views);
        if let Design::Layered(layers) = &network.design {
            for sums in cached_sums.chunks_exact_mut(width) {
                sums.copy_from_slice(layers.biases());
            }
        }
        let path = Path {
            levels: vec![Level { board: Board::EMPTY, views: None }; MAX_PLY + 1],
            top: 0,
            sums: rows(2 * (MAX_PLY + 1)),
            cached_sums,
            cached_boards: vec![Board::EMPTY; views],
            changes: Box::default(),
            head_inputs: Box::default(),
        };
        Self { network, path }
    }

    /// Whether these are the sums of this very network.
    pub fn belong_to(&self, network: &Arc<Network>) -> bool {
        Arc::ptr_eq(&self.network, network)
    }

    /// Forgets the path, so that any position may be the next root.
    pub fn begin(&mut self) {
        self.path.top = 0;
        self.path.levels[0].views = None;
    }

    /// Notes that a move is played in `position`.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        let Path { levels, top, .. } = &mut self.path;
        if levels[*top].views.is_none() {
            levels[*top].board.copy_men(position);
        }
        *top += 1;
        levels[*top].views = None;
    }

    /// Notes that the last move is taken back.
    #[inline]
    pub fn pop(&mut self) {
        self.path.top -= 1;
    }

    /// The value of `position`, the end of the path, to the side to move.
    #[inline(never)]
    pub fn evaluate(&mut self, position: &Position) -> i32 {
        let (Network { shape, design, cpu }, path) = (&*self.network, &mut self.path);
        match design {
            // The same code twice: with the width as a constant, it is unrolled and tests less.
            Design::Layered(layers) if shape.width() == USUAL_WIDTH => cpu.specialise(
                #[inline(always)]
                |cpu| {
                    path.evaluate(&Pass { layers, cpu, shape: &shape.with_usual_width() }, position)
                },
            ),
            Design::Layered(layers) => cpu.specialise(
                #[inline(always)]
                |cpu| path.evaluate(&Pass { layers, cpu, shape }, position),
            ),
            Design::Plain(_) => self.network.evaluate(position),
        }
    }
}

impl Path {
    #[inline(always)]
    fn evaluate(&mut self, pass: &Pass, position: &Position) -> i32 {
        if self.levels[self.top].views.is_none() {
            self.levels[self.top].board.copy_men(position);
            self.catch_up(pass);
        }
        let (width, us) = (pass.shape.width(), position.side_to_move());
        let (white, black) = self.sums[2 * self.top * width..][..2 * width].split_at(width);
        let sums = us.pick([white, black], [black, white]);
        pass.output(sums, &mut self.head_inputs, &self.levels[self.top].board, us)
    }

    /// Computes the top level, and first its parent, whose other children will want it too.
    #[inline(always)]
    fn catch_up(&mut self, pass: &Pass) {
        let mut known = self.levels[..self.top].iter().rposition(|level| level.views.is_some());
        let first = known.map_or(0, |known| known + 1).max(self.top.saturating_sub(1));
        for level in first..self.top + 1 {
            self.compute(pass, level, known.replace(level));
        }
    }

    #[inline(always)]
    fn compute(&mut self, pass: &Pass, level: usize, ancestor: Option<usize>) {
        let (shape, width) = (pass.shape, pass.shape.width());
        self.levels[level].board.find_attacks();
        let views = self.levels[level].board.views(shape);
        self.levels[level].views = Some(views);
        let board = &self.levels[level].board;
        let (above, sums) = self.sums.split_at_mut(2 * level * width);

        let prefetch = pass.prefetcher();
        let mut is_derived = [false; 2];
        if let Some(ancestor) = ancestor {
            let Level { board: before, views: earlier_views } = &self.levels[ancestor];
            self.changes.find(shape, views, [before, board], |[white, black]| {
                prefetch(white);
                prefetch(black);
            });
            for side in 0..2 {
                is_derived[side] =
                    earlier_views.is_some_and(|earlier| earlier[side] == views[side]);
                if is_derived[side] {
                    let parent = &above[(2 * ancestor + side) * width..][..width];
                    let sums = &mut sums[side * width..][..width];
                    pass.accumulate(sums, parent, self.changes.seen_by(side));
                }
            }
        }
        for side in (0..2).filter(|&side| !is_derived[side]) {
            let cached_board = &mut self.cached_boards[views[side].index()];
            let cached_sums = &mut self.cached_sums[views[side].index() * width..][..width];
            let sums = &mut sums[side * width..][..width];
            self.changes
                .find(shape, [views[side]; 2], [cached_board, board], |[row, _]| prefetch(row));
            pass.accumulate(sums, cached_sums, self.changes.seen_by(side));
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
    use crate::cpu::Cpu;
    use crate::eval::network::weights::Weights;

    /// Castling, en passant and promotion are all near in these.
    const FENS: [&str; 3] = [
        "r3k2r/1P4p1/8/2pP1P2/1p6/8/P1P3p1/R3K2R w KQkq c6",
        "1r2k1r1/pppppppp/2nq4/8/8/2BQ4/PPPPPPPP/R4KR1 w GAgb -",
        "8/2p5/8/1P2k3/6p1/2K5/5P2/8 b - -",
    ];

    #[test]
    fn the_built_in_network_takes_the_code_made_for_its_shape() {
        assert_eq!(Network::built_in().shape.width(), USUAL_WIDTH);
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(15))]

        #[test]
        fn incremental_equals_from_scratch_on_every_instruction_set(seed: u64, fen in 0..3_usize, width in prop::sample::select(&[128, 384, USUAL_WIDTH])) {
            let file = Weights::random(width, seed).to_bytes();
            let network = |cpu| Network::for_cpu(cpu, &file).unwrap();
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
