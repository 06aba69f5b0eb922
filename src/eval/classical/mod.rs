//! The classical evaluation: a sum of terms that a player would recognise.
//!
//! `weights` holds every number and `terms` says when each applies. A weight has one value for the
//! middlegame and one for the ending, blended by the pieces left.

mod drawishness;
mod pawns;
mod side;
mod tapered;
mod terms;
mod weights;

use std::fmt;

use self::side::Side;
use self::tapered::{FULL_PHASE, Tapered};
use crate::chess::{Color, Position};
use crate::cpu::Cpu;

/// One aspect of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Term {
    /// The men that a side has.
    Material,
    /// How well they stand.
    Placement,
    /// The squares that the pieces can go to.
    Mobility,
    /// The squares that a side attacks.
    SquareControl,
    /// Men that guard each other.
    Protection,
    /// Men that are under attack.
    HangingPieces,
    /// The shelter of the king, and the attack on it.
    KingSafety,
    /// The strengths and weaknesses of the pawns.
    PawnStructure,
    /// Pawns that no enemy pawn can stop.
    PassedPawns,
    /// Having the move.
    Tempo,
    /// The part of a lead that this material cannot turn into a win.
    Drawishness,
}

impl Term {
    /// In the order of declaration.
    pub const ALL: [Self; 11] = [
        Self::Material,
        Self::Placement,
        Self::Mobility,
        Self::SquareControl,
        Self::Protection,
        Self::HangingPieces,
        Self::KingSafety,
        Self::PawnStructure,
        Self::PassedPawns,
        Self::Tempo,
        Self::Drawishness,
    ];
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Material => "material",
            Self::Placement => "placement",
            Self::Mobility => "mobility",
            Self::SquareControl => "square control",
            Self::Protection => "protected pieces",
            Self::HangingPieces => "hanging pieces",
            Self::KingSafety => "king safety",
            Self::PawnStructure => "pawn structure",
            Self::PassedPawns => "passed pawns",
            Self::Tempo => "tempo",
            Self::Drawishness => "drawishness",
        })
    }
}

/// An evaluation term by term, in centipawns. The terms add up to the total exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breakdown {
    by_color: [[i32; Term::ALL.len()]; 2],
    phase: i32,
}

impl Breakdown {
    /// What `color` earns under `term`; more is better for that side.
    #[inline]
    pub fn score(&self, term: Term, color: Color) -> i32 {
        self.by_color[color.index()][term as usize]
    }

    /// How far `color` is ahead under `term`.
    #[inline]
    pub fn lead(&self, term: Term, color: Color) -> i32 {
        self.score(term, color) - self.score(term, !color)
    }

    /// How far `color` is ahead in all.
    #[inline]
    pub fn total(&self, color: Color) -> i32 {
        Term::ALL.into_iter().map(|term| self.lead(term, color)).sum()
    }

    /// 100 with all the pieces on the board, 0 with only kings and pawns.
    pub fn middlegame_percent(&self) -> i32 {
        100 * self.phase / FULL_PHASE
    }
}

/// Centipawns for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    breakdown(position).total(position.side_to_move())
}

/// The terms behind [`evaluate`].
///
/// ```
/// use rocada::chess::{Color, Position};
/// use rocada::eval::classical::{Term, breakdown};
///
/// let start = breakdown(&Position::start());
/// assert_eq!(start.total(Color::White), start.lead(Term::Tempo, Color::White));
/// ```
#[inline]
pub fn breakdown(position: &Position) -> Breakdown {
    // Most terms count squares, which wants the POPCNT instruction.
    Cpu::best().run(
        #[inline(always)]
        || {
            let phase = tapered::phase(position);
            let sides = [Side::new(position, Color::White), Side::new(position, Color::Black)];
            let mut breakdown = Breakdown { by_color: Default::default(), phase };
            for color in Color::ALL {
                let (us, them) = (&sides[color.index()], &sides[(!color).index()]);
                breakdown.by_color[color.index()] = side_scores(position, us, them, phase);
            }

            let leader =
                if breakdown.total(Color::White) > 0 { Color::White } else { Color::Black };
            breakdown.by_color[leader.index()][Term::Drawishness as usize] =
                -breakdown.total(leader) * drawishness::percent(position, leader) / 100;
            breakdown
        },
    )
}

#[inline(always)]
fn side_scores(position: &Position, us: &Side, them: &Side, phase: i32) -> [i32; Term::ALL.len()] {
    let mut scores = [0; Term::ALL.len()];
    let mut set = |term: Term, value: Tapered| scores[term as usize] = value.blend(phase);
    set(Term::Material, terms::material(position, us));
    set(Term::Placement, terms::placement(position, us, them));
    set(Term::Mobility, us.mobility);
    set(Term::SquareControl, terms::square_control(us, them));
    set(Term::Protection, terms::protection(position, us));
    set(Term::HangingPieces, terms::hanging_pieces(position, us, them));
    set(Term::KingSafety, terms::king_safety(position, us, them));
    set(Term::PawnStructure, pawns::structure(us));
    set(Term::PassedPawns, pawns::passed(position, us, them));
    set(Term::Tempo, weights::TEMPO * (position.side_to_move() == us.color));
    scores
}
