//! One search from start to decision: planned by the engine, and carried out on the search thread.

use std::sync::Arc;
use std::time::Duration;

use rand::RngExt;

use super::control::Control;
use super::persona::Persona;
use super::progress::{DETAILS_AFTER, ProgressReporter};
use super::task::Purpose;
use super::{Decision, Engine, Task, Update, value};
use crate::chess::{Move, Position};
use crate::knowledge::{BookMove, Ranking, Tablebases, Wdl, openings};
use crate::search::{MateLines, MateQuestion, Report, Request, Searcher};

pub(super) struct Plan {
    purpose: Purpose,
    request: Request,
    /// `None` at full strength.
    persona: Option<Persona>,
    mate: Option<MateQuestion>,
    from_book: Option<Decision>,
    minimum_time: Duration,
    pub control: Arc<Control>,
}

impl Engine {
    /// Copies all that the search needs, so that the game and the options are free to change.
    pub(super) fn plan(&mut self, task: Task, purpose: Purpose) -> Plan {
        let playing = purpose == Purpose::Play;
        let mut request = self.request(&task);
        let persona = playing.then(|| self.persona(&task, &request)).flatten();
        let handicap = persona.as_ref().map(|persona| persona.handicap);
        let control = Arc::new(Control::new(task.timing, handicap, &self.master_stop));

        let mut from_book = None;
        if playing {
            request.contempt = value::to_internal(self.settings.contempt, &request.position);
            request.tie_break_seed = Some(self.rng.random());
            from_book = self.book_decision(&request.position, &request.root_moves);
        }
        // The tables would keep the safest wins at the root, and those need not be the fastest.
        if persona.is_none() && task.mate.is_none() {
            request.tablebases = self.tablebases().map(Arc::new);
        }
        request.reports_bounds_after = persona.is_none().then_some(DETAILS_AFTER);
        let minimum_time = if playing { self.settings.minimum_time } else { Duration::ZERO };
        Plan { purpose, request, persona, mate: task.mate, from_book, minimum_time, control }
    }

    /// As the options have them used.
    pub(super) fn tablebases(&self) -> Option<Tablebases> {
        let settings = &self.settings;
        let tables = self.tablebases.as_ref()?.limited_to(settings.probe_limit);
        Some(
            tables
                .probed_from_depth(settings.probe_depth)
                .with_fifty_move_rule(settings.has_fifty_move_rule),
        )
    }

    fn request(&self, task: &Task) -> Request {
        let mut position = *self.game.position();
        let mut earlier_keys = self.game.earlier_keys();
        if let Some(mv) = task.expected_move.filter(|&mv| position.is_legal(mv)) {
            earlier_keys.push(position.key());
            position = position.play(mv);
            if position.halfmove_clock() == 0 {
                earlier_keys.clear();
            }
        }
        let mut request = Request::new(position, self.evaluator());
        if let Some(allowed) = &task.root_moves {
            request.root_moves.retain(|mv| allowed.contains(mv));
        }
        request.earlier_keys = earlier_keys;
        request.multi_pv = task.lines.unwrap_or(self.settings.multi_pv);
        request.move_overhead = self.settings.move_overhead;
        request.expects_to_ponder = self.settings.ponder;
        request
    }

    pub(super) fn book_moves_in(&self, position: &Position) -> Vec<BookMove> {
        let is_built_in = self.settings.own_book && !self.settings.names_book_file;
        match &self.book {
            Some(book) => book.moves(position),
            None if is_built_in => openings::sound_moves(position),
            None => Vec::new(),
        }
    }

    fn book_decision(&mut self, position: &Position, allowed: &[Move]) -> Option<Decision> {
        let settings = &self.settings;
        let wanted = settings.own_book && position.fullmove_number() <= settings.book_depth;
        let mut moves = wanted.then(|| self.book_moves_in(position))?;
        moves.retain(|entry| allowed.contains(&entry.mv));
        let mv = settings.book_choice.pick(&moves, &mut self.rng)?;
        let ponder_move = self.book_moves_in(&position.play(mv)).first().map(|reply| reply.mv);
        Some(Decision { best_move: Some(mv), ponder_move, ..Decision::default() })
    }
}

impl Plan {
    pub fn carry_out(mut self, searcher: &mut Searcher, send: &mut dyn FnMut(Update)) {
        let control = Arc::clone(&self.control);
        let (minimum_time, overhead) = (self.minimum_time, self.request.move_overhead);
        let decision = match self.from_book.take() {
            Some(decision) => decision,
            None if self.request.root_moves.is_empty() => Decision::default(),
            None => self.think(searcher, send).unwrap_or_default(),
        };
        control.wait_for_release();
        control.hold_back(minimum_time, overhead);
        send(Update::Finished(decision));
    }

    fn think(self, searcher: &mut Searcher, send: &mut dyn FnMut(Update)) -> Option<Decision> {
        let Self { purpose, mut request, persona, mate, control, .. } = self;
        let wants_every_key = mate.is_some_and(|mate| mate.wants_every_key);
        let mut reporter = ProgressReporter {
            purpose,
            position: request.position,
            lines_shown: if wants_every_key { usize::MAX } else { request.multi_pv },
            ranking: consult_tablebases(&mut request),
            mate_lines: MateLines::new(&request, searcher),
            last: None,
            send,
        };
        let on_progress = &mut |report: &Report| reporter.show_progress(report);
        let (report, verdict) = match (mate, persona) {
            (Some(mate), _) => {
                let (report, verdict) =
                    mate.answer(request, &control.signals, searcher, on_progress);
                (report, Some(verdict))
            }
            (None, Some(persona)) => {
                (persona.think(request, &control, searcher, on_progress)?, None)
            }
            (None, None) => (searcher.search(request, &control.signals, on_progress), None),
        };
        reporter.show_result(report);
        Some(Decision { mate: verdict, ..Decision::after(reporter.last) })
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
