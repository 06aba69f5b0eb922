//! The mate prover: a search that knows only mate and no mate, and prunes nothing on a guess.
//!
//! Two functions call each other. The attacker needs one move that mates, and the defender one that
//! escapes. Distances are in the attacker's moves.
//!
//! The fastest mate never returns to a position, so repetitions inside the proof need no thought,
//! and its results hold by whatever path a position is reached.

use super::budget::{Budget, Spent};
use super::ordering::{attacks_in_order, defences_in_order};
use super::table::Table;
use crate::chess::{FIFTY_MOVES, Move, Position};
use crate::cpu::Cpu;
use crate::knowledge::solved_endings;
use crate::search::MAX_PLY;

/// A score cannot say more.
pub const MOST_MOVES: u16 = MAX_PLY as u16 - 1;

pub type Proved<T> = Result<T, Spent>;

pub struct Prover {
    pub budget: Budget,
    cpu: Cpu,
    table: Table,
    /// The positions that have stood twice in the game, so that once more is a draw.
    repeated_keys: Vec<u64>,
    /// The latest two escapes at each distance. Most attacks fail to the same few.
    killers: [[Option<Move>; 2]; MOST_MOVES as usize + 1],
}

impl Prover {
    /// `earlier_keys` are those of the game so far.
    pub fn new(earlier_keys: &[u64], megabytes: usize, budget: Budget) -> Self {
        let mut keys = earlier_keys.to_vec();
        keys.sort_unstable();
        let repeats = keys.windows(2).filter(|pair| pair[0] == pair[1]);
        Self {
            budget,
            cpu: Cpu::best(),
            table: Table::new(megabytes),
            repeated_keys: repeats.map(|pair| pair[0]).collect(),
            killers: [[None; 2]; _],
        }
    }

    /// In how many moves the side to move mates, if that is `most` or fewer.
    #[inline(always)]
    pub fn fastest_mate(&mut self, position: &Position, most: u16) -> Proved<Option<u16>> {
        match most {
            _ if self.is_drawn(position) => Ok(None),
            0 => Ok(None),
            1 => Ok(position.has_mate_in_one().then_some(1)),
            _ => self.deepen(position, most),
        }
    }

    /// Whether the side to move is mated now, or within `moves` more of its opponent's.
    #[inline(never)]
    pub fn is_lost(&mut self, position: &Position, moves: u16) -> Proved<bool> {
        self.cpu.run(
            #[inline(always)]
            || match moves {
                _ if moves == 0 || self.is_drawn(position) => Ok(position.is_mate()),
                1 => self.is_lost_in_one(position),
                _ => self.is_lost_in_several(position, moves),
            },
        )
    }

    /// The line after a `key` that mates in `moves`: the fastest mate against the longest defence.
    pub fn line(&mut self, root: &Position, key: Move, moves: u16) -> Proved<Vec<Move>> {
        let (mut line, mut position, mut moves) = (vec![key], root.play(key), moves - 1);
        while position.has_moves() {
            let mut defences = Vec::new();
            for mv in position.legal_moves() {
                defences.push((self.fastest_mate(&position.play(mv), moves)?, mv));
            }
            let longest = defences.into_iter().max_by_key(|&(mate, _)| mate);
            let Some((Some(longest), defence)) = longest else { break };
            position = position.play(defence);
            let Some(attack) = self.mating_move(&position, longest)? else { break };
            line.extend([defence, attack]);
            (position, moves) = (position.play(attack), longest - 1);
        }
        Ok(line)
    }

    /// Each distance in turn, so that a poor defence is never met by a slow mate.
    #[inline(never)]
    fn deepen(&mut self, position: &Position, most: u16) -> Proved<Option<u16>> {
        if let Some(known) = self.look_up(position) {
            return Ok(known.filter(|&moves| moves <= most));
        }
        let mut entry = self.table.probe(table_key(position, 2 * most - 1));
        while entry.mate == 0 && entry.ruled_out < most {
            let moves = entry.ruled_out + 1;
            let mates = match moves {
                1 => position.has_mate_in_one(),
                _ => self.mating_move(position, moves)?.is_some(),
            };
            *(if mates { &mut entry.mate } else { &mut entry.ruled_out }) = moves;
            self.table.store(entry);
        }
        Ok(Some(entry.mate).filter(|mate| (1..=most).contains(mate)))
    }

    #[inline(never)]
    fn mating_move(&mut self, position: &Position, moves: u16) -> Proved<Option<Move>> {
        self.cpu.run(
            #[inline(always)]
            || {
                let mut attacks = position.legal_moves();
                // Nearer the end, to order a move costs as much as to refute it.
                if moves > 2 {
                    attacks = attacks_in_order(position, &attacks);
                }
                for &mv in &attacks {
                    self.budget.spend()?;
                    if self.is_lost(&position.play(mv), moves - 1)? {
                        return Ok(Some(mv));
                    }
                }
                Ok(None)
            },
        )
    }

    /// A killer nearly always escapes, and then no list of moves is needed.
    #[inline(always)]
    fn is_lost_in_one(&mut self, position: &Position) -> Proved<bool> {
        let killers = self.killers[1];
        for mv in killers.into_iter().flatten() {
            if position.is_legal(mv) && self.escapes(position, mv, 1)? {
                return Ok(false);
            }
        }
        let defences = position.legal_moves();
        // The king's own moves come last in the list, and are the likeliest.
        for &mv in defences.iter().rev().filter(|&&mv| !killers.contains(&Some(mv))) {
            if self.escapes(position, mv, 1)? {
                return Ok(false);
            }
        }
        Ok(!defences.is_empty() || position.is_check())
    }

    #[inline(always)]
    fn is_lost_in_several(&mut self, position: &Position, moves: u16) -> Proved<bool> {
        let mut entry = self.table.probe(table_key(position, 2 * moves));
        if moves <= entry.ruled_out || (1..=moves).contains(&entry.mate) {
            return Ok(moves > entry.ruled_out);
        }
        let defences = position.legal_moves();
        if defences.is_empty() {
            return Ok(position.is_check());
        }
        let mut defences = defences_in_order(position, &defences, &self.killers[moves as usize]);
        if let Some(place) = defences.iter().position(|&mv| Some(mv) == entry.escape()) {
            defences[..=place].rotate_right(1);
        }
        for &mv in &defences {
            if self.escapes(position, mv, moves)? {
                self.table.store(entry.with_escape(mv, moves));
                return Ok(false);
            }
        }
        entry.mate = moves;
        self.table.store(entry);
        Ok(true)
    }

    #[inline(always)]
    fn escapes(&mut self, position: &Position, mv: Move, moves: u16) -> Proved<bool> {
        self.budget.spend()?;
        let escapes = self.fastest_mate(&position.play(mv), moves)?.is_none();
        let killers = &mut self.killers[moves as usize];
        if escapes && killers[0] != Some(mv) {
            *killers = [Some(mv), killers[0]];
        }
        Ok(escapes)
    }

    /// The answer at any distance, if the material gives one.
    #[inline(always)]
    fn look_up(&self, position: &Position) -> Option<Option<u16>> {
        let us = position.side_to_move();
        if !position.has_mating_material(us) {
            return Some(None);
        }
        solved_endings::stronger_side(position).filter(|&side| side == us)?;
        let Some(plies) = solved_endings::plies_to_mate(position, us) else { return Some(None) };
        // The tables know nothing of the game so far.
        let is_in_time = plies + i32::from(position.halfmove_clock()) <= FIFTY_MOVES.into();
        (is_in_time && self.repeated_keys.is_empty()).then_some(Some((plies as u16).div_ceil(2)))
    }

    /// Whether a draw can be claimed, unless the position is mate.
    #[inline(always)]
    pub fn is_drawn(&self, position: &Position) -> bool {
        position.halfmove_clock() >= FIFTY_MOVES || self.repeated_keys.contains(&position.key())
    }
}

/// Where the fifty-move rule can come into the next `plies`, a result holds only for its own counter.
#[inline(always)]
fn table_key(position: &Position, plies: u16) -> u64 {
    let counter = position.halfmove_clock();
    let salt = if counter + plies > FIFTY_MOVES { counter + 1 } else { 0 };
    position.salted_key(salt)
}
