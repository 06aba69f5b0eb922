//! Playing like a person of a given rating.
//!
//! A model fitted to people's games says how likely each move is. A move is drawn from it and
//! checked by a short search, and the higher the rating, the likelier a bad one is thought better
//! of. A share of the moves, which falls with the rating, is made on impulse, with no check.
//! The same model tells [which rating](RatingEvidence) a player's moves look like.
//! An [`Engine`](crate::engine::Engine) does this at every limited level; [`choose`] does it on
//! the calling thread.
//!
//! ```
//! use rocada::chess::GameInstance;
//! use rocada::internal::{Searcher, human};
//!
//! let mut game = GameInstance::default();
//! for text in ["e4", "d5", "exd5"] {
//!     game.play_text(text)?;
//! }
//! let (likeliest, _chance) = human::predict(&mut Searcher::new(), &game, 1400)[0];
//! assert_eq!(game.position().san(likeliest), "Qxd5");
//! # Ok::<(), rocada::chess::IllegalMove>(())
//! ```

mod appearance;
mod blind_spots;
mod choice;
mod form;
mod handicap;
pub mod inputs;
mod lookahead;
pub mod model;
mod pace;
mod rating;

use std::sync::Arc;

pub use choice::Choice;
pub(crate) use choice::Turn;
pub(crate) use handicap::Handicap;
pub use handicap::{HIGHEST_ELO, LOWEST_ELO};
pub use rating::{RatingEstimate, RatingEvidence, Scale};

use crate::chess::{GameInstance, Move};
use crate::eval::{Evaluator, Network};
use crate::search::{Limits, Request, Searcher, Signals};
use inputs::Inputs;
use model::Model;

/// Every legal move with the chance that a person rated `elo` plays it, the likeliest first.
pub fn predict(searcher: &mut Searcher, game: &GameInstance, elo: i32) -> Vec<(Move, f32)> {
    let mut moves = chances(searcher, game, &Evaluator::Network(Network::built_in()), elo);
    moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    moves
}

/// The move of a player rated `elo`, on the scale of `UCI_Elo`, if there is a move.
///
/// Give each move a fresh `seed`. The thread needs the stack that [`Searcher::search`] does.
pub fn choose(searcher: &mut Searcher, game: &GameInstance, elo: i32, seed: u64) -> Option<Choice> {
    let mut request = Request::new(*game.position(), Evaluator::Network(Network::built_in()));
    request.earlier_keys = game.earlier_keys();
    request.tie_break_seed = Some(seed);
    let (handicap, limits) = (Handicap::new(elo, &request), Limits::default());
    let signals = Arc::new(Signals::default());
    signals.start_clock(handicap.restrict(limits));
    Turn { game, request, handicap, limits, signals: &signals }.choose(searcher, &mut |_| {})
}

fn chances(
    searcher: &mut Searcher,
    game: &GameInstance,
    evaluator: &Evaluator,
    elo: i32,
) -> Vec<(Move, f32)> {
    let activations = Model::built_in().run(&Inputs::new(searcher, game, evaluator, elo));
    game.position().legal_moves().into_iter().zip(model::softmax(&activations)).collect()
}
