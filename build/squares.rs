//! Sets of squares and the moves of the pieces, since a build script cannot call its own crate.

pub type Squares = u64;
/// What a piece attacks, from its square and the occupied ones.
pub type Moves = fn(usize, Squares) -> Squares;

const FILE_A: Squares = 0x0101_0101_0101_0101;
const FILE_H: Squares = FILE_A << 7;

pub fn each(mut squares: Squares) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (squares != 0).then_some(squares.trailing_zeros() as usize);
        squares &= squares.wrapping_sub(1);
        lowest
    })
}

/// Every square XOR `flip`, which mirrors the files (7), the ranks (56), both or neither.
pub fn flipped(squares: Squares, flip: usize) -> Squares {
    match flip {
        0 => squares,
        7 => squares.reverse_bits().swap_bytes(),
        56 => squares.swap_bytes(),
        _ => squares.reverse_bits(),
    }
}

/// Empty unless the two are on one line.
pub fn between(one: usize, other: usize) -> Squares {
    let (files, ranks) = ((one % 8).abs_diff(other % 8), (one / 8).abs_diff(other / 8));
    let steps = if files == 0 || ranks == 0 || files == ranks { files.max(ranks) } else { 0 };
    (1..steps).map(|step| 1 << (one.min(other) + one.abs_diff(other) / steps * step)).sum()
}

pub fn around(squares: Squares) -> Squares {
    let beside = east(squares) | west(squares);
    beside | (beside | squares) << 8 | (beside | squares) >> 8
}

pub fn knight(square: usize, _occupied: Squares) -> Squares {
    let (east_once, west_once) = (east(1 << square), west(1 << square));
    let (near, far) = (east_once | west_once, east(east_once) | west(west_once));
    near << 16 | near >> 16 | far << 8 | far >> 8
}

pub fn bishop(square: usize, occupied: Squares) -> Squares {
    let steps = [|s| east(s) << 8, |s| west(s) << 8, |s| east(s) >> 8, |s| west(s) >> 8];
    slide(square, occupied, steps)
}

pub fn rook(square: usize, occupied: Squares) -> Squares {
    slide(square, occupied, [east, west, |s| s << 8, |s| s >> 8])
}

pub fn queen(square: usize, occupied: Squares) -> Squares {
    bishop(square, occupied) | rook(square, occupied)
}

fn slide(square: usize, occupied: Squares, steps: [fn(Squares) -> Squares; 4]) -> Squares {
    let mut attacks = 0;
    for step in steps {
        let mut reached = step(1 << square);
        while reached != 0 {
            attacks |= reached;
            reached = step(reached & !occupied);
        }
    }
    attacks
}

fn east(squares: Squares) -> Squares {
    (squares & !FILE_H) << 1
}

fn west(squares: Squares) -> Squares {
    (squares & !FILE_A) >> 1
}
