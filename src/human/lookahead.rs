//! The glance that a player gives each move: tiny searches with no memory and no pruning on a guess.
//!
//! They are apart from the engine's search so that a change there does not shift the model's inputs.

use std::cmp::Reverse;

use crate::chess::{Move, MoveList, Position};
use crate::eval::{Evaluator, PathEvaluator};

/// Every score is within this, and a mate is exactly this.
pub const MATE: i32 = 4000;
const LONGEST_LINE: usize = 8;
/// Ordinary positions need a twentieth of this. One full of queens would never finish.
const MOST_NODES: u32 = 20_000;

/// Which moves are looked at on one ply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sight {
    Everything,
    ChecksAndCaptures,
    Captures,
}

/// A score in centipawns, and the move that earns it unless standing still does.
#[derive(Clone, Copy)]
pub struct Glance {
    pub score: i32,
    pub mv: Option<Move>,
}

/// Scores the moves of one position, each for the side that makes it.
pub struct Lookahead<'a> {
    root: &'a Position,
    evaluator: &'a mut PathEvaluator,
    nodes: u32,
}

impl<'a> Lookahead<'a> {
    pub fn new(root: &'a Position, evaluator: &Evaluator, path: &'a mut PathEvaluator) -> Self {
        path.begin(evaluator);
        Self { root, evaluator: path, nodes: 0 }
    }

    /// How the board looks after `mv`, with no reply considered.
    pub fn at_once(&mut self, mv: Move) -> i32 {
        -self.after(self.root, mv, Self::evaluate)
    }

    /// The score after the best reply. `sights` are for the next plies, and captures follow them.
    pub fn with_reply(&mut self, mv: Move, sights: &[Sight]) -> Glance {
        let reply =
            self.after(self.root, mv, |this, next| this.search(next, sights, 0, -MATE, MATE));
        Glance { score: -reply.score, ..reply }
    }

    /// The score if the opponent ignored `mv`, which a check does not allow.
    pub fn if_ignored(&mut self, mv: Move) -> Option<i32> {
        self.after(self.root, mv, |this, next| {
            Some(this.search(&next.pass()?, &[Sight::ChecksAndCaptures], 0, -MATE, MATE).score)
        })
    }

    fn after<T>(
        &mut self,
        position: &Position,
        mv: Move,
        look: impl FnOnce(&mut Self, &Position) -> T,
    ) -> T {
        self.nodes += 1;
        self.evaluator.push(position);
        let seen = look(self, &position.play(mv));
        self.evaluator.pop();
        seen
    }

    fn evaluate(&mut self, position: &Position) -> i32 {
        self.evaluator.evaluate(position).value().clamp(-MATE * 3 / 4, MATE * 3 / 4)
    }

    fn search(
        &mut self,
        position: &Position,
        sights: &[Sight],
        ply: usize,
        alpha: i32,
        beta: i32,
    ) -> Glance {
        let standing = |score| Glance { score, mv: None };
        if position.is_insufficient_material() || ply == 0 && is_stalemate(position) {
            return standing(0);
        }
        if ply >= LONGEST_LINE || self.nodes >= MOST_NODES {
            return standing(self.evaluate(position));
        }
        let sight = sights.get(ply).copied().unwrap_or(Sight::Captures);
        let sight = if position.is_check() { Sight::Everything } else { sight };
        let mut best =
            standing(if sight == Sight::Everything { -MATE } else { self.evaluate(position) });
        if best.score >= beta {
            return best;
        }
        for mv in moves_in_sight(position, sight) {
            let floor = alpha.max(best.score);
            let score = -self.after(position, mv, |this, next| {
                this.search(next, sights, ply + 1, -beta, -floor).score
            });
            if score > best.score {
                best = Glance { score, mv: Some(mv) };
                if score >= beta {
                    break;
                }
            }
        }
        best
    }
}

fn is_stalemate(position: &Position) -> bool {
    !position.is_check() && !position.has_moves()
}

/// The largest captures come first.
fn moves_in_sight(position: &Position, sight: Sight) -> MoveList {
    let mut moves = MoveList::new();
    position.for_each_noisy_move(|mv| {
        if sight == Sight::Everything || position.exchange_gains(mv, 0) {
            moves.push(mv);
        }
    });
    moves.sort_by_key(|&mv| (Reverse(position.immediate_gain(mv)), position.mover(mv).index()));
    if sight != Sight::Captures {
        position.for_each_quiet_move(|mv| {
            if sight == Sight::Everything
                || position.checks_directly(mv) && position.exchange_gains(mv, 0)
            {
                moves.push(mv);
            }
        });
    }
    moves
}
