//! One thread of a search: its state, and how it walks up and down the tree.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::Zeroable;

use crate::chess::{Bitboard, Move, Position};
use crate::cpu::Cpu;
use crate::eval::PathEvaluator;
use crate::search::job::Job;
use crate::search::node::{Candidate, Node};
use crate::search::ordering::{FromTo, History};
use crate::search::piece_to::{PieceTo, Predecessors};
use crate::search::tables::{CorrectionHistory, PrincipalVariations, TranspositionTable};
use crate::search::time_management::TimeManager;
use crate::search::{MAX_PLY, Score, parameters};

/// About half a millisecond.
const NODES_BETWEEN_POLLS: u64 = 1024;

/// The search was cut short. As an error it cannot be mistaken for a score, and `?` unwinds past
/// every write to the tables.
#[derive(Debug)]
pub struct Stopped;

pub type Searched<T = Score> = Result<T, Stopped>;

/// What a thread learns in one search and keeps for the next.
#[derive(Zeroable)]
pub struct Histories {
    pub history: History,
    pub corrections: CorrectionHistory,
}

/// The search stack: what is remembered about one ply of the path from the root.
#[derive(Clone, Copy)]
pub struct Frame {
    pub evaluation: Option<Score>,
    pub occupied: Bitboard,
    /// The move being searched from here.
    pub piece_to: PieceTo,
    /// The same move, if it is quiet.
    pub from_to: Option<FromTo>,
    /// Its place in the order, or zero for a null move and in ProbCut.
    pub move_number: i32,
    /// The plies by which that move is reduced.
    pub reduction: i32,
    /// Plies since the last null move, beyond which nothing can repeat.
    pub plies_since_pass: usize,
    /// The quiet move that last refuted a sibling of this node.
    pub killer: Option<Move>,
    /// How many of this node's siblings and cousins have reached beta.
    pub cutoffs: u32,
}

impl Frame {
    const EMPTY: Self = Self {
        evaluation: None,
        occupied: Bitboard::EMPTY,
        piece_to: PieceTo::NONE,
        from_to: None,
        move_number: 0,
        reduction: 0,
        plies_since_pass: usize::MAX / 2,
        killer: None,
        cutoffs: 0,
    };
}

/// Empty frames before the root and after the last ply spare every look along the path a test.
const PADDING: usize = 5;

pub struct Worker<'a> {
    pub cpu: Cpu,
    #[cfg(target_family = "wasm")]
    pub cannot_pause: bool,
    pub job: &'a Job,
    pub table: &'a TranspositionTable,
    pub histories: &'a mut Histories,
    pub evaluator: &'a mut PathEvaluator,
    /// Only the main thread has one; helpers run until it is done.
    pub time_manager: Option<TimeManager>,
    pub ply: usize,
    /// The keys of the game and of the path, without the current position.
    pub keys: Vec<u64>,
    pub principal_variations: PrincipalVariations,
    pub root_depth: i32,
    /// This iteration prunes and reduces nothing on a guess.
    pub is_exhaustive: bool,
    pub selective_depth: usize,
    /// No null move is tried above this ply, while one is being verified.
    pub first_ply_to_pass: usize,
    pub nodes: u64,
    published_nodes: u64,
    next_poll: u64,
    frames: [Frame; MAX_PLY + 2 * PADDING],
}

impl<'a> Worker<'a> {
    pub fn new(
        job: &'a Job,
        histories: &'a mut Histories,
        evaluator: &'a mut PathEvaluator,
        time_manager: Option<TimeManager>,
    ) -> Self {
        let request = &job.request;
        evaluator.begin(&request.evaluator);
        let cpu = Cpu::best();
        cpu.run(
            #[inline(always)]
            || histories.history.age(),
        );
        let mut keys = Vec::with_capacity(request.earlier_keys.len() + MAX_PLY);
        keys.extend(&request.earlier_keys);
        Self {
            cpu,
            #[cfg(target_family = "wasm")]
            cannot_pause: false,
            job,
            table: &job.table,
            histories,
            evaluator,
            time_manager,
            ply: 0,
            keys,
            principal_variations: PrincipalVariations::new(),
            root_depth: 0,
            is_exhaustive: false,
            selective_depth: 0,
            first_ply_to_pass: 0,
            nodes: 0,
            published_nodes: 0,
            next_poll: NODES_BETWEEN_POLLS,
            frames: [Frame::EMPTY; _],
        }
    }

    /// The frame of this ply (0), an ancestor (negative) or a descendant (positive).
    #[inline]
    pub fn frame(&self, offset: isize) -> &Frame {
        &self.frames[(PADDING + self.ply).wrapping_add_signed(offset)]
    }

    #[inline]
    pub fn frame_mut(&mut self, offset: isize) -> &mut Frame {
        &mut self.frames[(PADDING + self.ply).wrapping_add_signed(offset)]
    }

    /// The moves that led to this node (0) or to an ancestor (negative).
    #[inline]
    pub fn predecessors(&self, offset: isize) -> Predecessors {
        [1, 2, 4].map(|plies| self.frame(offset - plies).piece_to)
    }

    #[inline(always)]
    pub fn candidate(&self, node: &Node, mv: Move, number: i32) -> Candidate {
        let history = &self.histories.history;
        let is_quiet = !node.position.is_noisy(mv);
        let history = if is_quiet {
            history.quiets(node)(node.position.mover(mv), mv)
        } else {
            history.noisy(node.position, mv) * parameters::history_noisy_weight() / 128
        };
        Candidate { mv, number, is_quiet, history }
    }

    /// Plays `mv`, has `search` score the position that follows, and takes the move back.
    /// The score is turned to the side that moved.
    #[inline(always)]
    pub fn after_move(
        &mut self,
        node: &Node,
        mv: Move,
        search: impl FnOnce(&mut Self, &Position) -> Searched,
    ) -> Searched {
        let position = node.position;
        self.nodes += 1;
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        let from_to = (!position.is_noisy(mv)).then(|| FromTo::of(node, mv));
        self.evaluator.push(position);
        let plies_since_pass = self.frame(0).plies_since_pass + 1;
        let piece_to = PieceTo::of(position, mv).marked(from_to.is_none());
        self.descend(position, piece_to, from_to, plies_since_pass);
        let score = search(self, &position.play(mv));
        self.ascend();
        self.evaluator.pop();
        Ok(-score?)
    }

    /// Like [`Worker::after_move`], for a null move.
    #[inline(always)]
    pub fn after_pass(
        &mut self,
        position: &Position,
        search: impl FnOnce(&mut Self) -> Searched,
    ) -> Searched {
        self.descend(position, PieceTo::NONE, None, 0);
        let score = search(self);
        self.ascend();
        Ok(-score?)
    }

    #[inline(always)]
    fn descend(
        &mut self,
        from: &Position,
        piece_to: PieceTo,
        from_to: Option<FromTo>,
        passed: usize,
    ) {
        let frame = self.frame_mut(0);
        (frame.occupied, frame.piece_to, frame.from_to) = (from.occupied(), piece_to, from_to);
        self.keys.push(from.key());
        self.ply += 1;
        self.frame_mut(0).plies_since_pass = passed;
        self.principal_variations.clear(self.ply);
        self.selective_depth = self.selective_depth.max(self.ply);
    }

    #[inline(always)]
    fn ascend(&mut self) {
        self.keys.pop();
        self.ply -= 1;
    }

    /// Adds this thread's latest nodes to the shared count, and returns that.
    pub fn publish_nodes(&mut self) -> u64 {
        self.job.signals.add_nodes(self.nodes - self.published_nodes);
        self.published_nodes = self.nodes;
        self.job.signals.nodes()
    }

    /// Looks at the signals and the limits.
    #[cold]
    pub fn poll(&mut self) -> Searched<()> {
        let all_nodes = self.publish_nodes();
        let mut interval = NODES_BETWEEN_POLLS;
        if let Some(time_manager) = &mut self.time_manager {
            interval = interval.min(time_manager.nodes_allowed(self.job, all_nodes));
        }
        if interval == 0 || self.job.signals.is_stopped() || self.job.is_over.load(Relaxed) {
            return Err(Stopped);
        }
        self.next_poll = self.nodes + interval;
        Ok(())
    }
}
