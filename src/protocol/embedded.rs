//! The protocols inside a WebAssembly host, which has the event loop and the only thread.

use std::cell::RefCell;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use super::conversation::{Conversation, Progress};
use super::inbox::{Message, Ticket};
use super::input::read_lines;
use super::output::Protocol;
use super::queue::Writer;
use super::session::Context;
use crate::engine::Runner;

/// A conversation that begins in UCI, and that its host drives. The other methods may be called
/// while [`search`](Self::search) pauses.
pub struct Embedded {
    conversation: RefCell<Conversation>,
    events: Receiver<Message>,
    runner: Runner,
}

impl Default for Embedded {
    fn default() -> Self {
        let (sender, events) = mpsc::channel();
        let mut context = Context::new(sender);
        // Pages were written for stockfish.js, and wait for its replies.
        context.mimics_stockfish = true;
        let runner = context.engine.runner().clone();
        let mut conversation = Conversation::new(context, Writer::Unknown);
        conversation.switch_to(Protocol::Uci);
        Self { conversation: conversation.into(), events, runner }
    }
}

impl Embedded {
    /// Queues whole lines of input.
    pub fn send(&self, lines: &[u8]) {
        let mut conversation = self.conversation.borrow_mut();
        read_lines(lines, |line| conversation.receive(Message::Line(line, Ticket::default())));
    }

    /// Says that no more input will come.
    pub fn end_input(&self) {
        self.conversation.borrow_mut().receive(Message::EndOfInput(Instant::now()));
    }

    /// Does all that needs no search, and returns whether the conversation goes on.
    pub fn advance(&self, print: &mut dyn FnMut(&str)) -> bool {
        let mut conversation = self.conversation.borrow_mut();
        loop {
            let progress = conversation.step();
            let output = conversation.take_output();
            if !output.is_empty() {
                print(&output);
            }
            match progress {
                Progress::Made => {}
                Progress::NeedsMessage(_) => match self.events.try_recv() {
                    Ok(event) => conversation.receive(event),
                    Err(_) => return true,
                },
                Progress::Finished => return false,
            }
        }
    }

    /// Carries out the searches that have been asked for, and returns whether there was one.
    pub fn search(&self) -> bool {
        self.runner.run()
    }
}
