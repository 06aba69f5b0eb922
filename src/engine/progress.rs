//! Turning the search's reports into progress for the front end.

use std::time::Duration;

use super::{Thinking, Update, Value, Variation};
use crate::chess::Position;
use crate::knowledge::{Ranking, Wdl, solved_endings};
use crate::search::{Bound, Line, Report, Score};

/// Until then iterations end so often that what happens within them would be noise.
pub(crate) const DETAILS_AFTER: Duration = Duration::from_secs(1);

pub(super) struct ProgressReporter<'a> {
    pub position: Position,
    pub lines_shown: usize,
    pub ranking: Option<Ranking>,
    pub last: Option<Thinking>,
    pub send: &'a mut dyn FnMut(Update),
}

impl ProgressReporter<'_> {
    pub fn show(&mut self, mut report: Report) {
        if let Some(ranking) = &self.ranking {
            apply_ranking(&mut report, ranking);
        }
        report.lines.truncate(self.lines_shown);
        let shown = self.last.as_ref().map_or(&[][..], |last| &last.lines);
        report.lines.iter_mut().for_each(|line| play_out_mate(line, &self.position, shown));
        let Some(thinking) = Thinking::new(&self.position, &report) else { return };
        let is_news = self.last.as_ref().is_none_or(|last| {
            (last.depth, last.nodes, &last.lines)
                != (thinking.depth, thinking.nodes, &thinking.lines)
        });
        if is_news {
            (self.send)(Update::Progress(thinking.clone()));
            self.last = Some(thinking);
        }
    }
}

/// The search stops where a solved ending takes over, and the line should not.
fn play_out_mate(line: &mut Line, root: &Position, shown: &[Variation]) {
    let Some(moves) = line.score.moves_to_mate() else { return };
    let plies = 2 * moves.unsigned_abs() as usize - usize::from(moves > 0);
    // Iterations take microseconds there, and far less than finding the line again would.
    let goes_on = |shown: &&Variation| {
        shown.moves.len() == plies
            && shown.moves.starts_with(&line.moves)
            && shown.value == Value::Mate(moves)
    };
    if let Some(shown) = shown.iter().find(goes_on) {
        return line.moves.clone_from(&shown.moves);
    }
    let end = line.moves.iter().fold(*root, |position, &mv| position.play(mv));
    let rest = solved_endings::line_to_mate(end);
    if line.moves.len() + rest.len() == plies {
        line.moves.extend(rest);
    }
}

/// Puts the tablebases' order and results in place of the search's, but keeps its mates.
fn apply_ranking(report: &mut Report, ranking: &Ranking) {
    let ranked = |mv| ranking.moves.iter().find(|ranked| ranked.mv == mv);
    report.tablebase_hits += ranking.moves.len() as u64;
    report.lines.sort_by_key(|line| ranked(line.moves[0]).map(|ranked| -ranked.rank));
    for line in &mut report.lines {
        let is_mate = line.score.moves_to_mate().is_some();
        line.score = match ranked(line.moves[0]).map(|ranked| ranked.result) {
            Some(Wdl::Win) if !(is_mate && line.score.is_win()) => Score::tablebase_win_in(0),
            Some(Wdl::Loss) if !(is_mate && line.score.is_loss()) => -Score::tablebase_win_in(0),
            Some(Wdl::Draw) => Score::DRAW,
            _ => continue,
        };
        line.bound = Bound::Exact;
    }
}
