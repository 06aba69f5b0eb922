//! When each line of input takes effect.
//!
//! A script writes everything at once and wants it done in order. A GUI writes as things happen
//! and wants to interrupt. They differ in whether a line is *typed ahead* of the running search.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::inbox::Ticket;
use super::input::Line;

/// A line that arrives this early in a search was not written in reaction to it.
const TYPE_AHEAD: Duration = Duration::from_millis(100);

/// What a session is doing, as far as waiting lines are concerned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    Idle,
    /// Searching for a move, which will come by itself.
    Thinking {
        since: Instant,
    },
    /// Pondering or analysing, which only the client ends.
    Endless,
    /// Waiting for the last word of a search that was told to stop.
    Stopping,
}

/// What a command does to a search for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Urgency {
    /// Is meant for the search requested last before it: `?`, `stop`, `ponderhit`.
    Signal,
    /// Is answered at once unless lines wait before it: `isready`.
    Probe,
    /// Waits for the move, but holds back no harmless line: `ping`.
    Ping,
    /// Ends the search, unless typed ahead: `force`, `new`, `quit`.
    Interrupt,
    /// Takes effect beside the search, unless typed ahead: `post`, `time`.
    Harmless,
    /// Waits for the move, and may request the next search: `go`, a move.
    Search,
    /// Waits for the move.
    InTurn,
}

/// Who is writing the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Writer {
    /// All of a regular file is typed ahead.
    File,
    /// Told apart line by line, by timing.
    Unknown,
    /// A client that has answered a feature reads what we print, and types nothing ahead.
    Live,
}

#[derive(Debug)]
pub(super) enum Step {
    Execute(Line),
    /// End the search, because a line that is still queued calls for it.
    Interrupt,
    /// The input has ended: finish the search now, with what it has found.
    WindUp,
    Exit,
}

#[derive(Debug)]
pub(super) struct Queue {
    writer: Writer,
    lines: VecDeque<(Line, Ticket)>,
    ended: Option<Instant>,
}

impl Queue {
    pub fn new(writer: Writer) -> Self {
        Self { writer, lines: VecDeque::new(), ended: None }
    }

    pub fn push(&mut self, line: Line, ticket: Ticket) {
        self.lines.push_back((line, ticket));
    }

    pub fn end(&mut self, at: Instant) {
        self.ended = Some(at);
    }

    pub fn client_is_live(&mut self) {
        if self.writer == Writer::Unknown {
            self.writer = Writer::Live;
        }
    }

    /// What to do now, if anything.
    pub fn next(&mut self, activity: Activity, urgency: impl Fn(&Line) -> Urgency) -> Option<Step> {
        match (activity, self.lines.front()) {
            (Activity::Stopping, _) => None,
            (Activity::Thinking { since }, _) => self.next_while_thinking(since, urgency),
            (Activity::Idle, None) => self.ended.map(|_| Step::Exit),
            (Activity::Endless, None) => self.ended.map(|_| Step::WindUp),
            (Activity::Endless, Some((line, _))) if urgency(line) == Urgency::Interrupt => {
                Some(Step::Interrupt)
            }
            (Activity::Idle | Activity::Endless, Some(_)) => self.execute(0),
        }
    }

    fn next_while_thinking(
        &mut self,
        since: Instant,
        urgency: impl Fn(&Line) -> Urgency,
    ) -> Option<Step> {
        let is_reaction = |place: usize, arrived: Instant| match self.writer {
            Writer::File => false,
            Writer::Unknown => place == 0 && arrived > since + TYPE_AHEAD,
            Writer::Live => true,
        };
        let mut only_pings_before = true;
        for (place, (line, _)) in self.lines.iter().enumerate() {
            let is_reaction = is_reaction(place, line.arrived);
            match urgency(line) {
                Urgency::Signal => return self.execute(place),
                Urgency::Probe if place == 0 => return self.execute(place),
                Urgency::Harmless if is_reaction && only_pings_before => {
                    return self.execute(place);
                }
                Urgency::Interrupt if is_reaction => return Some(Step::Interrupt),
                // Any signal from here on belongs to a later search.
                Urgency::Search if self.writer != Writer::Live => return None,
                Urgency::Ping => {}
                _ => only_pings_before = false,
            }
        }
        self.ended.filter(|&at| is_reaction(self.lines.len(), at)).map(|_| Step::WindUp)
    }

    fn execute(&mut self, place: usize) -> Option<Step> {
        self.lines.remove(place).map(|(line, _)| Step::Execute(line))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const EARLY: u64 = 50;
    const LATE: u64 = 150;

    fn urgency(line: &Line) -> Urgency {
        match line.text.as_deref().unwrap() {
            "?" => Urgency::Signal,
            "isready" => Urgency::Probe,
            "ping" => Urgency::Ping,
            "force" => Urgency::Interrupt,
            "post" => Urgency::Harmless,
            "go" => Urgency::Search,
            _ => Urgency::InTurn,
        }
    }

    /// The first step for `words` that arrive `millis` after `since`. `EOF` ends the input.
    fn step(writer: Writer, activity: fn(Instant) -> Activity, millis: u64, words: &str) -> String {
        let since = Instant::now();
        let arrived = since + Duration::from_millis(millis);
        let mut queue = Queue::new(writer);
        for word in words.split(' ') {
            match word {
                "EOF" => queue.end(arrived),
                _ => queue.push(Line { text: Ok(word.to_owned()), arrived }, Ticket::default()),
            }
        }
        match queue.next(activity(since), urgency) {
            None => "Wait".to_owned(),
            Some(Step::Execute(line)) => line.text.unwrap(),
            Some(step) => format!("{step:?}"),
        }
    }

    fn thinking(since: Instant) -> Activity {
        Activity::Thinking { since }
    }

    #[test]
    fn each_line_follows_its_row_of_the_table() {
        // The line; then its step when typed ahead, when later, and in an endless search.
        let table = [
            ("?", "?", "?", "?"),
            ("isready", "isready", "isready", "isready"),
            ("ping", "Wait", "Wait", "ping"),
            ("force", "Wait", "Interrupt", "Interrupt"),
            ("EOF", "Wait", "WindUp", "WindUp"),
            ("post", "Wait", "post", "post"),
            ("memory", "Wait", "Wait", "memory"),
        ];
        for (line, typed_ahead, later, endless) in table {
            assert_eq!(step(Writer::Unknown, thinking, EARLY, line), typed_ahead);
            assert_eq!(step(Writer::File, thinking, LATE, line), typed_ahead);
            assert_eq!(step(Writer::Unknown, thinking, LATE, line), later);
            assert_eq!(step(Writer::Live, thinking, EARLY, line), later);
            assert_eq!(step(Writer::File, |_| Activity::Endless, EARLY, line), endless);
            assert_eq!(step(Writer::Live, |_| Activity::Stopping, LATE, line), "Wait");
        }
    }

    #[test]
    fn a_line_behind_a_queued_one_is_typed_ahead_unless_the_client_is_live() {
        for words in ["memory force", "ping post", "memory isready", "memory EOF"] {
            assert_eq!(step(Writer::Unknown, thinking, LATE, words), "Wait");
        }
        assert_eq!(step(Writer::Live, thinking, LATE, "go force"), "Interrupt");
        assert_eq!(step(Writer::Live, thinking, LATE, "ping post"), "post");
        assert_eq!(step(Writer::Live, thinking, LATE, "memory post"), "Wait");
    }

    #[test]
    fn a_signal_overtakes_everything_but_the_request_for_another_search() {
        assert_eq!(step(Writer::File, thinking, EARLY, "ping force memory ?"), "?");
        assert_eq!(step(Writer::File, thinking, EARLY, "ping go ?"), "Wait");
    }
}
