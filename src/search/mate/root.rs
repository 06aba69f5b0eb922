//! The prover at the root, where it works through the distances and can be taken up again.

use super::budget::{Budget, Watch};
use super::ordering::attacks_in_order;
use super::prover::{Proved, Prover};
use crate::chess::MoveList;
use crate::search::{Bound, CurrentMove, Line, Score};

pub struct Proof {
    pub prover: Prover,
    watch: Watch,
    /// Those that are not known to mate, and how many of them are refuted at the next distance.
    open_moves: MoveList,
    refuted: usize,
    /// Every move has been tried at this distance.
    pub finished: u16,
    /// The fastest first.
    pub keys: Vec<Line>,
    /// The nodes that it had taken to finish the last two distances.
    costs: [u64; 2],
}

impl Proof {
    pub fn new(watch: Watch, megabytes: usize) -> Self {
        let request = &watch.request;
        Self {
            prover: Prover::new(&request.earlier_keys, megabytes, Budget::within(watch.clone())),
            open_moves: attacks_in_order(&request.position, &request.root_moves),
            refuted: 0,
            finished: 0,
            keys: Vec::new(),
            costs: [1; 2],
            watch,
        }
    }

    /// Tries one more move at the next distance.
    pub fn step(&mut self) -> Proved<()> {
        let (position, moves) = (&self.watch.request.position, self.finished + 1);
        let plies = 2 * usize::from(moves) - 1;
        if let Some(&mv) = self.open_moves.get(self.refuted) {
            let (number, total) = (self.refuted + 1, self.open_moves.len());
            let current = CurrentMove { depth: plies as u32, mv, number, total };
            self.watch.signals.set_current_move(Some(current));
            self.prover.budget.spend()?;
            if self.prover.is_lost(&position.play(mv), moves - 1)? {
                // A key without its line is still a key.
                let moves = self.prover.line(position, mv, moves).unwrap_or_else(|_| vec![mv]);
                self.keys.push(Line { score: Score::mate_in(plies), bound: Bound::Exact, moves });
                self.open_moves.remove(self.refuted);
            } else {
                self.refuted += 1;
            }
        }
        if self.refuted == self.open_moves.len() {
            (self.finished, self.refuted) = (moves, 0);
            self.costs = [self.costs[1], self.prover.budget.nodes.max(1)];
        }
        Ok(())
    }

    /// A guess at the nodes that it would take to finish the distance of `moves`.
    pub fn cost_of(&self, moves: u16) -> f64 {
        let [before, last] = self.costs.map(|nodes| nodes as f64);
        let guess = last * (last / before).powi(i32::from(moves) - i32::from(self.finished));
        guess.max(self.prover.budget.nodes as f64)
    }
}
