//! The one channel that brings input and search events to the loop.

use std::io::Read;
use std::sync::mpsc::Sender;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Instant;
use std::{io, thread};

use super::input::{Line, read_lines};
use crate::engine::Event;

/// The reader waits while this much input has not been carried out.
const BACKLOG_BYTES: usize = 4 << 20;
/// Charged for each line on top of its length, which keeps the backlog to 1,024 lines.
const BYTES_PER_LINE: usize = 4 << 10;

pub(super) enum Message {
    Line(Line, Ticket),
    EndOfInput(Instant),
    Search(Box<Event>),
}

/// Reads `source` on a thread of its own, which ends with the input or with the process.
pub(super) fn spawn_reader(
    source: impl Read + Send + 'static,
    inbox: Sender<Message>,
) -> io::Result<()> {
    let backlog = Arc::new(Backlog::default());
    let read = move || {
        // Sending fails only when the loop has ended, and then nobody wants the input.
        let ended = read_lines(source, |line| {
            let ticket = backlog.admit(BYTES_PER_LINE + line.text.as_ref().map_or(0, String::len));
            let _ = inbox.send(Message::Line(line, ticket));
        });
        let _ = inbox.send(Message::EndOfInput(ended));
    };
    thread::Builder::new().name("input".to_owned()).spawn(read).map(drop)
}

#[derive(Debug, Default)]
struct Backlog {
    bytes: Mutex<usize>,
    shrunk: Condvar,
}

impl Backlog {
    fn admit(self: &Arc<Self>, bytes: usize) -> Ticket {
        let held = self.bytes.lock().unwrap_or_else(PoisonError::into_inner);
        let held = self.shrunk.wait_while(held, |held| *held >= BACKLOG_BYTES);
        *held.unwrap_or_else(PoisonError::into_inner) += bytes;
        Ticket { backlog: Arc::clone(self), bytes }
    }
}

/// A line's place in the backlog, given up when this is dropped.
#[derive(Debug, Default)]
pub(super) struct Ticket {
    backlog: Arc<Backlog>,
    bytes: usize,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        *self.backlog.bytes.lock().unwrap_or_else(PoisonError::into_inner) -= self.bytes;
        self.backlog.shrunk.notify_one();
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_reader_waits_until_lines_have_been_carried_out() {
        let (sender, inbox) = std::sync::mpsc::channel();
        spawn_reader(io::Cursor::new("go\n".repeat(1500)), sender).unwrap();
        let backlog: Vec<Message> = inbox.iter().take(1024).collect();
        assert!(inbox.recv_timeout(Duration::from_millis(50)).is_err());
        drop(backlog);
        assert_eq!(
            inbox.iter().filter(|message| matches!(message, Message::Line(..))).count(),
            476
        );
    }
}
