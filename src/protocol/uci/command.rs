//! From a line of UCI to a [`Command`].

use std::iter;
use std::time::Duration;

use crate::chess::Color;
use crate::protocol::parsing::SyntaxError::{self, Expected};
use crate::protocol::parsing::{clock_reading, count, first_word, small_count, split_at_keyword};
use crate::search::{Clock, Limits};

const MILLISECOND: Duration = Duration::from_millis(1);
/// Nothing can stop a count, so it must end within seconds. `rocada perft` goes deeper.
const DEEPEST_PERFT: u32 = 6;
/// The commands that CECP lacks, and that a client may send before `uci`.
const OPENING_COMMANDS: [&str; 4] = ["isready", "ucinewgame", "position", "setoption"];
const OTHER_COMMANDS: [&str; 7] = ["uci", "debug", "register", "go", "stop", "ponderhit", "quit"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// Understood, with nothing to do: `debug`, `register`, a comment.
    Ignored,
    Uci,
    XBoard,
    IsReady,
    SetOption {
        name: &'a str,
        value: &'a str,
    },
    NewGame,
    /// Without a FEN, the moves start from the standard position.
    Position {
        fen: Option<&'a str>,
        moves: &'a str,
    },
    /// A `position` with neither `startpos` nor `fen`.
    MalformedPosition,
    Go(Box<Go<'a>>),
    Stop,
    PonderHit,
    Quit,
    Perft(u32),
    Diagram,
    Eval,
    Help,
}

/// The parameters of `go`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Go<'a> {
    pub ponder: bool,
    pub infinite: bool,
    /// Empty for all moves.
    pub search_moves: Vec<&'a str>,
    /// Those that are no part of UCI.
    pub skipped_words: Vec<&'a str>,
    /// All but the clock, which depends on the side to move.
    limits: Limits,
    /// By color.
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
}

pub fn is_only_uci(line: &str) -> bool {
    is_among(first_word(line).0, &OPENING_COMMANDS)
}

fn is_among(word: &str, keywords: &[&str]) -> bool {
    keywords.iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

/// `text` from the first word that is `wanted`. UCI asks that unknown words be skipped.
fn skip_to(mut text: &str, wanted: impl Fn(&str) -> bool) -> Option<&str> {
    while !wanted(first_word(text).0) {
        text = Some(first_word(text).1).filter(|rest| !rest.is_empty())?;
    }
    Some(text)
}

pub fn parse(line: &str) -> Result<Command<'_>, SyntaxError> {
    let (word, rest) = first_word(line);
    Ok(match word.to_ascii_lowercase().as_str() {
        "uci" => Command::Uci,
        "xboard" => Command::XBoard,
        "isready" => Command::IsReady,
        "setoption" => set_option(rest)?,
        "ucinewgame" => Command::NewGame,
        "position" => position(rest),
        "go" => match split_at_keyword(rest, "perft").1 {
            Some(depth) => {
                let depth = small_count(depth).filter(|depth| (1..=DEEPEST_PERFT).contains(depth));
                Command::Perft(depth.ok_or(Expected("a depth from 1 to 6"))?)
            }
            None => Command::Go(Box::new(Go::parse(rest)?)),
        },
        "stop" => Command::Stop,
        "ponderhit" => Command::PonderHit,
        "quit" => Command::Quit,
        "d" => Command::Diagram,
        "eval" => Command::Eval,
        "help" => Command::Help,
        "debug" | "register" => Command::Ignored,
        _ if word.starts_with('#') => Command::Ignored,
        _ => {
            let is_command =
                |it: &str| is_among(it, &OPENING_COMMANDS) || is_among(it, &OTHER_COMMANDS);
            return parse(skip_to(rest, is_command).ok_or(SyntaxError::UnknownCommand)?);
        }
    })
}

fn set_option(parameters: &str) -> Result<Command<'_>, SyntaxError> {
    let (_, Some(assignment)) = split_at_keyword(parameters, "name") else {
        return Err(Expected("name NAME value VALUE"));
    };
    let (name, value) = split_at_keyword(assignment, "value");
    Ok(Command::SetOption { name, value: value.filter(|&value| value != "<empty>").unwrap_or("") })
}

fn position(parameters: &str) -> Command<'_> {
    let (start, moves) = split_at_keyword(parameters, "moves");
    let moves = moves.unwrap_or("");
    let start = skip_to(start, |word| is_among(word, &["startpos", "fen"])).unwrap_or("");
    match first_word(start) {
        // Skipping a move, which has a digit, would set up another position than was meant.
        (word, rest)
            if word.eq_ignore_ascii_case("startpos") && !rest.contains(char::is_numeric) =>
        {
            Command::Position { fen: None, moves }
        }
        (word, fen) if word.eq_ignore_ascii_case("fen") => {
            Command::Position { fen: Some(fen), moves }
        }
        _ => Command::MalformedPosition,
    }
}

impl<'a> Go<'a> {
    const KEYWORDS: &'static [&'static str] = &[
        "searchmoves",
        "ponder",
        "wtime",
        "btime",
        "winc",
        "binc",
        "movestogo",
        "depth",
        "nodes",
        "mate",
        "movetime",
        "infinite",
    ];

    fn parse(parameters: &'a str) -> Result<Self, SyntaxError> {
        let time = |word: Option<&str>| {
            word.and_then(|word| clock_reading(word, MILLISECOND)).ok_or(Expected("milliseconds"))
        };
        let number = |word: Option<&str>| word.and_then(small_count).ok_or(Expected("a number"));
        let is_move = |word: &&str| !is_among(word, Self::KEYWORDS);

        let mut go = Self::default();
        let mut words = parameters.split_whitespace().peekable();
        while let Some(keyword) = words.next() {
            match keyword.to_ascii_lowercase().as_str() {
                "ponder" => go.ponder = true,
                "infinite" => go.infinite = true,
                "searchmoves" => {
                    go.search_moves = iter::from_fn(|| words.next_if(is_move)).collect();
                }
                "wtime" => go.times[Color::White.index()] = Some(time(words.next())?),
                "btime" => go.times[Color::Black.index()] = Some(time(words.next())?),
                "winc" => go.increments[Color::White.index()] = time(words.next())?,
                "binc" => go.increments[Color::Black.index()] = time(words.next())?,
                "movestogo" => go.moves_to_go = Some(number(words.next())?).filter(|&n| n > 0),
                "movetime" => go.limits.move_time = Some(time(words.next())?),
                "depth" => go.limits.depth = Some(number(words.next())?.max(1)),
                "mate" => go.limits.mate = Some(number(words.next())?.max(1)),
                "nodes" => {
                    go.limits.nodes =
                        Some(words.next().and_then(count).ok_or(Expected("a number"))?);
                }
                _ => go.skipped_words.push(keyword),
            }
        }
        Ok(go)
    }

    /// The limits for `side`, or `None` if only `stop` may end the search.
    pub fn limits(&self, side: Color) -> Option<Limits> {
        // With the other side's clock alone, that is the best guess at ours.
        let clock =
            self.times[side.index()].or(self.times[(!side).index()]).map(|remaining| Clock {
                remaining,
                increment: self.increments[side.index()],
                moves_to_go: self.moves_to_go,
            });
        Some(Limits { clock, ..self.limits })
            .filter(|&limits| !self.infinite && limits != Limits::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn go_gives_each_side_its_own_clock() {
        let go = Go::parse("wtime -20 btime 2050 winc 50 binc 70 movestogo 40 DEPTH 4").unwrap();
        for (side, remaining, increment) in [(Color::White, 0, 50), (Color::Black, 2050, 70)] {
            let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
            let clock = Some(Clock { remaining, increment, moves_to_go: Some(40) });
            assert_eq!(
                go.limits(side),
                Some(Limits { clock, depth: Some(4), ..Limits::default() })
            );
        }
    }

    #[test]
    fn searchmoves_ends_at_the_next_keyword() {
        let go = Go::parse("searchmoves e2e4 d2d4 nodes 500 mate 2 depth 9").unwrap();
        assert_eq!(go.search_moves, ["e2e4", "d2d4"]);
        let limits =
            Limits { nodes: Some(500), mate: Some(2), depth: Some(9), ..Limits::default() };
        assert_eq!(go.limits(Color::White), Some(limits));
    }

    #[test]
    fn go_without_a_limit_is_endless() {
        for parameters in ["", "infinite", "infinite wtime 5", "searchmoves e2e4"] {
            assert_eq!(Go::parse(parameters).unwrap().limits(Color::White), None);
        }
    }

    #[test]
    fn names_and_values_may_hold_spaces() {
        let option = |name, value| Ok(Command::SetOption { name, value });
        assert_eq!(parse("setoption name Move Overhead value 30"), option("Move Overhead", "30"));
        assert_eq!(parse("setoption name BookFile value /a b.bin"), option("BookFile", "/a b.bin"));
        assert_eq!(parse("setoption name SyzygyPath value <empty>"), option("SyzygyPath", ""));
        assert_eq!(parse("setoption name Clear Hash"), option("Clear Hash", ""));
    }

    #[test]
    fn unknown_words_are_skipped() {
        for (line, clean) in [
            ("joho go depth 2", "go depth 2"),
            ("a b isready c", "isready"),
            ("setoption joho name Hash value 2", "setoption name Hash value 2"),
            ("position joho startpos foo moves e2e4", "position startpos moves e2e4"),
        ] {
            assert_eq!(parse(line), Ok(parse(clean).unwrap()));
        }
    }

    #[test]
    fn a_malformed_command_is_refused_whole() {
        for line in ["go depth", "go depth x", "go perft 7", "go movetime nan", "setoption Hash 4"]
        {
            assert!(parse(line).is_err(), "{line}");
        }
        assert_eq!(parse("position startpos e2e4"), Ok(Command::MalformedPosition));
    }
}
