//! A client for the tests to talk through. In what it sends, `;` separates lines.

use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rocada::chess::{GameInstance, Position, Variant};

/// Reached only by an engine that hangs.
const PATIENCE: Duration = Duration::from_secs(60);

/// Ra8 mates.
pub const MATE_IN_ONE: &str = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1";
pub const MATED: &str = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1";
pub const STALEMATED: &str = "7k/5Q2/6K1/8/8/8/8/8 b - - 0 1";
/// Only castling mates: the king has to leave f1 for g1, and the rook take its place.
pub const CASTLING_MATES_960: &str = "4rkr1/4p1p1/8/8/8/8/6P1/5KR1 w G - 0 1";

pub fn engine() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocada"));
    command.env_remove("RUST_LOG").stdin(Stdio::piped());
    command
}

pub fn lines(text: &str) -> String {
    text.split(';').map(|line| format!("{}\n", line.trim())).collect()
}

/// Everything that the engine prints for `text` in a pipe.
pub fn piped(text: &str) -> Vec<String> {
    piped_bytes(&mut engine(), lines(text).into_bytes())
}

pub fn piped_bytes(command: &mut Command, input: Vec<u8>) -> Vec<String> {
    let (reader, mut writer) = io::pipe().unwrap();
    // Short input is all there before the engine starts, however busy the machine is.
    let is_short = input.len() <= 4096;
    let writing = thread::spawn(move || writer.write_all(&input));
    if is_short {
        writing.join().unwrap().unwrap();
    }
    Client::spawn(command.stdin(reader)).rest()
}

/// What follows `prefix` in each line that starts with it.
pub fn after<'a>(prefix: &str, output: &'a [String]) -> Vec<&'a str> {
    output.iter().filter_map(|line| line.strip_prefix(prefix)).collect()
}

/// The word after `key`.
pub fn field<'a>(line: &'a str, key: &str) -> &'a str {
    line.split(' ').skip_while(|&word| word != key).nth(1).unwrap_or_else(|| panic!("{line}"))
}

/// Fails on a line that XBoard or cutechess-cli would take for something that it is not.
pub fn assert_cannot_be_misread(line: &str) {
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| line.contains(phrase));
    let starts = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
    let is_misread = has_any(&["not found", "No such file", "Permission denied", "can't alloc"])
        || has_any(&["Draw"]) && !starts(&["1/2-1/2 {", "feature option="])
        || starts(&["White", "Black", "checkmate"])
        || line.split_whitespace().nth(1) == Some("...")
        || starts(&["Error"]) && has_any(&["llegal", "time", "draw", "analyze"])
        || starts(&["Illegal"]) && has_any(&["board", "name", "depth", "result", "?"]);
    assert!(!is_misread, "{line}");
}

pub fn game_at(fen: &str) -> GameInstance {
    GameInstance::new(Position::from_fen(fen, Variant::Standard).unwrap(), Variant::Standard)
}

/// A line of CECP's thinking output.
#[derive(Debug)]
pub struct Post {
    pub depth: i64,
    pub score: i64,
    pub nodes: i64,
    pub moves: Vec<String>,
}

impl Post {
    pub fn parse(line: &str) -> Option<Self> {
        let (numbers, moves) = line.split_once('\t')?;
        let numbers: Vec<i64> = numbers.split(' ').map(|number| number.parse().unwrap()).collect();
        let [depth, score, _time, nodes, _selective_depth, _speed, _hits] = numbers[..] else {
            panic!("{line}");
        };
        Some(Self { depth, score, nodes, moves: moves.split(' ').map(str::to_owned).collect() })
    }

    pub fn last(output: &[String]) -> Self {
        output.iter().rev().find_map(|line| Self::parse(line)).expect("a line of thinking")
    }
}

pub struct Client {
    child: Child,
    output: Receiver<String>,
}

impl Client {
    /// Joins standard error to standard output, as XBoard does.
    pub fn spawn(command: &mut Command) -> Self {
        let (reader, writer) = io::pipe().unwrap();
        let child = command.stdout(writer.try_clone().unwrap()).stderr(writer).spawn().unwrap();
        // The command holds its ends of the pipes open until they are replaced.
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(reader).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { child, output }
    }

    /// A live client at the start of a game. Like python-chess, it answers only some features.
    pub fn cecp() -> Self {
        let mut client = Self::spawn(&mut engine());
        client.ask("xboard; protover 2; accepted memory; new");
        client
    }

    /// A GUI, which answers them all.
    pub fn xboard() -> Self {
        let mut client = Self::cecp();
        client.send("accepted ping");
        client
    }

    pub fn uci() -> Self {
        let mut client = Self::spawn(&mut engine());
        client.send("uci; isready").through("readyok");
        client
    }

    /// Sends all the lines in one write.
    pub fn send(&mut self, text: &str) -> &mut Self {
        self.child.stdin.as_mut().unwrap().write_all(lines(text).as_bytes()).unwrap();
        self
    }

    pub fn line(&mut self) -> String {
        self.output.recv_timeout(PATIENCE).expect("another line from the engine")
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn through(&mut self, prefix: &str) -> Vec<String> {
        let mut output = vec![self.line()];
        while !output[output.len() - 1].starts_with(prefix) {
            output.push(self.line());
        }
        output
    }

    /// All that CECP commands print, with the move of any search that they start.
    pub fn ask(&mut self, text: &str) -> Vec<String> {
        let mut output = self.send(&format!("{text}; ping 0")).through("pong 0");
        output.pop();
        output
    }

    pub fn fen(&mut self) -> String {
        after("# FEN: ", &self.ask("d")).concat()
    }

    /// Closes the input, and returns what the engine prints before it exits without complaint.
    pub fn rest(mut self) -> Vec<String> {
        drop(self.child.stdin.take());
        let mut output = Vec::new();
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(line) => output.push(line),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("no exit after {output:?}"),
            }
        }
        assert!(self.child.wait().unwrap().success(), "{output:?}");
        output
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
