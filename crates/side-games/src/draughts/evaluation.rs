//! The evaluation, in hundredths of a man.

use std::sync::LazyLock;

use super::board::{BOARD, Bitboard, Direction, Side, column_of, row_of, rows, square_of};
use super::{Position, moves};
use crate::game::{MAX_EVALUATION, Score, bits};

const MAN: Score = 100;
const FIRST_KING: Score = 320;
/// A second king adds less: the first already stops the enemy's men and forces most draws.
const FURTHER_KING: Score = 170;
/// For each piece that could be jumped, and for each piece that could make a jump.
const EXPOSED_PIECE: Score = -8;
const AVAILABLE_CAPTURE: Score = 4;
/// For a man that no enemy stands in front of, by its distance from the far row.
const RUNAWAY: [Score; 5] = [0, 130, 100, 70, 40];
/// For each step that a man can make without being taken at once.
const SAFE_STEP: Score = 2;
/// For each man with a friend diagonally behind it.
const SUPPORTED_MAN: Score = 2;
/// For each column by which the men, summed, lean to one wing.
const LEAN: Score = -1;
const LEAN_ALLOWED: Score = 6;
/// For each row that a man has advanced, once the board is nearly empty.
const LATE_ADVANCE: Score = 4;
/// A lead grows until this many pieces are gone, so the side ahead exchanges, but not into a draw.
const USEFUL_EXCHANGES: Score = 24;
const START_PIECES: Score = 40;

/// Where a white man stands well: in the centre, or guarding the middle of the back row.
#[rustfmt::skip]
const PLACEMENT: [Score; 50] = [
       0,   0,   0,   0,   0,
    35,  40,  40,  40,  40,
      20,  20,  20,  20,  10,
     2,   6,   8,   8,   8,
       0,   4,   8,   8,  -2,
    -2,   7,   9,   5,   1,
       2,   7,   7,   5,  -1,
    -2,   4,   6,   5,   2,
       0,   3,   5,   3,  -2,
    -4,   6,  10,   7,   1,
];

/// What a white man on one square contributes.
#[derive(Clone, Copy, Default)]
struct Post {
    placement: Score,
    advance: Score,
    /// Half-columns to the right of the middle.
    lean: Score,
    /// The squares from which an enemy could still get in the man's way.
    cone: Bitboard,
}

static POSTS: LazyLock<[Post; 64]> = LazyLock::new(|| {
    let mut posts = [Post::default(); 64];
    for bit in bits(BOARD) {
        let (row, column) = (row_of(bit), column_of(bit));
        let in_cone = |&other: &usize| {
            row_of(other) < row && column_of(other).abs_diff(column) <= row - row_of(other)
        };
        posts[bit] = Post {
            placement: PLACEMENT[square_of(bit) - 1],
            advance: 9 - row as Score,
            lean: 2 * column as Score - 9,
            cone: bits(BOARD).filter(in_cone).map(|other| 1 << other).sum(),
        };
    }
    posts
});

pub(super) fn evaluate(position: &Position) -> Score {
    let (us, them) = (position.turn, position.turn.other());
    let traded = (START_PIECES - count(BOARD & !position.empty())).max(0);
    let material = material(position, us) - material(position, them);
    let activity = |side| men(position, side, traded) + mobility(position, side);
    let exchanges = material * traded.min(USEFUL_EXCHANGES) / (2 * START_PIECES);
    let score = material + exchanges + activity(us) - activity(them) + pressure(position, us)
        - pressure(position, them);
    let leader = if score > 0 { us } else { them };
    (score / drawishness(position, leader)).clamp(-MAX_EVALUATION, MAX_EVALUATION)
}

fn material(position: &Position, side: Side) -> Score {
    let kings = match position.kings(side) {
        0 => 0,
        kings => FIRST_KING + FURTHER_KING * (count(kings) - 1),
    };
    MAN * count(position.men(side)) + kings
}

/// Placement, balance between the wings and closeness to promotion.
fn men(position: &Position, side: Side, traded: Score) -> Score {
    let posts = &*POSTS;
    let men = side.view(position.men(side));
    let (mut placement, mut advance, mut lean) = (0, 0, 0);
    for post in bits(men).map(|bit| &posts[bit]) {
        placement += post.placement;
        advance += post.advance;
        lean += post.lean;
    }

    let mut runaway = 0;
    let far_men = men & const { rows(1, RUNAWAY.len() - 1) };
    if far_men != 0 && position.kings(side.other()) == 0 {
        let enemies = side.view(position.pieces(side.other()));
        let foremost = bits(far_men).find(|&bit| posts[bit].cone & enemies == 0);
        runaway = foremost.map_or(0, |bit| RUNAWAY[row_of(bit)]);
    }
    placement
        + runaway
        + LATE_ADVANCE * advance * traded / START_PIECES
        + LEAN * (lean.abs() / 2 - LEAN_ALLOWED).max(0)
}

/// Men that have safe moves and back each other up.
fn mobility(position: &Position, side: Side) -> Score {
    let (men, enemies, empty) = (position.men(side), position.men(side.other()), position.empty());
    let [left, right] = side.forward();
    let safe_steps = |along: Direction, across: Direction| {
        let taken_head_on = along.reversed().step(enemies);
        let taken_sideways = across.reversed().step(enemies) & across.step(empty)
            | across.step(enemies) & across.reversed().step(empty);
        count(along.step(men) & empty & !taken_head_on & !taken_sideways)
    };
    SAFE_STEP * (safe_steps(left, right) + safe_steps(right, left))
        + SUPPORTED_MAN * count(men & (left.step(men) | right.step(men)))
}

/// The captures that a side has available, and the enemy pieces that they would take.
fn pressure(position: &Position, side: Side) -> Score {
    let threats = moves::threats(position, side);
    if threats.attackers == 0 {
        return 0;
    }
    AVAILABLE_CAPTURE * count(threats.attackers) - EXPOSED_PIECE * count(threats.victims)
}

/// What to divide a lead by. It takes four pieces to hunt down a king, and is never easy.
fn drawishness(position: &Position, leader: Side) -> Score {
    let faces_king = position.kings(leader.other()) != 0;
    match (count(position.pieces(leader)), faces_king) {
        (..=3, true) => 16,
        (4, true) => 4,
        (_, true) | (..=3, false) => 2,
        (_, false) => 1,
    }
}

fn count(squares: Bitboard) -> Score {
    squares.count_ones() as Score
}
