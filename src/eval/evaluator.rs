//! The choice between the two evaluations.

use std::sync::Arc;

use super::network::Accumulators;
use super::{Network, Score, classical, endgame, fortresses, parameters};
use crate::chess::{Position, Role};

/// What a search judges positions by.
#[derive(Clone)]
pub enum Evaluator {
    /// The [classical](super::classical) terms.
    Classical,
    /// A neural network, such as [`Network::built_in`].
    #[doc(alias = "NNUE")]
    Network(Arc<Network>),
}

impl Evaluator {
    /// The value of `position` to the side to move, as a search would see it.
    pub fn evaluate(&self, position: &Position) -> Score {
        with_endgame_knowledge(position, || match self {
            Self::Classical => classical::evaluate(position),
            Self::Network(network) => scale_by_material(network.evaluate(position), position),
        })
    }
}

/// An [`Evaluator`] that follows a search down the tree, and so reuses the parent's work.
#[derive(Default)]
pub(crate) struct PathEvaluator {
    /// None for the classical evaluation, which keeps nothing.
    accumulators: Option<Accumulators>,
    pub watcher: Option<Watcher>,
}

/// Hears of each position that the network is asked about, and of its answer.
type Watcher = Box<dyn FnMut(&Position, i32) + Send>;

impl PathEvaluator {
    pub fn begin(&mut self, evaluator: &Evaluator) {
        self.accumulators = match evaluator {
            Evaluator::Classical => None,
            Evaluator::Network(network) => {
                let reusable = self.accumulators.take().filter(|kept| kept.belong_to(network));
                let mut accumulators =
                    reusable.unwrap_or_else(|| Accumulators::new(Arc::clone(network)));
                accumulators.begin();
                Some(accumulators)
            }
        };
    }

    /// Notes that a move is played in `position`. A null move needs no note.
    #[inline(always)]
    pub fn push(&mut self, position: &Position) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.push(position);
        }
    }

    #[inline]
    pub fn pop(&mut self) {
        if let Some(accumulators) = &mut self.accumulators {
            accumulators.pop();
        }
    }

    /// `position` must be the one that the pushed moves lead to.
    #[inline(always)]
    pub fn evaluate(&mut self, position: &Position) -> Score {
        with_endgame_knowledge(
            position,
            #[inline(always)]
            || match &mut self.accumulators {
                None => classical::evaluate(position),
                Some(accumulators) => {
                    let value = accumulators.evaluate(position);
                    if let Some(watcher) = &mut self.watcher {
                        watcher(position, value);
                    }
                    scale_by_material(value, position)
                }
            },
        )
    }
}

#[inline(always)]
fn with_endgame_knowledge(position: &Position, evaluate: impl FnOnce() -> i32) -> Score {
    Score::from_centipawns(
        endgame::lone_king(position).unwrap_or_else(|| fortresses::scale(evaluate(), position)),
    )
}

/// An edge is easier to use with pieces on the board, so the better side is loath to trade them.
#[inline]
fn scale_by_material(value: i32, position: &Position) -> i32 {
    let pieces = position.occupied() ^ position.by_role(Role::Pawn) ^ position.by_role(Role::King);
    let for_pieces = parameters::material_scale_per_piece() * pieces.count() as i32;
    value * (parameters::material_scale_base() + for_pieces) / 1024
}
