//! What the search and the terminal need to know about a game.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use smallvec::SmallVec;

use crate::InputError;

/// The worth of a position to the side to move.
pub type Score = i32;

/// No evaluation is further from zero than this; scores beyond it are won or lost games.
pub const MAX_EVALUATION: Score = 8_999;

/// The bound on [`Game::move_slot`].
pub const MOVE_SLOTS: usize = 64 * 64;

pub type MoveList<M> = SmallVec<[M; 64]>;

/// How a game ended, for the side that would move next.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Draw,
    Loss,
}

/// A position in a game for two players who move in turn.
pub trait Game: Copy + Send + Sync {
    type Move: Copy + Eq + Debug + Send + Sync;

    /// Fills an empty list with the legal moves, always in the same order. A position without any
    /// has an [outcome](Game::outcome).
    fn generate(&self, moves: &mut MoveList<Self::Move>);

    /// [`Game::generate`], for callers that can afford to copy the list.
    fn moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.generate(&mut moves);
        moves
    }

    /// The position after a legal move.
    #[must_use]
    fn play(&self, legal_move: Self::Move) -> Self;

    /// The result, if the game ends here by any rule other than repetition.
    fn outcome(&self) -> Option<Outcome>;

    /// An estimate for an unfinished game, within [`MAX_EVALUATION`] of zero.
    fn evaluate(&self) -> Score;

    /// A hash that is equal for positions that count as repetitions of each other.
    fn key(&self) -> u64;

    /// A number below [`MOVE_SLOTS`] under which the search remembers how well a move has done.
    fn move_slot(legal_move: Self::Move) -> usize;

    /// Whether the evaluation can be trusted here. The search goes on until it can, so every line
    /// must reach a quiet position.
    fn is_quiet(&self) -> bool {
        true
    }

    /// How many of the positions before this one could occur again.
    fn reversible_plies(&self) -> usize {
        0
    }
}

/// A game as people write it. `Default` is the start, `FromStr` reads a position and `Display`
/// draws the board.
pub trait Notation:
    Game<Move: Display> + Default + FromStr<Err = InputError> + Display + 'static
{
    /// The legal move that `text` names.
    fn parse_move(&self, text: &str) -> Result<Self::Move, InputError>;
}

/// The positions of a game so far.
#[derive(Debug, Clone, Default)]
pub struct Record<G> {
    earlier: Vec<G>,
    current: G,
}

impl<G: Game> Record<G> {
    pub fn new(start: G) -> Self {
        Self { earlier: Vec::new(), current: start }
    }

    pub fn position(&self) -> &G {
        &self.current
    }

    pub fn play(&mut self, legal_move: G::Move) {
        self.earlier.push(self.current);
        self.current = self.current.play(legal_move);
    }

    /// The result, if the game is over. The third occurrence of a position is a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        let occurrences = self.keys().filter(|&key| key == self.current.key()).count();
        self.current.outcome().or((occurrences >= 3).then_some(Outcome::Draw))
    }

    /// The keys of all positions, the current one last.
    pub(crate) fn keys(&self) -> impl Iterator<Item = u64> {
        self.earlier.iter().chain([&self.current]).map(G::key)
    }
}

/// Counts the sequences of `depth` legal moves.
pub fn perft<G: Game>(position: &G, depth: u8) -> u64 {
    let mut moves = MoveList::new();
    position.generate(&mut moves);
    match depth {
        0 => 1,
        1 => moves.len() as u64,
        _ => moves.iter().map(|&next| perft(&position.play(next), depth - 1)).sum(),
    }
}

/// Scrambles the bits of a word for use in a key (the SplitMix64 output function).
pub(crate) const fn mix(word: u64) -> u64 {
    let word = word.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

/// The indices of the set bits, lowest first.
pub(crate) fn bits(set: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut set = set.into();
    std::iter::from_fn(move || {
        let lowest = (set != 0).then_some(set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lowest
    })
}
