//! Judging a try: a move that a player offers, without being told the answer.

use super::{MoveReview, Reason, Stance};
use crate::chess::{GameInstance, Move};
use crate::engine::Engine;
use crate::formats::pgn::Line;
use crate::search::Limits;

/// What a try is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// The answer that was expected.
    Best,
    /// Another move that a review would not mark.
    Sound,
    /// Any other.
    Wrong,
}

/// A try, and what the search makes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Attempt {
    /// The try as a move of a game. It gives the answer away.
    pub review: MoveReview,
    /// Where a [`Puzzle`](super::Puzzle) knows better than the search, this is its word.
    pub grade: Grade,
}

impl Attempt {
    /// Judges `mv` at the end of `game` as a review would. `None` if it is illegal there.
    ///
    /// The engine's game is replaced, and what it has learnt is forgotten. So with a limit of
    /// nodes or depth, on one thread, a move gets the same grade whatever was tried before.
    pub fn judge(
        engine: &mut Engine,
        game: &GameInstance,
        mv: Move,
        limits: Limits,
    ) -> Option<Self> {
        let mut tried = game.clone();
        tried.play(mv).ok().filter(|()| mv != Move::NULL)?;
        engine.new_game(tried);
        let review = MoveReview::of_last_move(engine, limits)?;
        let grade = match review.verdict() {
            Some(_) => Grade::Wrong,
            None if review.best_move() == Some(mv) => Grade::Best,
            None => Grade::Sound,
        };
        Some(Self { review, grade })
    }

    /// Whether the try passes.
    pub fn is_good(&self) -> bool {
        self.grade != Grade::Wrong
    }

    /// Why a wrong try is wrong, in a sentence that names no better move.
    pub fn objection(&self) -> Option<String> {
        (!self.is_good()).then(|| self.review.objection())
    }
}

impl MoveReview {
    /// What is wrong with the move, for a player who may yet find a better one.
    pub fn objection(&self) -> String {
        match (&self.reason, self.refutation()) {
            (Some(Reason { stance: Stance::Misses, claim, .. }), _) => format!("{claim}."),
            (Some(reason), _) => reason.to_string(),
            (None, []) => "There is a better move.".to_owned(),
            (None, answer) => {
                let line = Line::from_moves(answer).to_text(&self.position.play(self.played));
                let lead = if self.exposes_king_to(answer[0]) {
                    "It allows"
                } else {
                    "The strongest answer is"
                };
                format!("{lead} {line}.")
            }
        }
    }

    /// Whether `answer` is a check that the best move would have ruled out.
    fn exposes_king_to(&self, answer: Move) -> bool {
        let checks_after = |mv| {
            let next = self.position.play(mv);
            next.legal_moves().contains(&answer) && next.play(answer).is_check()
        };
        checks_after(self.played) && !self.best_move().is_some_and(checks_after)
    }
}
