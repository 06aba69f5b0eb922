//! Mates that are proved: `go mate`, a problem's keys, and the whole line of any announced mate.
//!
//! The prover in `prover.rs` is exact, but each further move costs it about ten times as much.
//! The ordinary search finds far longer mates, but can never say that there is none. So the two
//! take turns, which grow longer until one of them has the answer.

mod budget;
mod line;
mod ordering;
mod prover;
mod root;
mod table;
#[cfg(test)]
mod tests;
mod verdict;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use line::MateLines;
pub use verdict::MateVerdict;

use super::{Bound, Limits, MAX_PLY, Report, Request, Searcher, Signals};
use budget::Watch;
use prover::MOST_MOVES;
use root::Proof;

/// The nodes of the ordinary search's first turn.
const FIRST_TURN: u64 = 2000;
/// For each of those nodes, the prover gets this many of its own, which are about ten times as quick.
const PROVER_SHARE: u64 = 48;
/// The same, while it seems to need more than [`HOPELESS_NODES`].
const HOPELESS_SHARE: u64 = 2;
const HOPELESS_NODES: f64 = 1e9;
/// Once there is a mate, the prover rules out a shorter one only if that seems to take fewer nodes
/// than this, which are a few seconds.
const PATIENCE_NODES: f64 = 20e6;
/// It always gets through this distance, and these nodes: a fraction of a second.
const LEAST_MOVES: u16 = 5;
const LEAST_NODES: u64 = 2_000_000;
const MOST_MEGABYTES: usize = 256;

/// The mate that is asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MateQuestion {
    pub moves: u32,
    /// Else one key of the shortest mate will do.
    pub wants_every_key: bool,
}

struct Turns<'a> {
    question: MateQuestion,
    watch: Watch,
    proof: Proof,
    /// The ordinary search's best report.
    searched: Report,
    began: Instant,
    on_progress: &'a mut dyn FnMut(&Report),
}

impl MateQuestion {
    /// Searches until the answer is known, or a limit or a signal ends it.
    pub fn answer(
        self,
        request: Request,
        signals: &Arc<Signals>,
        searcher: &mut Searcher,
        on_progress: &mut dyn FnMut(&Report),
    ) -> (Report, MateVerdict) {
        let watch = Watch { request, signals: Arc::clone(signals) };
        let proof = Proof::new(watch.clone(), searcher.hash_megabytes().min(MOST_MEGABYTES));
        let (searched, began) = (Report::default(), Instant::now());
        let mut turns = Turns { question: self, watch, proof, searched, began, on_progress };
        let mut nodes = FIRST_TURN;
        loop {
            if turns.should_search() {
                turns.search(searcher, nodes);
            }
            let is_hopeless = turns.proof.cost_of(turns.goal()) > HOPELESS_NODES;
            let share = if is_hopeless { HOPELESS_SHARE } else { PROVER_SHARE };
            turns.prove(nodes.saturating_mul(share));
            if turns.is_over() {
                signals.set_current_move(None);
                return (turns.report(), turns.verdict());
            }
            nodes = nodes.saturating_mul(2);
        }
    }
}

impl Turns<'_> {
    fn search(&mut self, searcher: &mut Searcher, nodes: u64) {
        let deadline = self.watch.allocation().and_then(|it| it.deadline);
        let signals = Arc::new(Signals::within(&self.watch.signals));
        signals.start_clock(Limits {
            depth: self.most_depth(),
            nodes: Some(nodes.min(self.watch.nodes_left())),
            move_time: deadline.map(|it| it.saturating_duration_since(Instant::now())),
            mate: Some(self.fastest().map_or(self.question.moves, |fastest| fastest - 1)),
            ..Limits::default()
        });
        let mut request = self.watch.request.clone();
        (request.move_overhead, request.reports_bounds_after) = (Duration::ZERO, None);
        let last = searcher.search(request, &signals, &mut |report| self.take_report(report));
        self.take_report(&last);
        if signals.is_stopped() {
            self.watch.signals.stop();
        }
    }

    /// Each turn starts again from depth 1, which is no news.
    fn take_report(&mut self, report: &Report) {
        let worth = |report: &Report| {
            let score = report.lines.first().map(|line| line.score);
            (score.map(|score| score.is_win().then_some(score)), report.depth)
        };
        if worth(report) > worth(&self.searched) {
            self.searched =
                Report { depth: report.depth.max(self.searched.depth), ..report.clone() };
            self.show();
        }
    }

    fn prove(&mut self, nodes: u64) {
        self.proof.prover.budget.allow(nodes);
        let keys = self.proof.keys.len();
        while self.should_prove() && self.proof.step().is_ok() {}
        self.proof.prover.budget.publish();
        if self.proof.keys.len() > keys {
            self.show();
        }
    }

    fn should_search(&self) -> bool {
        let most_depth = self.most_depth().unwrap_or(u32::MAX).min(MAX_PLY as u32 - 1);
        // A shorter mate would leave the prover less to rule out.
        let can_help = self.fastest().is_none() || self.is_shortest_out_of_reach();
        can_help && self.searched.depth < most_depth
    }

    fn should_prove(&self) -> bool {
        self.proof.finished < self.goal() && !self.cannot_mate() && !self.settles_for_any_mate()
    }

    fn is_over(&self) -> bool {
        self.watch.nodes_left() == 0
            || self.verdict().has_every_key
            || self.settles_for_any_mate()
            || !self.should_prove() && !self.should_search()
    }

    fn settles_for_any_mate(&self) -> bool {
        self.is_shortest_out_of_reach()
            && self.proof.finished >= LEAST_MOVES
            && self.proof.prover.budget.nodes >= LEAST_NODES
    }

    fn is_shortest_out_of_reach(&self) -> bool {
        self.fastest().is_some()
            && !self.question.wants_every_key
            && self.proof.finished < self.goal()
            && self.proof.cost_of(self.goal()) > PATIENCE_NODES
    }

    /// The distance that the prover has to finish, as far as the limit of depth allows.
    fn goal(&self) -> u16 {
        let wanted = match self.fastest() {
            Some(_) if self.question.wants_every_key => self.question.moves,
            // The search's word is taken only where it would be dear to check.
            Some(fastest) if self.proof.keys.is_empty() && fastest <= LEAST_MOVES.into() => fastest,
            Some(fastest) => fastest - 1,
            None => self.question.moves,
        };
        let allowed = self.most_depth().map_or(u32::MAX, |plies| plies.div_ceil(2));
        wanted.min(allowed).min(MOST_MOVES.into()) as u16
    }

    fn most_depth(&self) -> Option<u32> {
        self.watch.allocation()?.limits.depth
    }

    fn fastest(&self) -> Option<u32> {
        let best = self.proof.keys.first().or(self.searched.lines.first())?;
        let moves = u32::try_from(best.score.moves_to_mate()?).ok()?;
        let is_refuted = self.proof.keys.is_empty() && moves <= self.proof.finished.into();
        (moves <= self.question.moves && !is_refuted).then_some(moves)
    }

    /// For want of material, or because the other side mates.
    fn cannot_mate(&self) -> bool {
        let position = &self.watch.request.position;
        let best = self.searched.lines.first().filter(|line| line.bound != Bound::Lower);
        !position.has_mating_material(position.side_to_move())
            || best.is_some_and(|line| line.score.is_loss())
    }

    fn show(&mut self) {
        let report = self.report();
        (self.on_progress)(&report);
    }

    /// The prover's keys lead, and the search's other moves follow.
    fn report(&self) -> Report {
        let (keys, signals) = (&self.proof.keys, &self.watch.signals);
        let others = self.searched.lines.iter().filter(|line| {
            let is_listed = keys.iter().any(|key| key.moves[0] == line.moves[0]);
            !is_listed && (keys.is_empty() || !self.question.wants_every_key)
        });
        let plies = keys.first().and_then(|key| key.score.plies_to_result()).unwrap_or(0) as u32;
        Report {
            lines: keys.iter().chain(others).cloned().collect(),
            depth: self.searched.depth.max(plies),
            selective_depth: self.searched.selective_depth.max(plies),
            nodes: signals.nodes(),
            elapsed: self.began.elapsed(),
            ..self.searched
        }
    }

    fn verdict(&self) -> MateVerdict {
        let (asked, fastest) = (self.question.moves, self.fastest());
        let finished = if self.cannot_mate() { asked } else { self.proof.finished.into() };
        let mut keys: Vec<_> = self.proof.keys.iter().map(|key| key.moves[0]).collect();
        if keys.is_empty() && fastest.is_some() {
            keys.extend(self.searched.best_move());
        }
        let ruled_out = fastest.map_or(finished, |fastest| finished.min(fastest - 1));
        MateVerdict { asked, ruled_out, fastest, keys, has_every_key: finished >= asked }
    }
}
