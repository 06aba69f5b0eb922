//! The loop's state: it takes messages in, and gives output out, one step at a time.

#[cfg(any(test, feature = "fuzzing"))]
pub(super) mod director;
#[cfg(test)]
mod tests;

use std::time::Duration;

use super::cecp::CecpSession;
use super::inbox::Message;
use super::input::Line;
use super::output::Protocol;
use super::queue::{Queue, Step, Urgency, Writer};
use super::session::{Context, Effect, Session};
use super::uci::UciSession;
use super::uci::command::is_only_uci;

pub(super) struct Conversation {
    context: Context,
    session: Box<dyn Session>,
    queue: Queue,
    /// No line has been carried out yet.
    is_new: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Made,
    /// Nothing will happen before the next message, or before this time has passed.
    NeedsMessage(Option<Duration>),
    Finished,
}

impl Conversation {
    pub fn new(context: Context, writer: Writer) -> Self {
        Self {
            context,
            session: Box::<CecpSession>::default(),
            queue: Queue::new(writer),
            is_new: true,
        }
    }

    pub fn receive(&mut self, message: Message) {
        match message {
            Message::Line(line, ticket) => {
                self.context.log.record_input(&line);
                self.queue.push(line, ticket);
            }
            Message::EndOfInput(at) => self.queue.end(at),
            Message::Search(event) => {
                if let Some(update) = self.context.engine.accept(*event) {
                    self.show_notes();
                    self.session.update(update, &mut self.context);
                }
            }
        }
    }

    /// Does the next thing that the queue allows.
    pub fn step(&mut self) -> Progress {
        let urgency = |line: &Line| match &line.text {
            Ok(text) => self.session.urgency(text, &self.context),
            Err(_) => Urgency::Harmless,
        };
        match self.queue.next(self.session.activity(), urgency) {
            None => return Progress::NeedsMessage(self.session.pass_time(&mut self.context)),
            Some(Step::Execute(Line { text: Ok(text), .. })) => return self.execute(&text),
            Some(Step::Execute(Line { text: Err(reason), .. })) => {
                self.context.output.error(reason, "line skipped");
            }
            Some(Step::Interrupt) => self.session.interrupt(&mut self.context),
            Some(Step::WindUp) => self.session.wind_up(&mut self.context),
            Some(Step::Exit) => return Progress::Finished,
        }
        Progress::Made
    }

    pub fn take_output(&mut self) -> String {
        let output = self.context.output.take();
        self.context.log.record_output(&output);
        output
    }

    fn execute(&mut self, line: &str) -> Progress {
        log::debug!("executing {line}");
        if !line.starts_with('#') && std::mem::take(&mut self.is_new) && is_only_uci(line) {
            self.switch_to(Protocol::Uci);
        }
        match self.session.execute(line, &mut self.context) {
            None => {}
            Some(Effect::ClientIsLive) => self.queue.client_is_live(),
            Some(Effect::Switch(protocol)) => {
                self.switch_to(protocol);
                return self.execute(line);
            }
            Some(Effect::Quit) => return Progress::Finished,
        }
        // XBoard passes over comments only after `debug=1`, which answers the line after this one.
        if !line.eq_ignore_ascii_case("xboard") {
            self.show_notes();
        }
        Progress::Made
    }

    pub fn switch_to(&mut self, protocol: Protocol) {
        self.context.engine.cancel();
        self.context.output.protocol = protocol;
        self.session = match protocol {
            Protocol::Cecp => Box::<CecpSession>::default(),
            Protocol::Uci => Box::<UciSession>::default(),
        };
    }

    fn show_notes(&mut self) {
        for note in self.context.engine.take_notes().into_iter().chain(self.context.log.take_note())
        {
            self.context.output.note(note);
        }
    }
}
