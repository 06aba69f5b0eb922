//! One search from start to decision, as the search thread sees it.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::task::Timing;
use super::{Decision, Level, Thinking, Update};
use crate::chess::{Move, Position};
use crate::knowledge::{Ranking, Wdl};
use crate::search::{Bound, Limits, Report, Request, Score, Searcher, Signals};

/// What the engine and one of its searches share.
pub(super) struct Control {
    signals: Arc<Signals>,
    level: Level,
    is_on_move: AtomicBool,
    /// Set once the decision may be given.
    released: OnceLock<()>,
}

impl Control {
    pub fn new(timing: Timing, level: Level) -> Self {
        let control = Self {
            signals: Arc::default(),
            level,
            is_on_move: AtomicBool::new(false),
            released: OnceLock::new(),
        };
        if let Timing::Limited(limits) = timing {
            control.start_clock(limits);
        }
        control
    }

    pub fn start_clock(&self, limits: Limits) {
        self.signals.start_clock(self.level.restrict(limits));
        self.is_on_move.store(true, Relaxed);
        self.released.get_or_init(|| ());
    }

    pub fn stop(&self) {
        self.signals.stop();
        self.released.get_or_init(|| ());
    }

    /// False for pondering that has had no hit.
    pub fn is_on_move(&self) -> bool {
        self.is_on_move.load(Relaxed)
    }

    pub fn nodes(&self) -> u64 {
        self.signals.nodes()
    }
}

pub(super) struct Plan {
    pub request: Request,
    pub level: Level,
    pub book_move: Option<Move>,
    pub control: Arc<Control>,
}

impl Plan {
    pub fn carry_out(self, searcher: &mut Searcher, send: &mut dyn FnMut(Update)) {
        let control = Arc::clone(&self.control);
        let decision = match self.book_move {
            Some(mv) => Decision { best_move: Some(mv), ..Decision::default() },
            None if self.request.root_moves.is_empty() => Decision::default(),
            None => Decision::after(self.think(searcher, send)),
        };
        control.released.wait();
        send(Update::Finished(decision));
    }

    fn think(self, searcher: &mut Searcher, send: &mut dyn FnMut(Update)) -> Option<Thinking> {
        let Self { mut request, level, control, .. } = self;
        if level != Level::FULL {
            // Pondering would see further than the level allows.
            control.released.wait();
        }
        let mut rng = StdRng::seed_from_u64(request.tie_break_seed.unwrap_or(0));
        let (position, lines_shown) = (request.position, request.multi_pv);
        request.multi_pv = lines_shown.max(level.candidates());
        let ranking = consult_tablebases(&mut request);
        let mut presenter = Presenter { position, lines_shown, ranking, last: None, send };

        let mut report = searcher
            .search(request, &control.signals, &mut |report| presenter.show(report.clone()));
        let choice = level.choose(&report.lines, &mut rng);
        if let Some(lines) = report.lines.get_mut(..=choice) {
            lines.rotate_right(1);
        }
        presenter.show(report);
        presenter.last
    }
}

/// If the root is in the tablebases, leaves the search only the moves that keep its result.
fn consult_tablebases(request: &mut Request) -> Option<Ranking> {
    let tablebases = request.tablebases.as_ref()?;
    let ranking = tablebases.rank(&request.position, &request.earlier_keys, &request.root_moves)?;

    let last_wanted = ranking.moves[request.multi_pv.min(ranking.moves.len()) - 1];
    let kept = ranking.moves.iter().take_while(|ranked| ranked.rank >= last_wanted.rank);
    request.root_moves = kept.map(|ranked| ranked.mv).collect();
    if last_wanted.rank < ranking.moves[0].rank {
        // Worse moves fill up the lines. The search must not drop a better one for them.
        request.multi_pv = request.root_moves.len();
    }
    if ranking.ensures_progress || ranking.moves[0].result != Wdl::Win {
        // Probes would make all wins look alike, and hide both mates and the opponent's pitfalls.
        request.tablebases = None;
    }
    Some(ranking)
}

/// Turns the search's reports into progress for the front end.
struct Presenter<'a> {
    position: Position,
    lines_shown: usize,
    ranking: Option<Ranking>,
    last: Option<Thinking>,
    send: &'a mut dyn FnMut(Update),
}

impl Presenter<'_> {
    fn show(&mut self, mut report: Report) {
        if let Some(ranking) = &self.ranking {
            apply_ranking(&mut report, ranking);
        }
        report.lines.truncate(self.lines_shown);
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
