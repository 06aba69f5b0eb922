//! The races between input and search, played out in a fixed order without a process.

use std::time::Instant;

use super::director::Director;
use super::{Line, Message};
use crate::engine::Event;

impl Director {
    /// Sends lines that are separated by `;`, and returns what they print.
    fn say(&mut self, lines: &str) -> String {
        let line = |text: &str| Line { text: Ok(text.trim().to_owned()), arrived: Instant::now() };
        lines.split(';').map(|text| self.send(line(text))).collect()
    }

    fn output_through(&mut self, wanted: &str) -> String {
        let mut output = String::new();
        while !output.contains(wanted) {
            output += &self.deliver(self.next_event());
        }
        output
    }

    /// Waits for the end of the running search, and leaves its events undelivered.
    fn let_search_finish(&mut self) -> Vec<Message> {
        // A search for a move at depth 1 sends one progress report and its decision.
        vec![self.next_event(), self.next_event()]
    }

    fn plies(&mut self) -> usize {
        self.engine().game().moves().len()
    }

    /// Lets the engine move and start to ponder. Returns the reply that it expects.
    fn start_pondering(&mut self) -> String {
        self.say("hard; sd 4; go");
        let output = self.output_through("Hint: ");
        output.rsplit("Hint: ").next().unwrap().trim().to_owned()
    }

    /// Whether `event` belongs to the search that is running now.
    fn is_current(&mut self, event: Event) -> bool {
        self.engine().accept(event).is_some()
    }

    /// An event of the search that is running now.
    fn current_event(&mut self) -> Event {
        loop {
            let Message::Search(event) = self.next_event() else { continue };
            if self.is_current(Event::clone(&event)) {
                return *event;
            }
        }
    }
}

#[test]
fn a_move_still_in_the_channel_is_dropped_by_every_interruption() {
    for interruption in
        ["force", "new", "result 1-0 {White mates}", "setboard 7k/8/8/8/8/8/8/KR6 w"]
    {
        let mut director = Director::default();
        director.say("sd 1; go");
        let events = director.let_search_finish();
        assert_eq!(director.say(&format!("{interruption}; ping 1")), "pong 1\n");
        let late: String = events.into_iter().map(|event| director.deliver(event)).collect();
        assert_eq!((late.as_str(), director.plies()), ("", 0));
    }
}

#[test]
fn a_ping_waits_for_the_move() {
    let mut director = Director::default();
    assert_eq!(director.say("sd 1; go; ping 7"), "");
    let output = director.output_through("pong");
    assert!(output.starts_with("move ") && output.ends_with("\npong 7\n"), "{output}");
}

#[test]
fn a_refused_undo_does_not_cost_the_search() {
    let mut director = Director::default();
    assert_eq!(director.say("sd 1; go; undo"), "Error (no move to take back): undo\n");
    director.output_through("move ");
    assert_eq!(director.plies(), 1);
}

#[test]
fn a_ponder_hit_keeps_the_search_through_a_ping_and_the_clocks() {
    let mut director = Director::default();
    let expected = director.start_pondering();
    let pondered = director.current_event();
    assert_eq!(
        director.say(&format!("ping 1; time 900; otim 900; usermove {expected}")),
        "pong 1\n"
    );
    assert!(director.is_current(pondered));
    director.output_through("move ");
    assert_eq!(director.plies(), 3);
}

#[test]
fn a_ponder_miss_starts_afresh() {
    let mut director = Director::default();
    let expected = director.start_pondering();
    let pondered = director.current_event();
    director.say(if expected == "a7a6" { "h7h6" } else { "a7a6" });
    assert!(!director.is_current(pondered));
    director.output_through("move ");
    assert_eq!(director.plies(), 3);
}

#[test]
fn pondering_runs_only_on_the_opponents_clock() {
    let cases = [
        ("hard; new", false),
        ("hard; force; e4", false),
        ("hard; force; e4; playother", true),
        ("hard; force; e4; playother; ?", true),
        ("hard; force; e4; playother; easy", false),
        ("hard; nps 1000; force; e4; playother", false),
    ];
    for (lines, ponders) in cases {
        let mut director = Director::default();
        director.say(lines);
        assert_eq!(director.engine().is_searching(), ponders, "{lines}");
    }
}

#[test]
fn readyok_overtakes_a_search_but_not_a_stopped_one() {
    let mut director = Director::default();
    director.say("uci");
    assert_eq!(director.say("go depth 99; isready; stop; isready"), "readyok\n");
    let output = director.output_through("readyok");
    assert!(output.contains("bestmove ") && output.ends_with("readyok\n"), "{output}");
}
