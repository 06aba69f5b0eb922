//! A 3x3 grid: the cells of a small board, or the small boards of the large one.

/// Nine bits, row by row from the top left.
pub(super) type Grid = u16;

pub(super) const FULL: Grid = 0o777;

/// Each octal digit is a row.
pub(super) const LINES: [Grid; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

pub(super) fn has_line(grid: Grid) -> bool {
    static HAS_LINE: [bool; 512] = {
        let mut table = [false; 512];
        let mut index = 0;
        while index < 512 * LINES.len() {
            let (grid, line) = (index / LINES.len(), LINES[index % LINES.len()]);
            table[grid] |= grid as Grid & line == line;
            index += 1;
        }
        table
    };
    HAS_LINE[usize::from(grid & FULL)]
}
