//! From a line of the Hub protocol to a command.

use std::time::Duration;

use crate::draughts::Position;
use crate::game::{Notation, Record};
use crate::input::{InputError, invalid, whole_number};
use crate::search::{Budget, Limits, MAX_DEPTH};

/// How many more moves a clock without a move count is assumed to cover.
const MOVES_LEFT: u32 = 30;
/// A year. Longer times are cut to it, so that arithmetic on them cannot overflow.
const MAX_SECONDS: f64 = 365.0 * 24.0 * 3600.0;

pub(super) enum Command<'a> {
    Hub,
    SetParam { name: &'a str, value: &'a str },
    Init,
    NewGame,
    Pos(Record<Position>),
    Level(Level),
    Go(Mode),
    Stop,
    PonderHit,
    Ping,
    Quit,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Think,
    Ponder,
    Analyze,
}

/// Returns `None` for an unknown command, which the protocol says to skip.
pub(super) fn parse(line: &str) -> Result<Option<Command<'_>>, InputError> {
    let (name, rest) = split_word(line, char::is_whitespace);
    let arguments = Arguments::parse(rest)?;
    Ok(Some(match name {
        "hub" => Command::Hub,
        "set-param" => Command::SetParam {
            name: arguments.required("name")?,
            value: arguments.required("value")?,
        },
        "init" => Command::Init,
        "new-game" => Command::NewGame,
        "pos" => Command::Pos(parse_game(&arguments)?),
        "level" => Command::Level(parse_level(&arguments)?),
        "go" if arguments.get("ponder").is_some() => Command::Go(Mode::Ponder),
        "go" if arguments.get("analyze").is_some() => Command::Go(Mode::Analyze),
        "go" => Command::Go(Mode::Think),
        "stop" => Command::Stop,
        "ponder-hit" => Command::PonderHit,
        "ping" => Command::Ping,
        "quit" => Command::Quit,
        _ => return Ok(None),
    }))
}

fn parse_game(arguments: &Arguments) -> Result<Record<Position>, InputError> {
    let start = match arguments.get("start") {
        Some(_) => Position::default(),
        None => Position::from_hub(arguments.required("pos")?)?,
    };
    let mut record = Record::new(start);
    for text in arguments.get("moves").unwrap_or_default().split_whitespace() {
        record.play(record.position().parse_move(text)?);
    }
    Ok(record)
}

/// What `level` lines have said. Several of them add up.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Level {
    depth: Option<u64>,
    nodes: Option<u64>,
    move_time: Option<f64>,
    time: Option<f64>,
    increment: Option<f64>,
    moves: Option<u32>,
    is_infinite: bool,
}

impl Level {
    /// `infinite` cancels all that came before it.
    pub(super) fn and(self, later: Self) -> Self {
        let earlier = if later.is_infinite { Self::default() } else { self };
        Self {
            depth: later.depth.or(earlier.depth),
            nodes: later.nodes.or(earlier.nodes),
            move_time: later.move_time.or(earlier.move_time),
            time: later.time.or(earlier.time),
            increment: later.increment.or(earlier.increment),
            moves: later.moves.or(earlier.moves),
            is_infinite: later.is_infinite || earlier.is_infinite,
        }
    }

    /// `None` while the lines have given only parts of a clock.
    pub(super) fn limits(self) -> Option<Limits> {
        let increment = self.increment.unwrap_or(0.0);
        let moves_left = self.moves.filter(|&moves| moves > 0).unwrap_or(MOVES_LEFT);
        // The increment comes before the move, so `time` is negative when little else is left.
        let clock = self.time.map(|time| {
            Budget::from_clock(duration(time + increment), duration(increment), moves_left)
        });
        let per_move = self.move_time.map(duration).map(Budget::per_move);
        let limits = Limits {
            depth: self.depth.map(|depth| depth.min(MAX_DEPTH.into()) as u8),
            nodes: self.nodes,
            time: clock.into_iter().chain(per_move).min(),
        };
        (self.is_infinite || limits != Limits::default()).then_some(limits)
    }
}

fn parse_level(arguments: &Arguments) -> Result<Level, InputError> {
    let level = Level {
        depth: arguments.number("depth")?,
        nodes: arguments.number("nodes")?,
        move_time: arguments.seconds("move-time")?,
        time: arguments.seconds("time")?,
        increment: arguments.seconds("inc")?,
        moves: arguments.number("moves")?,
        is_infinite: arguments.get("infinite").is_some(),
    };
    if level == Level::default() {
        return Err(invalid!("level needs depth, nodes, move-time, time or infinite"));
    }
    Ok(level)
}

fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, MAX_SECONDS))
}

/// `name=value` pairs. A bare flag has an empty value.
struct Arguments<'a>(Vec<(&'a str, &'a str)>);

impl<'a> Arguments<'a> {
    fn parse(mut text: &'a str) -> Result<Self, InputError> {
        let mut pairs = Vec::new();
        while !text.is_empty() {
            let (name, rest) = split_word(text, |c| c == '=' || c.is_whitespace());
            let (value, rest) = match rest.strip_prefix('=').map(str::trim_start) {
                None => ("", rest),
                Some(rest) => match rest.strip_prefix('"') {
                    None => split_word(rest, char::is_whitespace),
                    Some(quoted) => quoted
                        .split_once('"')
                        .ok_or_else(|| invalid!("the value of {name} lacks its closing quote"))?,
                },
            };
            pairs.push((name, value));
            text = rest.trim_start();
        }
        Ok(Self(pairs))
    }

    fn get(&self, name: &str) -> Option<&'a str> {
        self.0.iter().find(|pair| pair.0 == name).map(|pair| pair.1)
    }

    fn required(&self, name: &str) -> Result<&'a str, InputError> {
        self.get(name).ok_or_else(|| invalid!("the argument {name} is missing"))
    }

    fn number<T: std::str::FromStr>(&self, name: &str) -> Result<Option<T>, InputError> {
        self.get(name).map(|text| whole_number(name, text)).transpose()
    }

    fn seconds(&self, name: &str) -> Result<Option<f64>, InputError> {
        let Some(text) = self.get(name) else { return Ok(None) };
        match text.parse::<f64>() {
            Ok(seconds) if seconds.is_finite() => Ok(Some(seconds)),
            _ => Err(invalid!("{name} needs a number of seconds, not '{text}'")),
        }
    }
}

/// The text before the first character that `ends` a word, and the rest without leading space.
fn split_word(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let (word, rest) = text.split_at(text.find(ends).unwrap_or(text.len()));
    (word, rest.trim_start())
}
