//! What a person who plays the engine asks of it and hears from it: hints, draws and its strength.

use std::fmt::Display;
use std::mem;
use std::time::Duration;

use super::{CecpSession, Goal, Mode, text};
use crate::chess::Move;
use crate::engine::{Decision, ELO, LEVEL, LIMIT_STRENGTH, OptionSpec, Task, Thinking};
use crate::protocol::identity::short_name;
use crate::protocol::session::Context;
use crate::review::Advice;
use crate::search::Limits;

const HINT_DEPTH: u32 = 12;
const HINT_TIME: Duration = Duration::from_millis(500);
/// For each of the searches behind a hint's reason, during which no command is heard.
const REASON_NODES: u64 = 30_000;

impl CecpSession {
    pub(super) fn hint(&mut self, line: &str, context: &mut Context) {
        if !context.require_position(line) {
            return;
        }
        if let Some(mv) = self.suggestion.filter(|_| self.mode == Mode::Analysis) {
            return text::hint(mv, context);
        }
        let limits = Limits { move_time: Some(HINT_TIME), ..Limits::depth(HINT_DEPTH) };
        let task = Task::analyse(limits).among(self.included_moves(context)).with_lines(1);
        self.start_search(Goal::Hint, task, context);
    }

    pub(super) fn give_hint(&mut self, mv: Move, context: &mut Context) {
        self.suggestion = Some(mv);
        // In WebAssembly nothing can wait for a search.
        let advice = cfg!(not(target_family = "wasm"))
            .then(|| Advice::among(&mut context.engine, Limits::nodes(REASON_NODES), &[mv]));
        text::hint(mv, context);
        if let Some(advice) = advice.flatten() {
            // XBoard shows one message at a time, so this one names the move again.
            let san = context.position().san(mv);
            self.tell("telluser", format_args!("Try {san}. {}", advice.explanation()), context);
        }
    }

    /// An offer that is declined is weighed once more, with the engine's next move.
    pub(super) fn weigh_draw_offer(&mut self, context: &mut Context) {
        let can_answer = context.has_position && self.goal() != Some(Goal::Move);
        let is_playing = matches!(self.mode, Mode::Ready | Mode::Waiting);
        let engine = &context.engine;
        let accepts =
            if is_playing { engine.accepts_draw() } else { engine.accepts_draw_for_either_side() };
        if can_answer && accepts {
            return context.output.send("offer draw");
        }
        let answers_now = can_answer && is_playing;
        self.draw_offer = Some(DrawOffer { is_answered: answers_now });
        if answers_now {
            self.decline_draw(context);
        }
    }

    /// Whether `offer draw` goes with the move of `decision`, which is not yet played.
    pub(super) fn wants_draw(&mut self, decision: &Decision, context: &mut Context) -> bool {
        let offer = self.draw_offer.take();
        // A draw that the opponent's move made claimable is claimed by an offer, since a result
        // before the move would leave some clients without one.
        let could_claim = context.engine.game().outcome().is_some();
        let is_ahead = |thinking: &Thinking| thinking.best().value.centipawns() > 0;
        let wants_draw = decision.offers_draw
            || offer.is_some() && context.engine.accepts_draw()
            || could_claim && !decision.thinking.as_ref().is_some_and(is_ahead);
        if !wants_draw && offer.is_some_and(|offer| !offer.is_answered) {
            self.decline_draw(context);
        }
        wants_draw
    }

    fn decline_draw(&self, context: &mut Context) {
        if !self.opponent_is_computer {
            self.tell("tellopponent", "Rocada declines the draw for now, and plays on.", context);
        }
    }

    /// A GUI shows `text` in a window, or says it on a chess server.
    fn tell(&self, command: &str, text: impl Display, context: &mut Context) {
        if self.is_gui { context.output.tell(command, text) } else { context.output.note(text) }
    }

    /// Only UCI has the rule that a rating needs a switch as well. Here, until the client works
    /// that switch itself, the later of `Level` and `UCI_Elo` sets the strength.
    pub(super) fn follow_strength_option(&self, name: &str, context: &mut Context) {
        let name = OptionSpec::find(name).map_or("", |option| option.name);
        if [LEVEL, ELO].contains(&name) && !context.declarations.is_set(LIMIT_STRENGTH) {
            let switch = (name == ELO).to_string();
            context.engine.set_option(LIMIT_STRENGTH, &switch).expect("it is a check");
        }
    }

    /// Keeps the rating in the name that a GUI shows, and saves with the game.
    pub(super) fn update_name(&mut self, context: &mut Context) {
        let elo = context.engine.elo();
        if self.is_gui && mem::replace(&mut self.named_elo, elo) != elo {
            context.output.send(format_args!("feature myname=\"{}\"", short_name(elo)));
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct DrawOffer {
    /// The opponent has been told that the engine declines.
    is_answered: bool,
}
