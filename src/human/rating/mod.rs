//! The rating that a player's moves look like.
//!
//! The model says how likely each move was from a player of 1200, and from one of 2000. How far the
//! moves lean to the stronger one is read off a [`Scale`] that was fitted to rated games.

mod fitted;
mod scale;

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign};

pub use scale::Scale;

use super::inputs::Inputs;
use super::model::{Model, softmax};
use crate::chess::{Color, GameInstance, Move};
use crate::eval::{Evaluator, Network, PathEvaluator};

/// The weaker player is its mirror image, at 1200.
const STRONGER_ELO: i32 = 2000;
/// Later moves say little, and one long ending would outweigh several games.
const LAST_MOVE: u32 = 60;

/// What some moves say of their player's rating. Add up those of one player, from any games.
///
/// ```
/// use rocada::chess::{Color, GameInstance};
/// use rocada::review::RatingEvidence;
///
/// let mut game = GameInstance::default();
/// for text in "e4 e5 Nf3 Nc6 Bb5 a6 Ba4 Nf6 O-O Be7 Re1 b5 Bb3 d6 c3 O-O h3 Na5 Bc2".split(' ') {
///     game.play_text(text)?;
/// }
/// let white: RatingEvidence = RatingEvidence::of_moves(&game, Color::White).sum();
/// let estimate = white.estimate().ok_or("too few moves")?;
/// assert!(estimate.rating > 1500 && estimate.high - estimate.low > 500);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RatingEvidence {
    moves: u32,
    /// Each move adds from -1, if only the weaker player would make it, to 1.
    leaning: f64,
}

/// A rating on Lichess's scale, with an interval of 90%.
///
/// It displays as `about 1450 (1250 to 1700)`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RatingEstimate {
    /// The best guess.
    pub rating: i32,
    /// The lower end of the interval.
    pub low: i32,
    /// The upper end.
    pub high: i32,
}

impl RatingEvidence {
    /// The evidence of each move of `side`, in order. It takes no search, and is always the same.
    pub fn of_moves(game: &GameInstance, side: Color) -> impl Iterator<Item = Self> {
        let (evaluator, mut path) =
            (Evaluator::Network(Network::built_in()), PathEvaluator::default());
        let mut so_far = GameInstance::new(*game.start(), game.variant());
        game.history().filter_map(move |(position, mv)| {
            let is_own = position.side_to_move() == side;
            let counts = is_own && mv != Move::NULL && position.fullmove_number() <= LAST_MOVE;
            let evidence = counts.then(|| Self::of_move(&so_far, mv, &evaluator, &mut path));
            so_far.play(mv).expect("the move was played in this position");
            is_own.then(|| evidence.flatten().unwrap_or_default())
        })
    }

    /// `None` for fewer than ten moves.
    pub fn estimate(self) -> Option<RatingEstimate> {
        fitted::SCALE.estimate(self)
    }

    fn of_move(
        game: &GameInstance,
        mv: Move,
        evaluator: &Evaluator,
        path: &mut PathEvaluator,
    ) -> Option<Self> {
        let played = game.position().legal_moves().iter().position(|&legal| legal == mv)?;
        let chance = |inputs: &Inputs| {
            f64::from(softmax(&Model::built_in().run(inputs))[played].max(f32::MIN_POSITIVE))
        };
        let inputs = Inputs::along(path, game, evaluator, STRONGER_ELO);
        let (stronger, weaker) = (chance(&inputs), chance(&inputs.with_mirrored_rating()));
        Some(Self { moves: 1, leaning: (stronger - weaker) / (stronger + weaker) })
    }
}

impl Add for RatingEvidence {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { moves: self.moves + other.moves, leaning: self.leaning + other.leaning }
    }
}

impl AddAssign for RatingEvidence {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sum for RatingEvidence {
    fn sum<All: Iterator<Item = Self>>(all: All) -> Self {
        all.fold(Self::default(), Add::add)
    }
}

impl fmt::Display for RatingEstimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "about {} ({} to {})", self.rating, self.low, self.high)
    }
}
