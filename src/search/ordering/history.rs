//! The history heuristic: how well each move has done so far, in several contexts.
//!
//! It orders, reduces and prunes moves.

use bytemuck::Zeroable;

use crate::chess::{Bitboard, Color, Move, Piece, Position, Role, Square};
use crate::cpu;
use crate::search::node::Node;
use crate::search::parameters;
use crate::search::piece_to::{PieceTo, Predecessors};
use crate::search::tables::HistoryCell;

/// A quiet move by its side, its squares, and whether each of them is under attack.
#[derive(Clone, Copy, Debug)]
pub struct FromTo(u16);

impl FromTo {
    const COUNT: usize = 1 << 15;

    #[inline]
    pub fn of(node: &Node, mv: Move) -> Self {
        Self::new(node.position.side_to_move(), node.threats, mv)
    }

    #[inline(always)]
    fn new(side: Color, threats: Bitboard, mv: Move) -> Self {
        let (side, attacked) = (side as u16, |square| u16::from(threats.contains(square)));
        Self(side << 14 | attacked(mv.from()) << 13 | attacked(mv.to()) << 12 | mv.bits() & 0xfff)
    }
}

type Merit = HistoryCell<16_384>;

const PAWN_KEYS: usize = 512;

#[derive(Zeroable)]
pub struct History {
    /// Butterfly history: by the move alone.
    butterfly: [Merit; FromTo::COUNT],
    /// Continuation history: by an earlier move, then by this one.
    continuations: [[Merit; PieceTo::COUNT]; PieceTo::CONTEXTS],
    /// Pawn history, as in Stockfish: by where the pawns stand, then by the move.
    by_pawns: [[Merit; PieceTo::COUNT]; PAWN_KEYS],
    /// Capture history: by the move, then by its victim.
    captures: [[Merit; 6]; PieceTo::COUNT],
}

impl History {
    /// What a move did with no regard to context goes stale as the game moves on.
    #[inline(always)]
    pub fn age(&mut self) {
        let kept = parameters::history_kept();
        self.butterfly.iter_mut().for_each(|merit| merit.fade(kept));
    }

    /// Starts loading what follows the last move. The earlier moves' rows were read by the siblings.
    #[inline(always)]
    pub fn prefetch_quiets(&self, node: &Node) {
        let row = &self.continuations[node.predecessors[0].context()];
        for role in Role::ALL {
            let piece = Piece::new(node.position.side_to_move(), role);
            // A cache line holds four ranks.
            for square in [Square::new(0, 0), Square::new(0, 4)] {
                cpu::prefetch(&row[PieceTo::new(piece, square).index()]);
            }
        }
    }

    /// The history of each quiet move at `node`. The rows that they share are found once.
    #[inline(always)]
    pub fn quiets(&self, node: &Node) -> impl Fn(Piece, Move) -> i32 {
        let (side, threats) = (node.position.side_to_move(), node.threats);
        let [one, two, four] =
            node.predecessors.map(|earlier| &self.continuations[earlier.context()]);
        #[inline(always)]
        move |piece, mv| {
            let piece_to = PieceTo::new(piece, mv.to()).index();
            self.butterfly[usize::from(FromTo::new(side, threats, mv).0)].get()
                + one[piece_to].get()
                + two[piece_to].get()
                + four[piece_to].get() * parameters::history_fourth_ply_weight() / 128
        }
    }

    /// How each quiet move has done with the pawns of `position`. It only orders them.
    #[inline(always)]
    pub fn with_these_pawns(&self, position: &Position) -> impl Fn(Piece, Move) -> i32 {
        let row = &self.by_pawns[pawn_index(position)];
        #[inline(always)]
        move |piece, mv| {
            row[PieceTo::new(piece, mv.to()).index()].get() * parameters::history_pawn_weight()
                / 128
        }
    }

    #[inline]
    pub fn noisy(&self, position: &Position, mv: Move) -> i32 {
        self.captures[PieceTo::of(position, mv).index()][victim_index(position, mv)].get()
    }

    pub fn reward(&mut self, node: &Node, mv: Move, bonus: i32) {
        let piece_to = PieceTo::of(node.position, mv);
        if node.position.is_noisy(mv) {
            self.captures[piece_to.index()][victim_index(node.position, mv)].add(bonus);
        } else {
            self.reward_butterfly(FromTo::of(node, mv), bonus);
            self.by_pawns[pawn_index(node.position)][piece_to.index()].add(bonus);
            self.reward_continuation(node.predecessors, piece_to, bonus);
        }
    }

    pub fn reward_butterfly(&mut self, from_to: FromTo, bonus: i32) {
        self.butterfly[usize::from(from_to.0)].add(bonus);
    }

    pub fn reward_continuation(&mut self, earlier: Predecessors, piece_to: PieceTo, bonus: i32) {
        let bonus = bonus * parameters::history_continuation_share() / 128;
        for earlier in earlier.into_iter().filter(|&earlier| earlier != PieceTo::NONE) {
            self.continuations[earlier.context()][piece_to.index()].add(bonus);
        }
    }
}

#[inline(always)]
fn pawn_index(position: &Position) -> usize {
    position.pawn_key() as usize % PAWN_KEYS
}

/// No king is ever captured, so promotions without a victim take its place.
fn victim_index(position: &Position, mv: Move) -> usize {
    position.victim(mv).unwrap_or(Role::King).index()
}
