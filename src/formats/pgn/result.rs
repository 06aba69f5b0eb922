//! How a game ended.

use std::fmt;

use crate::chess::Color;

/// What stands between the two scores of a result.
pub(super) const DASHES: [char; 6] = ['-', '–', '—', '‑', '−', ':'];

/// PGN has no sign for a forfeit, so each tournament program has its own.
const FORFEITS: [(Option<Color>, &[&str]); 3] = [
    (Some(Color::White), &["+/-", "+-", "+--", "+:-", "1F-0F", "1-0F"]),
    (Some(Color::Black), &["-/+", "-+", "--+", "-:+", "0F-1F", "0F-1"]),
    (None, &["0-0", "0:0", "-/-", "--", "---", "-:-", "0F-0F"]),
];

/// How a game ended, by its record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    /// `1-0` or `0-1`
    Win(Color),
    /// `1/2-1/2`
    Draw,
    /// `*`
    Unfinished,
    /// One side lost by default, or both did.
    #[non_exhaustive]
    Forfeit {
        /// The side that got the point.
        winner: Option<Color>,
        /// Such as `+/-` or `0-0`.
        written: &'static str,
    },
}

impl GameResult {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let text = text.replace(|it| it != ':' && DASHES.contains(&it), "-").replace(' ', "");
        match text.replace(':', "-").as_str() {
            "1-0" => Some(Self::Win(Color::White)),
            "0-1" => Some(Self::Win(Color::Black)),
            "1/2-1/2" | "1/2" | "½-½" | "0.5-0.5" => Some(Self::Draw),
            "*" => Some(Self::Unfinished),
            _ => FORFEITS.into_iter().find_map(|(winner, signs)| {
                let written = signs.iter().find(|&&sign| sign == text)?;
                Some(Self::Forfeit { winner, written })
            }),
        }
    }

    /// Whether both are the same forfeit, however they are written.
    pub(super) fn is_same_forfeit(self, other: Self) -> bool {
        matches!((self, other), (Self::Forfeit { winner: one, .. }, Self::Forfeit { winner: other, .. }) if one == other)
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Win(winner) => winner.pick("1-0", "0-1"),
            Self::Draw => "1/2-1/2",
            Self::Unfinished => "*",
            Self::Forfeit { written, .. } => written,
        })
    }
}
