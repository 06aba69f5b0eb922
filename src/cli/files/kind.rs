//! What a file holds, so that an output takes the place only of its own kind.

use std::path::Path;

use serde_json::Value as Json;

use super::ReadingArgs;
use super::streams::{is_descriptor, is_stream};
use crate::chess::{IllegalMove, Position, Variant};
use crate::cli::Failure;
use crate::formats::epd::Record;
use crate::formats::lines::says_nothing;
use crate::formats::{MAX_LINE_BYTES, pgn};

/// With more lines above its first game, a file may be a letter or a program that quotes one.
const MOST_TITLE_LINES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Games,
    Reviews,
    Page,
    Positions,
    Manual,
}

impl Kind {
    /// Fails if `path` is a file that holds anything else.
    pub(super) fn check_room_in(self, path: &Path) -> Result<(), Failure> {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(());
        }
        // Only Linux opens a descriptor's file afresh. Elsewhere a read would move its place.
        if is_descriptor(path) && !cfg!(target_os = "linux") {
            return Ok(());
        }
        let refuse = |what: &str| {
            let (path, wanted) = (path.display(), self.name());
            let advice = "give the output another name, or remove the file";
            Err(Failure::Usage(format!("{path} holds {what}, not {wanted}: {advice}")))
        };
        let mut text = ReadingArgs::default().open(path).ok();
        let start = text.as_mut().and_then(|text| text.ahead(MAX_LINE_BYTES).ok());
        match start.map(|start| (start.trim_start(), Self::of(start.trim_start(), path))) {
            Some(("", _)) => Ok(()),
            Some((_, Some(kind))) if kind == self => Ok(()),
            Some((_, Some(kind))) => refuse(kind.name()),
            // A script may send all that it prints to one file.
            _ if is_stream(path) => Ok(()),
            Some((_, None)) => refuse("some other text"),
            None => refuse("something that cannot be read as text"),
        }
    }

    fn of(start: &str, path: &Path) -> Option<Self> {
        let first_line = start.lines().find(|line| !says_nothing(line)).unwrap_or("");
        Some(match start {
            _ if infer::text::is_html(start.as_bytes()) => Self::Page,
            _ if is_review(first_line) => Self::Reviews,
            _ if Record::parse(first_line, Variant::Standard).is_ok() => Self::Positions,
            _ if start.starts_with(['.', '\'']) && start.contains(".TH ") => Self::Manual,
            _ if has_games(start, is_named_pgn(path)) => Self::Games,
            _ => return None,
        })
    }

    fn name(self) -> &'static str {
        match self {
            Self::Games => "games",
            Self::Reviews => "reviews as JSON",
            Self::Page => "a web page",
            Self::Positions => "positions",
            Self::Manual => "a man page",
        }
    }
}

/// Such as `games.pgn` or `games.pgn.gz`.
pub fn is_named_pgn(path: &Path) -> bool {
    let names = [Some(path), path.file_stem().map(Path::new)].into_iter().flatten();
    names.filter_map(Path::extension).any(|extension| extension.eq_ignore_ascii_case("pgn"))
}

fn is_review(line: &str) -> bool {
    serde_json::from_str::<Json>(line).is_ok_and(|object| {
        object["game"].is_u64() && (object["moves"].is_array() || object["error"].is_string())
    })
}

fn has_games(start: &str, is_named_pgn: bool) -> bool {
    let mut title_lines = 0;
    for entry in pgn::Reader::new(start.as_bytes()).map_while(Result::ok) {
        match &entry.game {
            Ok(game) if !game.tags.is_empty() || !game.main_line.plies.is_empty() => return true,
            Err(_) if begins_as_game(&entry.text) => return true,
            _ => title_lines += entry.text.lines().count(),
        }
        if title_lines > MOST_TITLE_LINES && !is_named_pgn {
            break;
        }
    }
    false
}

/// Whether a faulty game begins with a tag, or with move one.
fn begins_as_game(text: &str) -> bool {
    let first_line = text.lines().next().unwrap_or("");
    let is_tag = first_line.starts_with('[')
        && first_line[1..].starts_with(char::is_uppercase)
        && first_line.contains("\"]");
    let first_move = text.strip_prefix("1.").and_then(|rest| rest.split_whitespace().next());
    is_tag
        || first_move
            .is_some_and(|it| Position::start().parse_move(it) != Err(IllegalMove::Malformed))
}
