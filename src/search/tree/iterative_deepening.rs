//! Iterative deepening: one search after another, each a ply deeper and ordered by the last.

use std::cmp::Reverse;
use std::sync::atomic::Ordering::Relaxed;

use super::root::{RootMove, order_by_effort, root_moves};
use super::worker::{Searched, Worker};
use crate::search::job::Job;
use crate::search::node::Window;
use crate::search::time_management::Iteration;
use crate::search::{Bound, Line, MAX_PLY, Report, Score, parameters};

/// Shallower scores swing too much to guess the next one.
const FIRST_ASPIRATION_DEPTH: i32 = 4;
/// Any less, and a line could end before the reply that is to be pondered on.
const SHALLOWEST_RETRY: i32 = FIRST_ASPIRATION_DEPTH - 1;
/// Deep enough to find every mate in two, which pruning can hide for ten plies.
const LAST_EXHAUSTIVE_DEPTH: i32 = 3;

impl Worker<'_> {
    /// Deepens until a limit or a signal ends the search.
    pub fn iterative_deepening(&mut self, on_progress: &mut dyn FnMut(&Report)) -> Report {
        let request = &self.job.request;
        let mut moves = root_moves(request, self.evaluator.evaluate(&request.position));
        let line_count = request.multi_pv.max(1).min(moves.len());
        let leading_lines = |moves: &[RootMove], count: usize| {
            moves.iter().take(count).map(|root_move| root_move.line.clone()).collect()
        };
        // Even a search that is stopped at once has a legal move to show.
        let mut report = Report { lines: leading_lines(&moves, 1), ..Report::default() };

        for depth in (1..MAX_PLY as i32).take_while(|_| line_count > 0) {
            self.root_depth = depth;
            self.is_exhaustive = depth <= LAST_EXHAUSTIVE_DEPTH && self.can_spare_nodes();
            if self.iterate(&mut moves, line_count, on_progress).is_err() {
                // The leader so far is sound, but a loss is unproven until every move is searched.
                if line_count == 1 && !moves[0].line.score.is_loss() {
                    report.lines = leading_lines(&moves, 1);
                }
                break;
            }
            report.lines = leading_lines(&moves, line_count);
            report.depth = depth as u32;
            self.add_statistics(&mut report);
            on_progress(&report);
            if !self.should_deepen(&moves) {
                break;
            }
        }
        if self.time_manager.is_some() {
            self.job.signals.set_current_move(None);
        }
        self.add_statistics(&mut report);
        report
    }

    /// Not on a game's clock or a ration of nodes, where depth is the better use for them.
    fn can_spare_nodes(&self) -> bool {
        self.job.signals.clock_start().is_none_or(|(_, limits)| {
            limits.nodes.is_none() && (limits.clock.is_none() || limits.depth.is_some())
        })
    }

    /// Finds the best move, then the best of the rest, and so on for each line.
    fn iterate(
        &mut self,
        moves: &mut [RootMove],
        line_count: usize,
        on_progress: &mut dyn FnMut(&Report),
    ) -> Searched<()> {
        self.selective_depth = 0;
        for first in 0..line_count {
            self.aspiration_search(&mut moves[first..], on_progress)?;
            moves[..=first].sort_by_key(|root_move| Reverse(root_move.line.score));
        }
        order_by_effort(&mut moves[line_count..]);
        Ok(())
    }

    /// Aspiration windows: a narrow window round the last score cuts more, and widens when it misses.
    /// How it widens follows Stockfish.
    fn aspiration_search(
        &mut self,
        moves: &mut [RootMove],
        on_progress: &mut dyn FnMut(&Report),
    ) -> Searched<()> {
        let guess = moves[0].line.score;
        let mut width = parameters::aspiration_window()
            + guess.value().pow(2) / parameters::aspiration_score_divisor();
        let below = |score: Score, width: i32| (score - width).max(Score::NEGATIVE_INFINITY);
        let above = |score: Score, width: i32| (score + width).min(Score::INFINITY);
        let mut window = Window::FULL;
        if self.root_depth >= FIRST_ASPIRATION_DEPTH {
            window = Window { alpha: below(guess, width), beta: above(guess, width) };
        }

        let mut depth = self.root_depth;
        loop {
            let score = self.search_root(moves, depth, window)?;
            let bound = window.bound_of(score);
            self.report_miss(&moves[0], score, bound, on_progress);
            match bound {
                Bound::Exact => return Ok(()),
                Bound::Upper => {
                    let beta = window.beta.halfway_to(window.alpha);
                    window = Window { alpha: below(score, width), beta };
                    depth = self.root_depth;
                }
                // The move is good already, so a shallower search will do to say how good.
                Bound::Lower => {
                    window.beta = above(score, width);
                    let shallowest = (self.root_depth - 3).max(SHALLOWEST_RETRY);
                    depth = (depth - i32::from(!score.is_decisive())).max(shallowest);
                }
            }
            width = (width * parameters::aspiration_growth() / 100 + 1).min(1 << 16);
        }
    }

    /// Shows a score that fell outside its window, since the exact one may be long in coming.
    fn report_miss(
        &mut self,
        leader: &RootMove,
        score: Score,
        bound: Bound,
        on_progress: &mut dyn FnMut(&Report),
    ) {
        let Job { request, began, .. } = self.job;
        // "At best a mate in five" would read as a mate, and proves none.
        let is_news = match bound {
            Bound::Exact => false,
            Bound::Lower => !score.is_loss(),
            Bound::Upper => !score.is_win(),
        };
        let is_wanted = |after| request.multi_pv == 1 && began.elapsed() >= after;
        if is_news && request.reports_bounds_after.is_some_and(is_wanted) {
            let lines = vec![Line { score, bound, moves: leader.line.moves.clone() }];
            let mut report = Report { lines, depth: self.root_depth as u32, ..Report::default() };
            self.add_statistics(&mut report);
            on_progress(&report);
        }
    }

    fn should_deepen(&mut self, moves: &[RootMove]) -> bool {
        if let Some(time_manager) = &mut self.time_manager {
            time_manager.record(Iteration {
                depth: self.root_depth as u32,
                selective_depth: self.selective_depth as u32,
                best_move: moves[0].mv(),
                score: moves[0].line.score,
                best_move_effort: moves[0].nodes as f64 / self.nodes.max(1) as f64,
                is_forced: moves.len() == 1,
            });
        }
        self.poll().is_ok()
    }

    fn add_statistics(&mut self, report: &mut Report) {
        report.selective_depth = report.selective_depth.max(self.selective_depth as u32);
        report.nodes = self.publish_nodes();
        report.elapsed = self.job.began.elapsed();
        report.tablebase_hits = self.job.tablebase_hits.load(Relaxed);
        report.hash_permille = self.table.permille_full();
    }
}
