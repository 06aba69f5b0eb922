//! The textbook draws, in which a lead in material wins nothing.
//!
//! A search cannot find these out, since the draw lies fifty moves away. They only shrink the
//! evaluation, so it still finds the exceptions that end in a mate or a capture.

use std::cmp::Ordering;

use crate::chess::{Bitboard, Color, Position, Role, Square};
use crate::knowledge::solved_endings;

/// No fortress here has more pieces, apart from kings and pawns.
const MOST_PIECES: u32 = 4;
const CORNERS: [Square; 4] =
    [Square::new(0, 0), Square::new(7, 0), Square::new(0, 7), Square::new(7, 7)];

/// What is left of `value`, which is for the side to move.
#[inline(always)]
pub fn scale(value: i32, position: &Position) -> i32 {
    scale_along_with(value, value, position)
}

/// What is left of `addition` to `value`. A fortress shrinks both alike.
#[inline(always)]
pub fn scale_along_with(addition: i32, value: i32, position: &Position) -> i32 {
    let pieces = position.occupied() ^ position.by_role(Role::Pawn) ^ position.by_role(Role::King);
    if pieces.count() > MOST_PIECES {
        return addition;
    }
    let leader = match value.cmp(&0) {
        Ordering::Greater => position.side_to_move(),
        Ordering::Less => !position.side_to_move(),
        // A dead draw has left nothing to tell the leader by.
        Ordering::Equal => return 0,
    };
    addition * Ending { position, leader }.percent_left() / 100
}

struct Ending<'a> {
    position: &'a Position,
    leader: Color,
}

impl Ending<'_> {
    fn percent_left(&self) -> i32 {
        let pawns = self.ours(Role::Pawn);
        match pawns.first() {
            None => self.percent_without_pawns(),
            // No fortress here holds pawns on two files, which settles most endings uncounted.
            Some(pawn) if (pawns & !Bitboard::file(pawn.file())).any() => 100,
            Some(pawn) => self.percent_with_pawns_on_one_file(pawn),
        }
    }

    fn percent_with_pawns_on_one_file(&self, pawn: Square) -> i32 {
        // The counts are of knights, bishops, rooks and queens.
        match (self.pieces(self.leader), self.pieces(!self.leader)) {
            ([0, _, 0, 0], _) if self.has_the_wrong_rook_pawns(pawn) => 0,
            _ if self.ours(Role::Pawn).has_several() => 100,
            ([1, 0, 0, 0], _) if self.rank(pawn) == 6 && self.holds_the_corner(pawn) => 0,
            ([0, 1, 0, 0], _) if self.is_blocked_beside_the_corner(pawn) => 10,
            ([0, 0, 1, 0], [0, 1, 0, 0]) if self.bishop_holds_the_rook_pawn(pawn) => 12,
            ([0, 0, 1, 0], [0, 0, 1, 0]) if self.is_vancura(pawn) => 20,
            ([0, 0, 1, 0], [0, 0, 1, 0]) if self.is_philidor(pawn) => 50,
            _ => 100,
        }
    }

    fn percent_without_pawns(&self) -> i32 {
        let (ours, theirs) = (self.pieces(self.leader), self.pieces(!self.leader));
        let points = |[knights, bishops, rooks, queens]: [u32; 4]| {
            3 * (knights + bishops) + 5 * rooks + 9 * queens
        };
        match (ours, theirs) {
            // Two knights mate only if a pawn's move spares them the stalemate.
            ([2, 0, 0, 0], _) if self.theirs(Role::Pawn).is_empty() => 0,
            ([0, 0, 0, 1], [0, 0, 1, 0]) if self.tables_have_no_mate() => 0,
            ([0, 0, 0, 1], [0, 0, 1, 0]) if self.rook_and_pawn_fence_the_king_out() => 25,
            ([0, 0, 0, 1], [1, 1, 0, 0]) if self.is_karstedt() => 8,
            ([0, 0, 0, 1], [2, 0, 0, 0]) => 25,
            ([0, 0, 1, 0], [0, 1, 0, 0]) if self.is_in_the_safe_corner() => 15,
            ([0, 0, 1, 0], [0, 1, 0, 0]) => 25,
            // A queen beats the other pairs of minor pieces, and two bishops beat a knight.
            ([0, 0, 0, 1], [_, _, 0, 0]) | ([0, 2, 0, 0], [1, 0, 0, 0]) => 100,
            _ if points(ours) <= points(theirs) + 3 => 35,
            _ => 100,
        }
    }

    /// On an edge, with no bishop to drive the king from their corner, and nothing to capture.
    fn has_the_wrong_rook_pawns(&self, pawn: Square) -> bool {
        let corner = self.promotion_square(pawn);
        self.holds_the_corner(pawn)
            && cannot_reach(self.ours(Role::Bishop), corner)
            && self.theirs(Role::Pawn).into_iter().all(|it| it.file().abs_diff(pawn.file()) != 1)
    }

    /// The defender's pawn, at home, leaves its king a shelter that ends in stalemate.
    fn is_blocked_beside_the_corner(&self, pawn: Square) -> bool {
        let blocks = |other: Square| other.file() == pawn.file() && self.rank(other) == 6;
        files_from_the_edge(pawn) <= 1
            && self.rank(pawn) == 5
            && self.theirs(Role::Pawn).into_iter().any(blocks)
            && self.defender().distance(self.promotion_square(pawn)) <= 1
    }

    /// A pawn past the fourth rank takes the square that its king would need.
    fn bishop_holds_the_rook_pawn(&self, pawn: Square) -> bool {
        let corner = self.promotion_square(pawn);
        files_from_the_edge(pawn) == 0
            && self.defender().distance(corner) <= 2
            && self.rank(pawn) >= 4
            && cannot_reach(self.theirs(Role::Bishop), corner)
    }

    /// Where its bishop cannot go, the king is stalemated instead of mated.
    fn is_in_the_safe_corner(&self) -> bool {
        CORNERS.into_iter().any(|corner| {
            self.defender().distance(corner) <= 1 && cannot_reach(self.theirs(Role::Bishop), corner)
        })
    }

    /// Against a rook pawn, the defender's king waits on the far wing, safe from the skewer. Its
    /// rook attacks the pawn from the side, or from behind once the pawn is on the seventh rank.
    fn is_vancura(&self, pawn: Square) -> bool {
        let is_in_front =
            |rook: Square| rook.file() == pawn.file() && self.rank(rook) > self.rank(pawn);
        let is_flanked = self
            .theirs(Role::Rook)
            .into_iter()
            .all(|rook| self.rank(rook) == 5 && rook.file() != pawn.file());
        let is_stuck = self.ours(Role::Rook).into_iter().all(is_in_front);
        // Checks from the side keep the king from sheltering in front of its pawn.
        let is_sheltered =
            self.position.king(self.leader).distance(self.promotion_square(pawn)) <= 1;
        // While the pawn is short of the seventh rank, the king may step out of a check along it.
        let holds = is_stuck && !is_sheltered && self.rank(self.defender()) == 6
            || is_flanked && self.rank(pawn) < 6 && self.rank(self.defender()) >= 5;
        files_from_the_edge(pawn) == 0 && holds && self.defender().file().abs_diff(pawn.file()) >= 6
    }

    /// The defender's king stands in the way of a pawn that has not reached the sixth rank.
    fn is_philidor(&self, pawn: Square) -> bool {
        let king = self.defender();
        king.file() == pawn.file() && self.rank(king) > self.rank(pawn) && self.rank(pawn) < 5
    }

    /// The rook shuttles on its third rank, between the squares that a pawn at home protects.
    fn rook_and_pawn_fence_the_king_out(&self) -> bool {
        let is_anchor = |pawn: Square| {
            self.rank(pawn) == 6
                && files_from_the_edge(pawn) > 0
                && self.defender().distance(pawn) == 1
        };
        self.theirs(Role::Rook).into_iter().all(|rook| self.rank(rook) == 5)
            && self.theirs(Role::Pawn).into_iter().any(is_anchor)
            && self.rank(self.defender()) > 5
            && self.rank(self.position.king(self.leader)) < 5
    }

    /// The king is in a corner, with the bishop beside it and the knight in the centre, on one diagonal.
    fn is_karstedt(&self) -> bool {
        let (Some(bishop), Some(knight)) =
            (self.theirs(Role::Bishop).first(), self.theirs(Role::Knight).first())
        else {
            return false;
        };
        let apart = |one: Square, other: Square| {
            (one.file().abs_diff(other.file()), one.rank().abs_diff(other.rank()))
        };
        CORNERS.into_iter().any(|corner| {
            self.defender().distance(corner) <= 1
                && bishop.distance(corner) <= 1
                && is_dark(bishop) == is_dark(corner)
                && apart(knight, corner) == (3, 3)
        })
    }

    fn tables_have_no_mate(&self) -> bool {
        solved_endings::stronger_side(self.position).is_some()
            && solved_endings::plies_to_mate(self.position, self.leader).is_none()
    }

    /// Whether `pawn` is a rook pawn, and the defender's king is at its last square.
    fn holds_the_corner(&self, pawn: Square) -> bool {
        files_from_the_edge(pawn) == 0 && self.defender().distance(self.promotion_square(pawn)) <= 1
    }

    fn promotion_square(&self, pawn: Square) -> Square {
        Square::new(pawn.file(), self.leader.rank(7))
    }

    /// As the leader counts them, from 0.
    fn rank(&self, square: Square) -> u8 {
        self.leader.rank(square.rank())
    }

    fn defender(&self) -> Square {
        self.position.king(!self.leader)
    }

    fn ours(&self, role: Role) -> Bitboard {
        self.position.pieces(self.leader, role)
    }

    fn theirs(&self, role: Role) -> Bitboard {
        self.position.pieces(!self.leader, role)
    }

    fn pieces(&self, color: Color) -> [u32; 4] {
        [Role::Knight, Role::Bishop, Role::Rook, Role::Queen]
            .map(|role| self.position.pieces(color, role).count())
    }
}

fn cannot_reach(bishops: Bitboard, square: Square) -> bool {
    bishops.into_iter().all(|bishop| is_dark(bishop) != is_dark(square))
}

fn is_dark(square: Square) -> bool {
    Bitboard::DARK_SQUARES.contains(square)
}

fn files_from_the_edge(square: Square) -> u8 {
    square.file().min(7 - square.file())
}
