//! Starting and ending searches, and acting on what they find.

use std::time::{Duration, Instant};

use super::{CecpSession, Goal, Mode, Search, text};
use crate::chess::Move;
use crate::engine::{Decision, Task, Thinking};
use crate::protocol::session::Context;
use crate::search::{CurrentMove, Limits};

/// python-chess files any thinking between our move and its next pong under that move.
const SILENT_PONDERING: Duration = Duration::from_millis(100);

impl CecpSession {
    pub(super) fn goal(&self) -> Option<Goal> {
        self.search.as_ref().map(|search| search.goal)
    }

    pub(super) fn enter(&mut self, mode: Mode, context: &mut Context) {
        self.cancel_search(context);
        self.mode = mode;
    }

    pub(super) fn go(&mut self, line: &str, context: &mut Context) {
        if context.require_position(line) {
            self.cancel_search(context);
            self.think(context);
        }
    }

    /// Starts the search for the engine's move, or says why there is none.
    pub(super) fn think(&mut self, context: &mut Context) {
        self.mode = Mode::Ready;
        let game = context.engine.game();
        if let Some(outcome) = game.outcome().filter(|outcome| outcome.is_final()) {
            return context.output.send(text::result(outcome));
        }
        self.move_limits = self.clocks.start_thinking(game);
        self.search_for_move(self.move_limits, context);
    }

    pub(super) fn search_for_move(&mut self, limits: Limits, context: &mut Context) {
        let mut task = Task::play(limits);
        // With every move excluded the engine still has to play one.
        let moves = self.included_moves(context);
        if !moves.is_empty() {
            task = task.among(moves);
        }
        self.start_search(Goal::Move, task, context);
    }

    pub(super) fn ponder_hit(&mut self, context: &mut Context) {
        let Some(search) = &mut self.search else { return };
        (self.mode, search.goal, search.since) = (Mode::Ready, Goal::Move, Instant::now());
        self.move_limits = self.clocks.start_thinking(context.engine.game());
        context.engine.ponder_hit(self.move_limits);
        // The move may come with no further progress, and clients want its score.
        if let Some(thinking) = search.latest.take() {
            self.show_progress(thinking, context);
        }
    }

    pub(super) fn analyze(&mut self, line: &str, context: &mut Context) {
        // Analysis then begins with the next valid position.
        context.require_position(line);
        self.enter(Mode::Analysis, context);
    }

    pub(super) fn exit_analysis(&mut self, context: &mut Context) {
        if self.mode == Mode::Analysis {
            // python-chess sends no `include all` before it analyses the position again.
            self.excluded.clear();
            self.enter(Mode::Force, context);
        }
    }

    pub(super) fn allow_pondering(&mut self, allowed: bool, context: &mut Context) {
        context.set_option("Ponder", &allowed.to_string()).expect("Ponder is a check");
        if !allowed && matches!(self.goal(), Some(Goal::Ponder { .. })) {
            self.cancel_search(context);
        }
    }

    /// Starts the analysis or the pondering that the mode calls for, unless a search is running.
    pub(super) fn use_idle_time(&mut self, context: &mut Context) {
        if self.search.is_some() || self.pause.is_some() || !context.has_position {
            return;
        }
        match self.mode {
            Mode::Analysis => self.start_analysis(context),
            Mode::Waiting if self.may_ponder(context) => self.start_pondering(context),
            Mode::Waiting | Mode::Ready | Mode::Force => {}
        }
    }

    fn start_analysis(&mut self, context: &mut Context) {
        if let Some(outcome) = context.engine.game().outcome().filter(|outcome| outcome.is_final())
        {
            context.output.send(text::final_analysis(outcome));
        }
        let task = Task::analyse_until_stopped().among(self.included_moves(context));
        self.start_search(Goal::Analysis, task, context);
    }

    fn may_ponder(&self, context: &Context) -> bool {
        // Under `nps`, XBoard would charge the pondered nodes to our clock.
        context.engine.ponders()
            && self.clocks.node_rate.is_none()
            && context.engine.game().outcome().is_none()
    }

    fn start_pondering(&mut self, context: &mut Context) {
        let expected = self.suggestion;
        if let Some(mv) = expected {
            text::hint(mv, context);
        }
        self.start_search(Goal::Ponder { expected }, Task::ponder(expected), context);
    }

    pub(super) fn included_moves(&self, context: &Context) -> Vec<Move> {
        let moves = context.position().legal_moves();
        moves.into_iter().filter(|mv| !self.excluded.contains(mv)).collect()
    }

    pub(super) fn start_search(&mut self, goal: Goal, task: Task, context: &mut Context) {
        self.search =
            Some(Search { goal, since: Instant::now(), is_stopping: false, latest: None });
        context.start_search(task);
    }

    /// Ends the search in silence: even a move that it has already sent is dropped.
    pub(super) fn cancel_search(&mut self, context: &mut Context) {
        self.search = None;
        context.engine.cancel();
    }

    pub(super) fn stop_search(&mut self, context: &mut Context) {
        if let Some(search) = &mut self.search {
            search.is_stopping = true;
            context.engine.stop();
        }
    }

    pub(super) fn move_now(&mut self, context: &mut Context) {
        self.resume(context);
        if self.goal() == Some(Goal::Move) {
            self.stop_search(context);
        }
    }

    pub(super) fn show_status(&self, context: &mut Context) {
        let Some(Search { goal: Goal::Analysis, since, latest, .. }) = &self.search else { return };
        let (nodes, moves) = (context.engine.nodes(), self.included_moves(context).len());
        let progress = match (context.engine.current_move(), latest) {
            (Some(CurrentMove { depth, mv, number, total }), _) => {
                format!("{depth} {} {total} {}", total - number, context.position().san(mv))
            }
            (None, Some(last)) => format!("{} 0 {moves}", last.depth),
            (None, None) => format!("0 {moves} {moves}"),
        };
        context.output.send(text::status(since.elapsed(), nodes, &progress));
    }

    pub(super) fn show_progress(&mut self, mut thinking: Thinking, context: &mut Context) {
        let Some(search) = &mut self.search else { return };
        // A bound is a ply ahead of the last result, and XBoard wipes its window if the depth falls.
        thinking.depth = search.latest.iter().fold(thinking.depth, |it, last| it.max(last.depth));
        let is_shown = match search.goal {
            Goal::Move => self.posts,
            Goal::Analysis => true,
            Goal::Ponder { expected: Some(_) } => {
                self.posts && thinking.elapsed >= SILENT_PONDERING
            }
            Goal::Ponder { expected: None } | Goal::Hint => false,
        };
        if is_shown {
            text::show_thinking(&thinking, self.is_gui, context);
        }
        if matches!(search.goal, Goal::Analysis | Goal::Ponder { expected: None }) {
            self.suggestion = Some(thinking.best().moves[0]);
        }
        search.latest = Some(thinking);
    }

    pub(super) fn finish_search(&mut self, decision: &Decision, context: &mut Context) {
        let Some(search) = self.search.take() else { return };
        match (search.goal, decision.best_move) {
            (Goal::Move, Some(_)) if decision.resigns => {
                context.output.send("resign");
                self.mode = Mode::Force;
            }
            (Goal::Move, Some(mv)) => self.make_move(mv, decision, search.since.elapsed(), context),
            (Goal::Hint, Some(mv)) => self.give_hint(mv, context),
            (Goal::Move | Goal::Hint, None) => {}
            // These end only when the input has.
            (Goal::Analysis | Goal::Ponder { .. }, _) => self.mode = Mode::Force,
        }
        self.use_idle_time(context);
    }

    /// `offer draw`, the move, then the result: the one order of a claim that all clients accept.
    fn make_move(&mut self, mv: Move, decision: &Decision, spent: Duration, context: &mut Context) {
        let wants_draw = self.wants_draw(decision, context);
        let game = context.engine.game_mut();
        game.play(mv).expect("the search plays legal moves");
        let nodes = decision.thinking.as_ref().map_or(0, |thinking| thinking.nodes);
        self.clocks.record_own_move(game, spent, nodes);
        self.forget_position();
        (self.mode, self.suggestion) = (Mode::Waiting, decision.ponder_move);

        let outcome = game.outcome();
        if outcome.map_or(wants_draw, |outcome| !outcome.is_final()) {
            context.output.send("offer draw");
        }
        context.output.send(format_args!("move {}", text::move_text(mv, game.variant())));
        if let Some(outcome) = outcome {
            context.output.send(text::result(outcome));
        }
    }
}
