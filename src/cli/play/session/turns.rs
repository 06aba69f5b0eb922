//! The player's moves and Rocada's.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::time::Duration;

use super::Session;
use crate::chess::IllegalMove;
use crate::cli::Failure;
use crate::cli::dialogue::typed_move::{self, Refusal};
use crate::cli::play::{command, explanation};
use crate::engine::{Decision, Task, Update};
use crate::formats::excerpt;
use crate::formats::pgn::Line;
use crate::search::{Clock, Limits};

const FULL_STRENGTH_TIME: Duration = Duration::from_secs(1);
/// A limited level needs a small part of this, and the rest is for its pace.
const LIMITED_TIME: Duration = Duration::from_secs(6);
const COACH_TIME: Duration = Duration::from_millis(150);
/// How soon Ctrl-C is noticed while Rocada thinks.
const ALERTNESS: Duration = Duration::from_millis(50);

impl Session {
    pub(super) fn play(&mut self, line: &str, first_word: &str) -> Result<(), Failure> {
        let spent = self.turn_began.elapsed();
        let mv = typed_move::read(line, self.position(), self.preferences.reading.language);
        let played = mv.and_then(|mv| self.sheet.play(mv, spent).map_err(Refusal::Illegal));
        played.map_err(|refusal| Failure::Refused(explain(refusal, line, first_word)))?;
        if self.preferences.has_coach {
            self.coach()?;
        }
        self.begin_turn();
        Ok(())
    }

    /// A script is not asked: its move stands, and it may undo.
    fn coach(&mut self) -> Result<(), Failure> {
        let (engine, limits) = self.adviser(COACH_TIME);
        let Some(warning) = explanation::warning(engine, limits) else { return Ok(()) };
        self.terminal.say_wrapped(&warning)?;
        if self.terminal.is_keyboard()
            && self.terminal.confirm("Take it back?", true)? != Some(false)
        {
            self.sheet.undo();
        }
        Ok(())
    }

    /// Breaks off at Ctrl-C, with Rocada still to move.
    pub(super) fn reply_if_on_move(&mut self) -> Result<ControlFlow<()>, Failure> {
        let position = *self.position();
        if self.sheet.is_over() || position.side_to_move() == self.sheet.player() {
            return Ok(ControlFlow::Continue(()));
        }
        if self.terminal.is_keyboard() {
            self.show_changes()?;
        }
        self.begin_turn();
        let Some(decision) = self.think() else { return Ok(ControlFlow::Break(())) };
        self.engine.take_notes().iter().try_for_each(|note| self.terminal.say(note))?;
        let spent = self.turn_began.elapsed();
        self.sheet.check_flag(spent);
        match decision.best_move.filter(|_| !decision.resigns) {
            _ if self.sheet.is_over() => {}
            Some(mv) => {
                self.sheet.play(mv, spent).expect("the engine plays legal moves");
                let text = Line::from_moves(&[mv]).to_text(&position);
                self.terminal.say(format!("Rocada plays {text}"))?;
            }
            None => {
                self.sheet.resign(position.side_to_move());
                self.terminal.say("Rocada resigns.")?;
            }
        }
        self.begin_turn();
        if decision.offers_draw && !self.sheet.is_over() {
            self.is_draw_offered = true;
            self.terminal.say("Rocada offers a draw. Type draw to accept it.")?;
        }
        Ok(ControlFlow::Continue(()))
    }

    fn think(&mut self) -> Option<Decision> {
        // A limited level must not profit from what the player was told.
        if std::mem::take(&mut self.has_advised) && self.engine.elo().is_some() {
            self.engine.set_option("Clear Hash", "").expect("the option exists");
        }
        self.engine.game_mut().clone_from(self.sheet.game());
        let (sender, events) = mpsc::channel();
        self.engine.start(Task::play(self.own_limits()), move |event| drop(sender.send(event)));
        while !self.terminal.take_interrupt() {
            let update = events.recv_timeout(ALERTNESS).ok().and_then(|it| self.engine.accept(it));
            if let Some(Update::Finished(decision)) = update {
                return Some(decision);
            }
        }
        self.engine.cancel();
        None
    }

    fn own_limits(&self) -> Limits {
        match self.clock(!self.sheet.player()).zip(self.sheet.time_control()) {
            Some((remaining, control)) => {
                let clock = Clock { remaining, increment: control.increment, moves_to_go: None };
                Limits { clock: Some(clock), ..self.preferences.limits }
            }
            None => self.limits_or(self.engine.elo().map_or(FULL_STRENGTH_TIME, |_| LIMITED_TIME)),
        }
    }
}

fn explain(refusal: Refusal, line: &str, first_word: &str) -> String {
    match (&refusal, command::suggestion(first_word)) {
        (Refusal::Illegal(IllegalMove::Malformed), Some(name))
            if !name.eq_ignore_ascii_case(first_word) =>
        {
            format!("there is no command \"{}\". Did you mean {name}?", excerpt(first_word))
        }
        _ => refusal.explain(line),
    }
}
