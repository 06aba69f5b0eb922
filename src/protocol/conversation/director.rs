//! A conversation without a process, for the tests and the fuzz targets.

use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use super::{Context, Conversation, Line, Message, Progress, Writer};
use crate::engine::Engine;
use crate::protocol::inbox::Ticket;

/// Reached only by a search that hangs.
const PATIENCE: Duration = Duration::from_secs(60);

/// A live client, and the one who decides when the search's events reach the session.
pub(in crate::protocol) struct Director {
    conversation: Conversation,
    events: Receiver<Message>,
}

impl Default for Director {
    fn default() -> Self {
        let (sender, events) = mpsc::channel();
        Self { conversation: Conversation::new(Context::new(sender), Writer::Live), events }
    }
}

impl Director {
    pub fn engine(&mut self) -> &mut Engine {
        &mut self.conversation.context.engine
    }

    pub fn send(&mut self, line: Line) -> String {
        self.deliver(Message::Line(line, Ticket::default()))
    }

    /// Returns what is printed as a result.
    pub fn deliver(&mut self, message: Message) -> String {
        self.conversation.receive(message);
        while self.conversation.step() == Progress::Made {}
        self.conversation.take_output()
    }

    pub fn next_event(&self) -> Message {
        self.events.recv_timeout(PATIENCE).expect("the search has more to say")
    }
}
