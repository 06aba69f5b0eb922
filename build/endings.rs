//! Solves endings of four men without pawns, backwards from the mates.
//!
//! Each placement of three men has a set of the losing king's squares, so one operation settles
//! 64 positions. `src/knowledge/solved_endings.rs` reads the result.

use crate::squares::{self, Moves, Squares, around, each};

/// The men beside the two kings.
#[derive(Clone, Copy)]
pub struct Ending {
    /// The winner's piece.
    pub first: Moves,
    pub second: Moves,
    pub loser_has_second: bool,
}

/// The winner's king, and the two pieces. Once the second is taken, it has the square of the first.
#[derive(Clone, Copy)]
struct Men {
    king: usize,
    first: usize,
    second: usize,
}

/// The board is mirrored so that the winner's king is within a1-d4.
const PLACEMENTS: usize = 16 * 64 * 64;

impl Men {
    fn at(index: usize) -> Self {
        let corner = index / 4096;
        Self { king: corner / 4 * 8 + corner % 4, first: index / 64 % 64, second: index % 64 }
    }

    /// What to XOR the squares with, and the index of the placement that comes of it.
    fn mirrored(self) -> (usize, usize) {
        let flip = if self.king % 8 < 4 { 0 } else { 7 } | if self.king < 32 { 0 } else { 56 };
        let corner = (self.king ^ flip) / 8 * 4 + (self.king ^ flip) % 8;
        (flip, (corner * 64 + (self.first ^ flip)) * 64 + (self.second ^ flip))
    }

    fn occupied(self) -> Squares {
        1 << self.king | 1 << self.first | 1 << self.second
    }

    fn has_second(self) -> bool {
        self.second != self.first
    }
}

/// A move of one of the three men.
struct Step {
    flip: usize,
    leads_to: usize,
    /// Where the losing king is not in its way.
    open: Squares,
}

impl Step {
    fn new(after: Men, from: usize, to: usize) -> Self {
        let (flip, leads_to) = after.mirrored();
        Self { flip, leads_to, open: !(squares::between(from, to) | 1 << to) }
    }
}

#[derive(Default)]
struct Placement {
    /// By the winner.
    attacked: Squares,
    /// Where the losing king can be at all, with the winner to move and with the loser to move.
    legal: [Squares; 2],
    /// Where it can step to.
    refuges: Squares,
    /// Where it can be while its piece takes the winner's.
    captures: Squares,
    winners_steps: Vec<Step>,
    losers_steps: Vec<Step>,
}

impl Placement {
    fn new(ending: Ending, men: Men) -> Self {
        if men.king == men.first || men.king == men.second {
            return Self::default();
        }
        let occupied = men.occupied();
        let (king, first) = (around(1 << men.king), (ending.first)(men.first, occupied));
        let second = if men.has_second() { (ending.second)(men.second, occupied) } else { 0 };
        let (helps, defends) = if ending.loser_has_second { (0, second) } else { (second, 0) };
        let prey = if defends == 0 { 0 } else { 1 << men.second };
        let landings = !occupied | prey;

        let remaining = |to: usize, first: usize| {
            if men.has_second() && to != men.second { men.second } else { first }
        };
        let king_steps = each(king & landings).map(|to| {
            Step::new(Men { king: to, second: remaining(to, men.first), ..men }, men.king, to)
        });
        let first_steps = each(first & landings).map(|to| {
            Step::new(Men { first: to, second: remaining(to, to), ..men }, men.first, to)
        });
        let second_steps = |reach: Squares| {
            each(reach & !occupied).map(|to| Step::new(Men { second: to, ..men }, men.second, to))
        };
        // The losing king may stand in its own piece's way.
        let in_line_with = |target: usize| {
            if defends >> target & 1 == 1 { !squares::between(men.second, target) } else { 0 }
        };
        let (attacked, free) = (king | first | helps, !(king | occupied));
        Self {
            attacked,
            legal: [free & !attacked, free & !in_line_with(men.king)],
            refuges: !(attacked | prey),
            captures: in_line_with(men.first),
            winners_steps: king_steps.chain(first_steps).chain(second_steps(helps)).collect(),
            losers_steps: second_steps(defends).collect(),
        }
    }

    /// Where the loser, being to move, is mated or has only moves into `won`.
    fn lost(&self, index: usize, placements: &[Self], won: &[Squares]) -> Squares {
        let mut has_move = around(self.refuges);
        let mut escapes = around(self.refuges & !won[index]) | self.captures;
        for step in &self.losers_steps {
            let is_legal = step.open & !placements[step.leads_to].attacked;
            has_move |= is_legal;
            escapes |= is_legal & !won[step.leads_to];
        }
        self.legal[1] & (has_move | self.attacked) & !escapes
    }

    /// Where the winner, being to move, has a move into `lost`.
    fn won(&self, lost: &[Squares]) -> Squares {
        let mut won = 0;
        for step in &self.winners_steps {
            won |= step.open & squares::flipped(lost[step.leads_to], step.flip);
        }
        self.legal[0] & won
    }
}

/// With the winner to move: the moves to mate, or 0 if there is none. It is indexed by the winner's
/// king, the two pieces and the losing king, and has only the ten kings of the triangle a1-d1-d4.
pub fn moves_to_mate(ending: Ending) -> Vec<u8> {
    let placements: Vec<_> =
        (0..PLACEMENTS).map(|index| Placement::new(ending, Men::at(index))).collect();
    let (mut table, mut won) = (vec![0; PLACEMENTS * 64], vec![0; PLACEMENTS]);

    for moves in 1.. {
        let lost: Vec<_> =
            (0..PLACEMENTS).map(|index| placements[index].lost(index, &placements, &won)).collect();
        let mut is_complete = true;
        for (index, placement) in placements.iter().enumerate() {
            if won[index] == placement.legal[0] {
                continue;
            }
            for losing_king in each(placement.won(&lost) & !won[index]) {
                won[index] |= 1 << losing_king;
                table[index * 64 + losing_king] = moves;
                is_complete = false;
            }
        }
        if is_complete {
            break;
        }
    }
    let by_king: Vec<_> = table.chunks(64 * 64 * 64).collect();
    let triangle = (0..4).flat_map(|file| (0..=file).map(move |rank| 4 * rank + file));
    triangle.map(|corner| by_king[corner]).collect::<Vec<_>>().concat()
}
