//! From a line of CECP to a [`Command`].

use std::time::Duration;

use super::clock::Control;
use crate::chess::{Color, Variant};
use crate::protocol::parsing::SyntaxError::{self, Expected};
use crate::protocol::parsing::{clock_reading, count, duration, first_word, small_count};

const CENTISECOND: Duration = Duration::from_millis(10);
const SECOND: Duration = Duration::from_secs(1);
const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command<'a> {
    /// Understood, with nothing to do: `random`, `name`, a comment.
    Ignored,
    Protover,
    /// `accepted` or `rejected`, with the name of the feature.
    FeatureAnswer(&'a str),
    Uci,
    Quit,
    Ping(&'a str),

    New,
    Variant(Variant),
    SetBoard(&'a str),
    Edit,
    Move(&'a str),
    /// A lone word that is no command: a move, a step of `edit`, or a mistake.
    Word(&'a str),
    /// `undo` or `remove`.
    TakeBack {
        plies: usize,
    },
    /// `white` or `black`.
    SideToMove(Color),

    Force,
    Go,
    PlayOther,
    MoveNow,
    Pause,
    Resume,
    Draw,
    Result,
    Analyze,
    Exit,
    /// `.`, which asks for the status of an analysis or ends `edit`.
    Dot,
    /// `include` or `exclude`, of one move or of all.
    Consider {
        wanted: bool,
        mv: Option<&'a str>,
    },

    Control(Control),
    Depth(u32),
    NodeRate(u64),
    Time(Duration),
    OpponentTime(Duration),

    /// The opponent's, or zero.
    Rating(i32),
    Computer,
    Ponder(bool),
    Post(bool),
    /// `option`, and also `memory`, `cores` and `egtpath`, which stand for options.
    SetOption {
        name: &'a str,
        value: &'a str,
    },

    Hint,
    Book,
    Diagram,
    Eval,
    Help,
}

pub fn parse(line: &str) -> Result<Command<'_>, SyntaxError> {
    let (word, rest) = first_word(line);
    let name = word.to_ascii_lowercase();
    if let Some(command) = without_parameters(&name) {
        return if rest.is_empty() { Ok(command) } else { Err(SyntaxError::TooManyParameters) };
    }
    let required = |what| if rest.is_empty() { Err(Expected(what)) } else { Ok(rest) };
    let reading = || clock_reading(rest, CENTISECOND).ok_or(Expected("centiseconds"));
    Ok(match name.as_str() {
        "name" | "ics" => Command::Ignored,
        // Servers mark a provisional or a missing rating in ways of their own, none of them an error.
        "rating" => Command::Rating(first_word(first_word(rest).1).0.parse().unwrap_or(0)),
        "protover" => count(rest).map(|_| Command::Protover).ok_or(Expected("a version"))?,
        "accepted" | "rejected" => Command::FeatureAnswer(rest),
        "ping" => Command::Ping(ping_number(rest)?),
        "variant" => Command::Variant(variant(rest)?),
        "setboard" => Command::SetBoard(rest),
        "usermove" => Command::Move(required("a move")?),
        "result" => Command::Result,
        "include" | "exclude" => Command::Consider {
            wanted: name == "include",
            mv: Some(required("a move or all")?).filter(|text| !text.eq_ignore_ascii_case("all")),
        },
        "level" => Command::Control(level(rest).ok_or(Expected("MOVES MIN[:SEC] INCREMENT"))?),
        "st" => {
            Command::Control(Control::PerMove(duration(rest, SECOND).ok_or(Expected("seconds"))?))
        }
        "sd" => Command::Depth(
            small_count(rest).filter(|&depth| depth > 0).ok_or(Expected("a depth of 1 or more"))?,
        ),
        "nps" => Command::NodeRate(count(rest).ok_or(Expected("nodes per second"))?),
        "time" => Command::Time(reading()?),
        "otim" => Command::OpponentTime(reading()?),
        "memory" => Command::SetOption { name: "Hash", value: required("megabytes")? },
        "cores" => Command::SetOption { name: "Threads", value: required("a number")? },
        "egtpath" => match first_word(rest) {
            (kind, value) if kind.eq_ignore_ascii_case("syzygy") => {
                Command::SetOption { name: "SyzygyPath", value }
            }
            _ => return Err(Expected("syzygy and a path")),
        },
        "option" => {
            let (name, value) = required("NAME=VALUE")?.split_once('=').unwrap_or((rest, ""));
            Command::SetOption { name: name.trim(), value: value.trim() }
        }
        "position" | "setoption" | "isready" | "ucinewgame" => return Err(Expected("uci first")),
        _ if word.starts_with('#') && line != "#" => Command::Ignored,
        _ if rest.is_empty() => Command::Word(word),
        _ => return Err(SyntaxError::UnknownCommand),
    })
}

fn without_parameters(name: &str) -> Option<Command<'static>> {
    Some(match name {
        "xboard" | "random" => Command::Ignored,
        "computer" => Command::Computer,
        "uci" => Command::Uci,
        "quit" => Command::Quit,
        "new" => Command::New,
        "edit" => Command::Edit,
        "undo" => Command::TakeBack { plies: 1 },
        "remove" => Command::TakeBack { plies: 2 },
        "white" => Command::SideToMove(Color::White),
        "black" => Command::SideToMove(Color::Black),
        "force" => Command::Force,
        "go" => Command::Go,
        "playother" => Command::PlayOther,
        "?" => Command::MoveNow,
        "pause" => Command::Pause,
        "resume" => Command::Resume,
        "draw" => Command::Draw,
        "analyze" => Command::Analyze,
        "exit" => Command::Exit,
        "." => Command::Dot,
        "hard" => Command::Ponder(true),
        "easy" => Command::Ponder(false),
        "post" => Command::Post(true),
        "nopost" => Command::Post(false),
        "hint" => Command::Hint,
        "bk" => Command::Book,
        "d" => Command::Diagram,
        "eval" => Command::Eval,
        "help" => Command::Help,
        _ => return None,
    })
}

/// The number stays text, so that the pong repeats it exactly whatever its size.
fn ping_number(text: &str) -> Result<&str, SyntaxError> {
    let is_number = text.len() <= 40 && count(text.strip_prefix('-').unwrap_or(text)).is_some();
    if is_number || text.is_empty() { Ok(text) } else { Err(Expected("a number")) }
}

fn variant(name: &str) -> Result<Variant, SyntaxError> {
    match name.to_ascii_lowercase().as_str() {
        "normal" => Ok(Variant::Standard),
        "fischerandom" => Ok(Variant::Chess960),
        _ => Err(Expected("normal or fischerandom")),
    }
}

fn level(parameters: &str) -> Option<Control> {
    let (moves, rest) = first_word(parameters);
    let (base, increment) = first_word(rest);
    // The specification reserves whatever follows the base, as in `25+5`, for later sessions.
    let base = base.split(|letter| !matches!(letter, '0'..='9' | ':' | '.')).next()?;
    let (minutes, seconds) = base.split_once(':').unwrap_or((base, "0"));
    Some(Control::Level {
        moves: small_count(moves)?,
        base: duration(minutes, MINUTE)? + duration(seconds, SECOND)?,
        increment: duration(increment, SECOND)?,
    })
}

/// Whether a lone word was meant as a move, legal or not, and not as a command.
pub(super) fn looks_like_move(word: &str) -> bool {
    let word = word.to_ascii_lowercase();
    let is_square = |pair: &[u8]| matches!(pair, [b'a'..=b'h', b'0'..=b'9']);
    word.as_bytes().windows(2).any(is_square)
        || ["o-o", "0-0", "@@@@"].iter().any(|start| word.starts_with(start))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn level_is_read_as_every_client_writes_it() {
        let cases = [
            ("level 40 5 0", 40, 300_000, 0),
            ("level 0 0:10 0.1", 0, 10_000, 100),
            ("LEVEL\t40  0:02 0.025", 40, 2000, 25),
            ("level 0 0 0.005", 0, 0, 5),
            ("level 40 25+5 0", 40, 1_500_000, 0),
        ];
        for (line, moves, base, increment) in cases {
            let [base, increment] = [base, increment].map(Duration::from_millis);
            let expected = Command::Control(Control::Level { moves, base, increment });
            assert_eq!(parse(line), Ok(expected));
        }
    }

    #[test]
    fn paths_and_values_keep_their_case_and_spaces() {
        let option = |name, value| Ok(Command::SetOption { name, value });
        assert_eq!(parse("EgtPath Syzygy /My Tables"), option("SyzygyPath", "/My Tables"));
        assert_eq!(parse("option Book File = /a=B.bin"), option("Book File", "/a=B.bin"));
        assert_eq!(parse("option ClearHash"), option("ClearHash", ""));
    }

    #[test]
    fn a_malformed_command_is_refused_whole() {
        for line in [
            "level 40 5",
            "level 40 5 0 0",
            "level x 5 0",
            "st -1",
            "st nan",
            "sd 0",
            "sd 3 4",
            "time",
            "go depth 5",
            "ping Draw",
            "variant atomic",
            "usermove",
            "egtpath nalimov /tb",
        ] {
            assert!(parse(line).is_err(), "{line}");
        }
    }

    #[test]
    fn moves_are_told_from_unknown_commands() {
        assert!(["e2e4", "E2E9", "nf3", "O-O+", "0-0-0", "@@@@"].into_iter().all(looks_like_move));
        assert!(!["wait", "foo", "42", "c"].into_iter().any(looks_like_move));
    }
}
