//! Thread voting: choosing among the results of several threads.
//!
//! The weight of a vote follows Stockfish's formula, down to its constant.

use crate::search::{Report, Score};

/// Several lines, or a given depth, are the main thread's to deliver.
pub fn helpers_may_vote(lines: usize, depth_limit: Option<u32>) -> bool {
    lines <= 1 && depth_limit.is_none()
}

/// The report whose move has most support. Each thread votes with its depth and its optimism.
/// A proven win needs no votes, and ties go to the earliest report, the main thread's.
pub fn elect(mut reports: Vec<Report>) -> Report {
    let score = |report: &Report| report.lines.first().map_or(Score::DRAW, |line| line.score);
    let lowest = reports.iter().map(score).min().unwrap_or(Score::DRAW);
    let weight = |report: &Report| i64::from(score(report) - lowest + 14) * i64::from(report.depth);
    let standing = |report: &Report| {
        let supporters = reports.iter().filter(|other| other.best_move() == report.best_move());
        let win = score(report).is_win().then(|| score(report));
        (win, supporters.map(weight).sum::<i64>(), report.depth)
    };
    let winner = (0..reports.len()).rev().max_by_key(|&index| standing(&reports[index]));
    winner.map(|index| reports.swap_remove(index)).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Position;
    use crate::search::{Bound, Line};

    fn report(move_index: usize, score: Score, depth: u32) -> Report {
        let moves = vec![Position::start().legal_moves()[move_index]];
        Report {
            lines: vec![Line { score, bound: Bound::Exact, moves }],
            depth,
            ..Report::default()
        }
    }

    #[test]
    fn two_threads_outvote_one_and_the_deeper_speaks_for_them() {
        let level = Score::from_centipawns(20);
        let reports = vec![report(0, level, 13), report(1, level, 11), report(1, level, 12)];
        assert_eq!(elect(reports), report(1, level, 12));
    }

    #[test]
    fn helpers_vote_only_on_one_line_of_any_depth() {
        assert!(helpers_may_vote(1, None));
        assert!(!helpers_may_vote(2, None));
        assert!(!helpers_may_vote(1, Some(8)));
    }

    #[test]
    fn the_fastest_mate_wins_alone() {
        let mate = Score::mate_in;
        let reports = vec![report(0, mate(9), 20), report(0, mate(9), 20), report(1, mate(5), 6)];
        assert_eq!(elect(reports), report(1, mate(5), 6));
    }
}
