//! Why a move is bad or good.
//!
//! The search says what happens, and the board must confirm each word that is said about it.
//! Where it does not, there is no reason: a wrong one is worse than none.

mod choice;
mod comparison;
mod ending;
mod error;
#[cfg(test)]
mod even_tests;
mod gain;
mod initiative;
mod material;
mod merit;
mod positional;
#[cfg(test)]
mod random_tests;
mod tactic;
#[cfg(test)]
mod tests;
mod wording;

use std::fmt;

pub(super) use error::plain_swing;
pub(super) use gain::Gain;
pub(super) use merit::Prospects;

use super::path::Path;
use crate::chess::{Move, Position};
use crate::eval::classical::Term;
use crate::formats::pgn::Line;

/// A sentence quotes no more of its line than a reader can follow without a board.
const MOST_PLIES_QUOTED: usize = 12;
const PLIES_OF_A_LONG_LINE: usize = 3;

/// What a move does, with the line that shows it.
///
/// It displays as a sentence about the move: `It leaves the queen to be taken: 3. Nxh4.`
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reason {
    /// What it is about.
    pub theme: Theme,
    /// What the move has to do with that.
    pub stance: Stance,
    /// The sentence without its line, which gives less away: `It leaves the queen to be taken`.
    pub claim: String,
    /// Where `line` starts. That is after the move if the move allows something, after a pass if
    /// it prevents or threatens something, and otherwise before the move.
    pub position: Position,
    /// The moves that prove the claim. Never empty, unless the move itself ends the game.
    pub line: Vec<Move>,
}

impl Reason {
    /// The first `plies` of `path` are the proof.
    fn new(theme: Theme, stance: Stance, claim: String, path: &Path, plies: usize) -> Self {
        let line = path.moves[..plies.min(path.moves.len())].to_vec();
        Self { theme, stance, claim, position: path.positions[0], line }
    }

    /// The sentence for a reader who has just been told the move, so that its line leaves it out.
    pub fn after_its_move(&self) -> String {
        match self.line.split_first().filter(|_| self.stance == Stance::Achieves) {
            Some((&mv, rest)) => {
                Self { position: self.position.play(mv), line: rest.to_vec(), ..self.clone() }
                    .to_string()
            }
            None => self.to_string(),
        }
    }

    /// The kind of error or merit, to count by: `allows a fork`, `misses mate`.
    pub fn kind(&self) -> String {
        kind(self.theme, self.stance)
    }

    /// The inverse of [`kind`](Self::kind).
    #[cfg(feature = "json")]
    pub(super) fn theme_of(name: &str, stance: Stance) -> Option<Theme> {
        let mut themes = Theme::CONCRETE.into_iter().chain(Term::ALL.map(Theme::Positional));
        themes.find(|&theme| kind(theme, stance) == name)
    }
}

fn kind(theme: Theme, stance: Stance) -> String {
    let verb = match (stance, theme) {
        (Stance::Allows, Theme::HangingPiece) => return "hangs a piece".to_owned(),
        (Stance::Allows, Theme::HangingPawn) => return "hangs a pawn".to_owned(),
        (Stance::Misses, Theme::Material) => return "misses a win of material".to_owned(),
        (Stance::Allows, Theme::Material | Theme::BishopPair) => "loses",
        (Stance::Allows, Theme::BadTrade) => "makes",
        (Stance::Allows, Theme::Positional(_)) => "worsens",
        (Stance::Allows, _) => "allows",
        (Stance::Misses, _) => "misses",
        (Stance::Achieves, _) => "finds",
        (Stance::Threatens, _) => "threatens",
        (Stance::Prevents, _) => "prevents",
    };
    format!("{verb} {theme}")
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (moves, ending) = match self.line.len() {
            0 => return write!(f, "{}.", self.claim),
            1..=MOST_PLIES_QUOTED => (&self.line[..], ""),
            _ => (&self.line[..PLIES_OF_A_LONG_LINE], " and so on"),
        };
        write!(f, "{}: {}{ending}.", self.claim, Line::from_moves(moves).to_text(&self.position))
    }
}

/// How a move bears on a [`Theme`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    /// The opponent gets it.
    Allows,
    /// A better move would have got it.
    Misses,
    /// The move gets it.
    Achieves,
    /// The move would get it, if the opponent did nothing.
    Threatens,
    /// The opponent was threatening it.
    Prevents,
}

/// What a [`Reason`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// A forced mate.
    Mate,
    /// A piece that can simply be taken.
    HangingPiece,
    /// A pawn that can simply be taken.
    HangingPawn,
    /// One man attacks two.
    Fork,
    /// A man cannot move, because of what stands behind it.
    Pin,
    /// A man must move, and what stands behind it falls.
    Skewer,
    /// One man moves, and another attacks.
    DiscoveredAttack,
    /// An attacked piece has no safe square.
    TrappedPiece,
    /// A guard is taken, or drawn or driven away.
    RemovedDefender,
    /// Stopping mate costs material.
    MateThreat,
    /// A line wins material by none of these patterns.
    Material,
    /// A capture gives more than it gets.
    BadTrade,
    /// A pawn promotes, or costs material to stop.
    Promotion,
    /// A draw by endless checks.
    PerpetualCheck,
    /// A draw for want of a move.
    Stalemate,
    /// A draw by repetition, by the fifty-move rule, or for want of material.
    Draw,
    /// The last pieces are traded, and the pawns decide.
    PawnEnding,
    /// A check makes the king move before it has castled.
    LostCastling,
    /// Checks harry the king.
    KingAttack,
    /// A piece is given for a lesser man, and the score bears it out.
    Sacrifice,
    /// A passed pawn gets far.
    PassedPawn,
    /// A piece is attacked by a lesser man, and has to give way.
    Tempo,
    /// Another man should have made the capture.
    BetterCapture,
    /// The queens come off.
    QueenTrade,
    /// One of two bishops goes for a knight.
    BishopPair,
    /// A trade doubles a pawn.
    DoubledPawns,
    /// No material changes hands, but this term of the evaluation does.
    Positional(Term),
}

impl Theme {
    /// How many of the concrete themes, which have them first, are tactics.
    const TACTICS: usize = 16;
    const CONCRETE: [Self; 26] = [
        Self::Mate,
        Self::HangingPiece,
        Self::HangingPawn,
        Self::Fork,
        Self::Pin,
        Self::Skewer,
        Self::DiscoveredAttack,
        Self::TrappedPiece,
        Self::RemovedDefender,
        Self::MateThreat,
        Self::Material,
        Self::BadTrade,
        Self::Promotion,
        Self::PerpetualCheck,
        Self::Stalemate,
        Self::Draw,
        Self::PawnEnding,
        Self::LostCastling,
        Self::KingAttack,
        Self::Sacrifice,
        Self::PassedPawn,
        Self::Tempo,
        Self::BetterCapture,
        Self::QueenTrade,
        Self::BishopPair,
        Self::DoubledPawns,
    ];

    pub(super) fn is_about_material(self) -> bool {
        self.is_tactic()
            && !matches!(self, Self::Mate | Self::PerpetualCheck | Self::Stalemate | Self::Draw)
    }

    /// Whether its line is a forcing one, which a solver can be asked to find.
    pub(super) fn is_tactic(self) -> bool {
        Self::CONCRETE[..Self::TACTICS].contains(&self)
    }

    /// Whether it is an event on the board, and not a matter of judgement.
    pub fn is_concrete(self) -> bool {
        !matches!(self, Self::Positional(_))
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Mate => "mate",
            Self::HangingPiece => "a hanging piece",
            Self::HangingPawn => "a hanging pawn",
            Self::Fork => "a fork",
            Self::Pin => "a pin",
            Self::Skewer => "a skewer",
            Self::DiscoveredAttack => "a discovered attack",
            Self::TrappedPiece => "a trapped piece",
            Self::RemovedDefender => "the removal of a defender",
            Self::MateThreat => "a threat of mate",
            Self::Material => "material",
            Self::BadTrade => "a bad trade",
            Self::Promotion => "a promotion",
            Self::PerpetualCheck => "perpetual check",
            Self::Stalemate => "stalemate",
            Self::Draw => "a draw",
            Self::PawnEnding => "a pawn ending",
            Self::LostCastling => "a check that stops castling",
            Self::KingAttack => "an attack on the king",
            Self::Sacrifice => "a sacrifice",
            Self::PassedPawn => "the run of a passed pawn",
            Self::Tempo => "a gain of time",
            Self::BetterCapture => "a better capture",
            Self::QueenTrade => "a trade of queens",
            Self::BishopPair => "the pair of bishops",
            Self::DoubledPawns => "the doubling of pawns",
            Self::Positional(term) => return term.fmt(f),
        })
    }
}
