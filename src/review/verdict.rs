//! The marks that a move can earn.

use std::fmt;

use crate::formats::pgn::Nag;

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Verdict {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Verdict {
    /// From the mildest to the worst.
    pub const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The least loss of winning chances that earns it, in percentage points.
    /// Judging by chances, and these three steps, are ideas from Lichess.
    pub(super) fn threshold(self) -> f64 {
        match self {
            Self::Inaccuracy => 5.0,
            Self::Mistake => 10.0,
            Self::Blunder => 15.0,
        }
    }

    /// Its mark in PGN.
    pub fn nag(self) -> Nag {
        match self {
            Self::Inaccuracy => Nag::DUBIOUS,
            Self::Mistake => Nag::MISTAKE,
            Self::Blunder => Nag::BLUNDER,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Inaccuracy", "Mistake", "Blunder"][*self as usize])
    }
}

/// Why a move stands out from the merely sound ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Praise {
    /// `!`: every other move loses, and this one is not obvious.
    OnlyMove,
    /// `!!`: it gives up material, and is better than any move that does not.
    Sacrifice,
}

impl Praise {
    /// From the lesser to the greater.
    pub const ALL: [Self; 2] = [Self::OnlyMove, Self::Sacrifice];

    /// Its mark in PGN.
    pub fn nag(self) -> Nag {
        match self {
            Self::OnlyMove => Nag(1),
            Self::Sacrifice => Nag(3),
        }
    }
}

impl fmt::Display for Praise {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["The only move that holds", "A sound sacrifice"][*self as usize])
    }
}
