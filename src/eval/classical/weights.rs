//! Every weight of the classical evaluation, as `T(middlegame, ending)` in centipawns.
//!
//! They are a language model's estimates from chess principles, not fitted to games. Tables by role
//! run from pawn to king, and tables by rank start from the side's own back rank.

use super::tapered::{Tapered, Tapered as T};

const NONE: Tapered = T(0, 0);

pub const TEMPO: Tapered = T(18, 10);

// Material

pub const MATERIAL: [Tapered; 6] =
    [T(80, 110), T(335, 330), T(345, 345), T(460, 590), T(1000, 1090), NONE];
pub const BISHOP_PAIR: Tapered = T(28, 55);

// Placement

/// By role, then by distance from the nearer edge file.
#[rustfmt::skip]
pub const FILE: [[Tapered; 4]; 6] = [
    [T( -8,   2), T( -2,   2), T(  0,   0), T(  6,  -3)],
    [T(-20, -18), T( -6,  -6), T(  2,   4), T(  8,  10)],
    [T( -6,  -7), T(  4,  -2), T(  1,   2), T(  1,   5)],
    [T( -6,   0), T( -4,   0), T(  2,   0), T(  7,  -1)],
    [T( -2, -12), T( -1,  -4), T(  0,   4), T(  1,   9)],
    [T( 18, -28), T( 32,  -4), T( -4,   8), T(-18,  12)],
];

/// By role, then by rank.
#[rustfmt::skip]
pub const RANK: [[Tapered; 8]; 6] = [
    [NONE,        T( -3,   0), T( -3,  -4), T(  1,  -3), T(  5,   3), T( 12,  14), T( 25,  25), NONE       ],
    [T(-16, -18), T( -7,  -8), T(  2,   0), T( 10,  12), T( 16,  14), T( 20,   6), T(  6,  -6), T(-45, -18)],
    [T( -9,  -8), T(  4,  -4), T(  7,   2), T(  6,   4), T(  5,   6), T(  8,   4), T( -8,   0), T(-20,  -2)],
    [T(  0,  -4), T( -9,  -5), T( -7,  -3), T( -6,   2), T(  2,   6), T( 10,   7), T( 16,  16), T( 12,  10)],
    [T(  3, -22), T(  5, -16), T(  1,  -2), T( -2,  10), T( -4,  16), T(  0,  16), T( -8,  18), T(  0,  10)],
    [T( 10, -34), T( -6,  -8), T(-32,   2), T(-50,  12), T(-60,  24), T(-60,  32), T(-60,  22), T(-60, -10)],
];

/// A pawn on d4, e4, d5 or e5.
pub const CENTRE_PAWN: Tapered = T(10, 0);
/// A knight, then a bishop, that a pawn guards and no enemy pawn can drive off.
pub const OUTPOST: [Tapered; 2] = [T(24, 14), T(16, 6)];
/// For each of a bishop's own pawns on its colour.
pub const PAWN_ON_BISHOP_COLOR: Tapered = T(-2, -6);
pub const ROOK_ON_OPEN_FILE: Tapered = T(30, 8);
pub const ROOK_ON_HALF_OPEN_FILE: Tapered = T(13, 8);

// Mobility

/// By role: the value of one more square to a piece that has few.
pub const MOBILITY: [Tapered; 6] = [NONE, T(7, 8), T(6, 8), T(4, 6), T(2, 5), NONE];
/// By role: the number of squares that scores nothing. Those beyond it count half.
pub const USUAL_MOBILITY: [i32; 6] = [0, 4, 6, 6, 11, 0];

// Square control

/// For each of the four centre squares attacked.
pub const CENTRE_CONTROL: Tapered = T(3, 1);
/// For each square of the enemy's half that we attack and they do not.
pub const TERRITORY: Tapered = T(2, 1);
/// For each safe square behind our pawns on the four middle files.
pub const SPACE: Tapered = T(3, 0);

// Protected and hanging pieces

pub const PROTECTED_PIECE: Tapered = T(4, 3);
/// A knight or bishop with a pawn directly in front of it.
pub const SHELTERED_MINOR: Tapered = T(6, 2);
pub const HANGING_PIECE: Tapered = T(-28, -20);
pub const HANGING_PAWN: Tapered = T(-7, -20);
pub const PIECE_ATTACKED_BY_PAWN: Tapered = T(-50, -36);
pub const MAJOR_ATTACKED_BY_MINOR: Tapered = T(-38, -24);
pub const QUEEN_ATTACKED_BY_ROOK: Tapered = T(-42, -16);
pub const MINOR_ATTACKED_BY_MINOR: Tapered = T(-14, -18);

// King safety

/// For the king's file and its neighbours, by the rank of our nearest pawn; 0 stands for no pawn.
pub const SHELTER: [Tapered; 8] =
    [T(-24, 0), T(8, 0), T(1, 0), T(-12, 0), T(-16, 0), T(-16, 0), T(-16, 0), NONE];
/// Likewise for their nearest pawn.
pub const STORM: [Tapered; 8] =
    [T(-7, 0), T(0, 0), T(-22, -4), T(-10, 0), T(-3, 0), NONE, NONE, NONE];

/// Danger points, by role, for a piece that attacks a square next to the king.
pub const DANGER_FROM_ATTACKER: [i32; 6] = [0, 7, 6, 7, 8, 0];
/// For each attack on such a square.
pub const DANGER_FROM_ATTACK: i32 = 3;
/// For each such square that is attacked and has only the king to defend it.
pub const DANGER_FROM_WEAK_SQUARE: i32 = 6;
/// By role, for having a check on a square that we do not defend.
pub const DANGER_FROM_SAFE_CHECK: [i32; 6] = [0, 20, 11, 22, 15, 0];
/// Taken off when the attacker has no queen.
pub const DANGER_RELIEF_WITHOUT_QUEEN: i32 = 26;
pub const GREATEST_DANGER: i32 = 110;

/// Attackers help each other, so the cost grows with the square of the danger.
#[inline(always)]
pub fn king_danger(points: i32) -> Tapered {
    T(-points * points / 20, -points / 2)
}

// Pawn structure

pub const DOUBLED_PAWN: Tapered = T(-9, -20);
pub const ISOLATED_PAWN: Tapered = T(-7, -10);
/// By rank, for a pawn that another guards or stands beside.
pub const CONNECTED_PAWN: [Tapered; 8] =
    [NONE, T(3, 1), T(9, 7), T(10, 7), T(15, 15), T(32, 36), T(60, 60), NONE];

// Passed pawns

/// By rank.
pub const PASSED_PAWN: [Tapered; 8] =
    [NONE, T(0, 6), T(0, 10), T(2, 24), T(16, 42), T(40, 78), T(75, 125), NONE];
/// By rank: how much the three weights below count.
pub const PASSER_URGENCY: [i32; 8] = [0, 0, 0, 1, 2, 4, 6, 0];
/// When the square ahead is empty and not attacked.
pub const PASSER_MAY_ADVANCE: Tapered = T(3, 10);
/// For each step from our king, then theirs, to the square ahead.
pub const PASSER_KING_DISTANCE: [Tapered; 2] = [T(0, -3), T(0, 6)];
/// Further steps make no difference.
pub const FAR_FROM_PASSER: u8 = 5;
/// Once, when the enemy has only a king and pawns and cannot catch a passer.
pub const UNSTOPPABLE_PASSER: Tapered = T(0, 350);

// Drawishness, in percent of the lead

/// No pawns and no more than a minor piece ahead.
pub const DRAWISH_WITHOUT_PAWNS: i32 = 85;
/// Bishops on opposite colours and no other pieces.
pub const DRAWISH_OPPOSITE_BISHOPS: i32 = 50;
/// By the leader's number of pawns, in an ending.
pub const DRAWISH_FEW_PAWNS: [i32; 3] = [0, 22, 10];
/// An ending has at most this phase.
pub const ENDING_PHASE: i32 = 8;
