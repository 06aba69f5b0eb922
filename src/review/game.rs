//! Going through a game.

use super::{Finding, MoveReview, Summary};
use crate::chess::{Color, GameInstance};
use crate::engine::Engine;
use crate::formats::pgn::Game;
use crate::search::Limits;

/// The moves of a main line, in order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// One for each ply.
    pub moves: Vec<MoveReview>,
    /// The one side whose moves are judged, if not both. The other's get only their scores.
    pub player: Option<Color>,
}

impl Review {
    /// Reviews every move, and calls `on_move` after each. The engine's own game is replaced.
    ///
    /// `limits` are for each position. A mistake is searched again with three times as much.
    pub fn new(
        engine: &mut Engine,
        game: GameInstance,
        limits: Limits,
        on_move: impl FnMut(),
    ) -> Self {
        Self::of_last_plies(engine, game, usize::MAX, None, limits, on_move)
    }

    /// Reviews the end of `game`, for one [`player`](Self::player) or both.
    ///
    /// It goes backwards, so that each search knows what came of the move played.
    pub fn of_last_plies(
        engine: &mut Engine,
        game: GameInstance,
        plies: usize,
        player: Option<Color>,
        limits: Limits,
        mut on_move: impl FnMut(),
    ) -> Self {
        let plies = plies.min(game.moves().len());
        engine.new_game(game);
        let (mut after, mut is_deep) = (Finding::new(engine, limits), false);
        let mut moves = Vec::with_capacity(plies);
        for _ in 0..plies {
            let mut review = MoveReview::take_back(engine, limits, after);
            let is_wanted = player.is_none_or(|side| side == review.mover());
            is_deep = is_wanted && review.examine(engine, limits, is_deep);
            after = review.before.clone();
            moves.push(review);
            on_move();
        }
        moves.reverse();
        Self { moves, player }
    }

    /// The moves of `side`, if it is judged.
    pub fn moves_of(&self, side: Color) -> impl Iterator<Item = &MoveReview> {
        self.moves.iter().filter(move |review| self.judges(side) && review.mover() == side)
    }

    /// How `side` played.
    pub fn summary(&self, side: Color) -> Summary {
        Summary::of(self, side)
    }

    pub(super) fn judges(&self, side: Color) -> bool {
        self.player.is_none_or(|player| player == side)
    }

    /// Each move with its place in `game`, which ends where the review does.
    pub(super) fn plies_of(
        &self,
        game: &Game,
    ) -> impl Iterator<Item = (usize, &MoveReview)> + Clone {
        let plies = game.main_line.plies.len();
        (plies.saturating_sub(self.moves.len())..plies).zip(&self.moves)
    }
}
