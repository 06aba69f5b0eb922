//! Turning the search's reports into progress for the front end.

use std::cmp::Reverse;
use std::time::Duration;

use super::task::Purpose;
use super::{Thinking, Update, Value, Variation};
use crate::chess::Position;
use crate::knowledge::{Ranking, Wdl};
use crate::search::{Bound, MAX_PLY, MateLines, Report, Score};

/// Until then iterations end so often that what happens within them would be noise.
pub(crate) const DETAILS_AFTER: Duration = Duration::from_secs(1);

/// A known mate takes next to no nodes a depth, and a client reads each copy of its line on our clock.
const NODES_BETWEEN_REPEATED_MATES: u64 = 20_000;

pub(super) struct ProgressReporter<'a> {
    pub purpose: Purpose,
    pub position: Position,
    pub lines_shown: usize,
    pub ranking: Option<Ranking>,
    pub mate_lines: MateLines,
    pub last: Option<Thinking>,
    pub send: &'a mut dyn FnMut(Update),
}

impl ProgressReporter<'_> {
    pub fn show_progress(&mut self, report: &Report) {
        let is_stale = match self.purpose {
            Purpose::Play => is_identical_or_repeats_a_mate,
            Purpose::Analysis => is_identical,
        };
        self.show_unless(report.clone(), is_stale);
    }

    pub fn show_result(&mut self, report: Report) {
        self.show_unless(report, is_identical);
    }

    fn show_unless(&mut self, mut report: Report, is_stale: fn(&Thinking, &Thinking) -> bool) {
        if let Some(ranking) = &self.ranking {
            apply_ranking(&mut report, ranking);
        }
        report.lines.truncate(self.lines_shown);
        for line in &mut report.lines {
            // A mate that cannot be shown is only claimed as a bound: in this many moves at most.
            if !self.mate_lines.complete(line, report.nodes) && line.bound == Bound::Exact {
                line.bound = if line.score.is_win() { Bound::Lower } else { Bound::Upper };
            }
        }
        let Some(thinking) = Thinking::new(&self.position, &report) else { return };
        if self.last.as_ref().is_none_or(|last| !is_stale(last, &thinking)) {
            (self.send)(Update::Progress(thinking.clone()));
            self.last = Some(thinking);
        }
    }
}

fn is_identical(last: &Thinking, next: &Thinking) -> bool {
    (last.depth, last.nodes, &last.lines) == (next.depth, next.nodes, &next.lines)
}

fn is_identical_or_repeats_a_mate(last: &Thinking, next: &Thinking) -> bool {
    is_identical(last, next) || repeats_a_mate(last, next)
}

/// Whether `next` comes soon after `last`, and gives the same mates, by whatever moves.
fn repeats_a_mate(last: &Thinking, next: &Thinking) -> bool {
    let verdict = |line: &Variation| (line.value, line.bound);
    next.nodes < last.nodes + NODES_BETWEEN_REPEATED_MATES
        && next.lines.iter().all(|line| matches!(line.value, Value::Mate(_)))
        && next.lines.iter().map(verdict).eq(last.lines.iter().map(verdict))
}

/// Puts the tablebases' order and results in place of the search's, but keeps its mates.
fn apply_ranking(report: &mut Report, ranking: &Ranking) {
    let ranked = |mv| ranking.moves.iter().find(|ranked| ranked.mv == mv);
    report.tablebase_hits += ranking.moves.len() as u64;
    for line in &mut report.lines {
        let Some(ranked) = ranked(line.moves[0]) else { continue };
        let is_mate = line.score.moves_to_mate().is_some();
        let win = Score::tablebase_win_in(ranked.plies_to_zeroing.min(2 * MAX_PLY));
        line.score = match ranked.result {
            Wdl::Win if !(is_mate && line.score.is_win()) => win,
            Wdl::Loss if !(is_mate && line.score.is_loss()) => -win,
            Wdl::Draw => Score::DRAW,
            _ => continue,
        };
        line.bound = Bound::Exact;
    }
    report.lines.sort_by_key(|line| Reverse((ranked(line.moves[0]).map(|it| it.rank), line.score)));
}
