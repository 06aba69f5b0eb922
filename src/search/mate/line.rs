//! Playing an announced mate out to its end.
//!
//! The search's line breaks off wherever a stored mate or a solved ending takes over. The rest is
//! found here, depth first: the transposition table has most of the way, and the prover the last moves.

use std::sync::Arc;

use super::budget::Budget;
use super::prover::{Proved, Prover};
use crate::chess::{Move, Position};
use crate::knowledge::solved_endings;
use crate::search::tables::TranspositionTable;
use crate::search::tree::table_key;
use crate::search::{Line, Request, Searcher};

/// A few milliseconds, which even a low clock can spare.
const FEWEST_NODES: u64 = 20_000;
const MOST_NODES: u64 = 400_000;
/// A line should not pass over a mate this plain.
const PLAIN_MATE: u16 = 2;

/// Completes the lines of one search.
pub struct MateLines {
    root: Position,
    earlier_keys: Vec<u64>,
    table: Arc<TranspositionTable>,
    /// Made when it is first needed.
    prover: Option<Prover>,
    /// The latest for each first move. Iterations mostly repeat a mate.
    completed: Vec<Vec<Move>>,
}

impl MateLines {
    pub fn new(request: &Request, searcher: &Searcher) -> Self {
        let (root, earlier_keys) = (request.position, request.earlier_keys.clone());
        Self { root, earlier_keys, table: searcher.table(), prover: None, completed: Vec::new() }
    }

    /// Returns whether `line` now reaches any mate that it announces. Its first move stays.
    /// The effort is a small share of the search's `nodes`.
    pub fn complete(&mut self, line: &mut Line, nodes: u64) -> bool {
        let (Some(_), Some(plies)) = (line.score.moves_to_mate(), line.score.plies_to_result())
        else {
            return true;
        };
        let (plies, first) = (plies as usize, line.moves[0]);
        let end = line.moves.iter().fold(self.root, |position, &mv| position.play(mv));
        if line.moves.len() != plies || !end.is_mate() {
            let known =
                self.completed.iter().find(|it| it[0] == first && it.len() == plies).cloned();
            let nodes = (nodes / 4).clamp(FEWEST_NODES, MOST_NODES);
            let Some(moves) = known.or_else(|| self.find(&line.moves, plies, nodes)) else {
                return false;
            };
            line.moves = moves;
        }
        self.completed.retain(|moves| moves[0] != first);
        self.completed.push(line.moves.clone());
        true
    }

    fn find(&mut self, start: &[Move], plies: usize, nodes: u64) -> Option<Vec<Move>> {
        let new_prover = || Prover::new(&self.earlier_keys, 1, Budget::default());
        let prover = self.prover.get_or_insert_with(new_prover);
        // If the mate is in truth faster than its score, a line of that length has to dawdle.
        [false, true].into_iter().find_map(|may_dawdle| {
            prover.budget.allow(nodes);
            let (moves, keys) =
                (vec![start[0]], [&self.earlier_keys[..], &[self.root.key()]].concat());
            let mut walk = Walk { table: &self.table, prover, start, may_dawdle, moves, keys };
            let is_found =
                walk.reaches_mate(&self.root.play(start[0]), plies.checked_sub(1)?).ok()?;
            is_found.then_some(walk.moves)
        })
    }
}

struct Walk<'a> {
    table: &'a TranspositionTable,
    prover: &'a mut Prover,
    /// The search's own line, which is followed while it can be.
    start: &'a [Move],
    may_dawdle: bool,
    moves: Vec<Move>,
    /// Those of the game and of the line.
    keys: Vec<u64>,
}

impl Walk<'_> {
    /// Whether a line of exactly `plies` leads from `position` to mate. If so, it is in `moves`.
    fn reaches_mate(&mut self, position: &Position, plies: usize) -> Proved<bool> {
        if plies == 0 {
            return Ok(position.is_mate());
        }
        let (is_winner, moves_after) = (plies % 2 == 1, (plies / 2) as u16);
        let visits = self.keys.iter().filter(|&&key| key == position.key()).count();
        if visits >= 2 || self.prover.is_drawn(position) {
            return Ok(false);
        }
        if is_winner
            && !self.may_dawdle
            && self.prover.fastest_mate(position, moves_after.min(PLAIN_MATE))?.is_some()
        {
            return Ok(false);
        }
        for (mv, is_trusted) in self.candidates(position, plies)? {
            let after = position.play(mv);
            if is_winner && !is_trusted && !self.prover.is_lost(&after, moves_after)? {
                continue;
            }
            self.moves.push(mv);
            self.keys.push(position.key());
            if self.reaches_mate(&after, plies - 1)? {
                return Ok(true);
            }
            self.moves.pop();
            self.keys.pop();
        }
        Ok(false)
    }

    /// The moves that best fit the distance come first, each with whether the search vouches for it.
    fn candidates(&mut self, position: &Position, plies: usize) -> Proved<Vec<(Move, bool)>> {
        let own = self.start.strip_prefix(&self.moves[..]).and_then(|rest| rest.first().copied());
        let entry =
            self.table.probe(table_key(position), 0).filter(|entry| entry.proof().is_some());
        let (stored, wanted) = (entry.and_then(|entry| entry.best_move), plies - 1);
        let mut ranked = Vec::new();
        for mv in position.legal_moves() {
            self.prover.budget.spend()?;
            let known = self.known_plies(&position.play(mv)).filter(|it| it % 2 == wanted % 2);
            let is_too_slow = plies % 2 == 1 && known.is_some_and(|known| known > wanted);
            let rank = match known {
                _ if Some(mv) == own => 0,
                Some(known) if known == wanted => 1,
                _ if Some(mv) == stored => 2,
                Some(known) if !is_too_slow => 3 + known.abs_diff(wanted),
                // The table is quickest to lose the short mates, which a long defence avoids.
                _ => usize::MAX,
            };
            ranked.push((rank, mv));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        Ok(ranked.into_iter().map(|(rank, mv)| (mv, rank < usize::MAX)).collect())
    }

    /// The plies to a mate, by either side, that a table knows of.
    fn known_plies(&self, position: &Position) -> Option<usize> {
        let plies = match solved_endings::stronger_side(position) {
            Some(winner) => solved_endings::plies_to_mate(position, winner),
            None => {
                let proof = self.table.probe(table_key(position), 0)?.proof()?;
                proof.moves_to_mate().and(proof.plies_to_result())
            }
        };
        plies.map(|plies| plies as usize)
    }
}
