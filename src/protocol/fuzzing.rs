//! The two protocols, as the fuzz targets reach them.

use super::conversation::director::Director;
use super::input::{Line, read_lines};
use super::{cecp, uci};

/// A line with one of these could open a file or take much memory or time, so it is only parsed.
const COSTLY_WORDS: [&str; 7] = ["cores", "file", "hash", "memory", "path", "perft", "threads"];

/// Gives `line` to the parsers of both protocols, and carries nothing out.
pub fn parse(line: &str) {
    let _ = std::hint::black_box((cecp::command::parse(line), uci::command::parse(line)));
}

/// A live client, which ends every search as soon as it begins.
#[derive(Default)]
pub struct Client(Director);

impl Client {
    /// Returns what the engine prints in answer to `input`.
    pub fn send(&mut self, input: &[u8]) -> String {
        let mut output = String::new();
        read_lines(input, |line| match &line.text {
            Ok(text) if is_costly(text) => parse(text),
            _ => output += &self.carry_out(line),
        });
        output
    }

    /// Pondering may start when a search ends, and is left to the next line.
    fn carry_out(&mut self, line: Line) -> String {
        let Self(director) = self;
        let mut output = director.send(line);
        let search = director.engine().running_search();
        director.engine().stop();
        while search.is_some() && director.engine().running_search() == search {
            output += &director.deliver(director.next_event());
        }
        output
    }
}

fn is_costly(line: &str) -> bool {
    let letters = line.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
    COSTLY_WORDS.iter().any(|word| letters.contains(word))
}
