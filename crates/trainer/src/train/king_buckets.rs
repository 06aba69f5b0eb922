//! Ways to divide the king's squares among sets of input weights.

/// Each lists files a to d, from the side's own back rank. Games keep the king near home, so that is
/// where the squares are told apart. The layouts follow akimbo's.
#[rustfmt::skip]
const LAYOUTS: [[u8; 32]; 5] = [
    [0; 32],
    [0, 0, 1, 1,  2, 2, 2, 2,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3,  3, 3, 3, 3],
    [0, 0, 1, 1,  2, 2, 3, 3,  4, 4, 4, 4,  4, 4, 4, 4,  4, 4, 4, 4,  4, 4, 4, 4,  4, 4, 4, 4,  4, 4, 4, 4],
    [0, 0, 1, 1,  2, 2, 3, 3,  4, 4, 4, 4,  4, 4, 4, 4,  5, 5, 5, 5,  5, 5, 5, 5,  5, 5, 5, 5,  5, 5, 5, 5],
    [0, 1, 2, 3,  4, 4, 5, 5,  6, 6, 7, 7,  8, 8, 8, 8,  8, 8, 8, 8,  9, 9, 9, 9,  9, 9, 9, 9,  9, 9, 9, 9],
];

/// The layout with `count` buckets: 1, 4, 5, 6 or 10.
pub fn layout(count: u8) -> Option<[u8; 32]> {
    LAYOUTS.into_iter().find(|layout| layout[31] + 1 == count)
}
