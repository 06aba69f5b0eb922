//! The evaluation. The open lines inside a small board give each player's chance of taking it, and
//! a line of the large board is worth the product of its three chances. A small board therefore
//! counts for little once the large lines through it are blocked.

use std::sync::LazyLock;

use super::Position;
use super::grid::{FULL, Grid, LINES, has_line};
use crate::game::{Score, bits};

/// An open line of a small board, by the number of marks on it.
const OPEN_LINE: [f32; 3] = [1.0, 2.0, 6.0];
/// The weight, beside both players' open lines, of a small board going to neither.
const STALEMATE: f32 = 8.0;
/// A line of the large board that is certain to be completed.
const LARGE_LINE: f32 = 1000.0;
/// A small board for its own sake, times the number of large lines through it.
const SMALL_BOARD: f32 = 15.0;
const LINES_THROUGH: [f32; 9] = [3.0, 2.0, 3.0, 2.0, 4.0, 2.0, 3.0, 2.0, 3.0];
/// Multiplies the large lines of a player who may choose the small board.
const FREE_CHOICE: f32 = 1.4;

pub(super) fn evaluate(position: &Position) -> Score {
    let table = &*CHANCES;
    let (mut ours, mut theirs, mut boards) = ([0.0; 9], [0.0; 9], 0.0);
    for (board, &marks) in position.marks.iter().enumerate() {
        [ours[board], theirs[board]] = table.chances[table.index(position.ours_first(marks))];
        boards += LINES_THROUGH[board] * (ours[board] - theirs[board]);
    }
    let initiative = if position.playable.is_power_of_two() { 1.0 } else { FREE_CHOICE };
    let lines = initiative * large_lines(ours) - large_lines(theirs);
    (LARGE_LINE * lines + SMALL_BOARD * boards) as Score
}

/// The number of large lines that a player with these chances can expect to complete.
fn large_lines([a, b, c, d, e, f, g, h, i]: [f32; 9]) -> f32 {
    let rows = a * b * c + d * e * f + g * h * i;
    let columns = a * d * g + b * e * h + c * f * i;
    rows + columns + a * e * i + c * e * g
}

/// The chance that the owner of `own` takes a small board.
fn chance(own: Grid, other: Grid) -> f32 {
    if has_line(own) || has_line(other) {
        return f32::from(has_line(own));
    }
    let open_lines = |own: Grid, other: Grid| -> f32 {
        let open = LINES.iter().filter(|&line| line & other == 0);
        open.map(|line| OPEN_LINE[(line & own).count_ones() as usize]).sum()
    };
    let prospects = open_lines(own, other);
    prospects / (prospects + open_lines(other, own) + STALEMATE)
}

/// Both players' chances for every small board, indexed by its cells as digits in base 3.
struct ChanceTable {
    base_three: [u16; 512],
    chances: Vec<[f32; 2]>,
}

impl ChanceTable {
    fn index(&self, marks: [Grid; 2]) -> usize {
        let [ours, theirs] = marks.map(|grid| self.base_three[usize::from(grid & FULL)]);
        usize::from(ours + 2 * theirs)
    }
}

static CHANCES: LazyLock<ChanceTable> = LazyLock::new(|| {
    let digits = |grid| bits(grid as u64).map(|cell| 3_u16.pow(cell as u32)).sum();
    let mut table = ChanceTable {
        base_three: std::array::from_fn(digits),
        chances: vec![[0.0; 2]; 3_usize.pow(9)],
    };
    for ours in 0..=FULL {
        for theirs in (0..=FULL).filter(|theirs| ours & theirs == 0) {
            let index = table.index([ours, theirs]);
            table.chances[index] = [chance(ours, theirs), chance(theirs, ours)];
        }
    }
    table
});
