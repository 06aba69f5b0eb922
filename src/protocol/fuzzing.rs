//! A conversation that the fuzz targets drive without a process.

use std::sync::mpsc::{self, Receiver};

use super::cecp::CecpSession;
use super::conversation::{Conversation, Progress};
use super::inbox::{Message, Ticket};
use super::input::{Line, read_lines};
use super::queue::Writer;
use super::session::{Context, Session};
use super::uci::UciSession;

/// A line with one of these could open a file or take much memory, so it is only parsed.
const COSTLY_WORDS: [&str; 6] = ["cores", "file", "hash", "memory", "path", "threads"];

/// A live client, which ends every search as soon as it begins.
pub struct Client {
    conversation: Conversation,
    events: Receiver<Message>,
}

impl Default for Client {
    fn default() -> Self {
        let (sender, events) = mpsc::channel();
        Self { conversation: Conversation::new(Context::new(sender), Writer::Live), events }
    }
}

impl Client {
    /// Returns what the engine prints in answer to `input`.
    pub fn send(&mut self, input: &[u8]) -> String {
        read_lines(input, |line| self.send_line(line));
        self.conversation.take_output()
    }

    /// Gives `line` to the parsers of both protocols, and carries nothing out.
    pub fn parse(&mut self, line: &str) {
        CecpSession::default().urgency(line, self.conversation.context());
        UciSession::default().urgency(line, self.conversation.context());
    }

    fn send_line(&mut self, line: Line) {
        if let Ok(text) = &line.text {
            let letters = text.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
            if COSTLY_WORDS.iter().any(|word| letters.contains(word)) {
                return self.parse(text);
            }
        }
        self.deliver(Message::Line(line, Ticket::default()));
        self.end_search();
    }

    /// Pondering may start when a search ends, and is left to the next line.
    fn end_search(&mut self) {
        let engine = &mut self.conversation.context().engine;
        let Some(search) = engine.running_search() else { return };
        engine.stop();
        while self.conversation.context().engine.running_search() == Some(search) {
            self.deliver(self.events.recv().expect("the conversation holds a sender"));
        }
    }

    fn deliver(&mut self, message: Message) {
        self.conversation.receive(message);
        while self.conversation.step() == Progress::Made {}
    }
}
