//! The columns of a CSV file of positions.

use csv::StringRecord;

const POSITION_COLUMNS: &[&str] = &["fen", "epd", "position"];
/// EPD's operations, and the columns that stand for each.
const OPERATIONS: [(&str, &[&str]); 4] =
    [("id", &["id", "puzzleid", "name"]), ("bm", &["bm"]), ("am", &["am"]), ("dm", &["dm"])];

#[derive(Clone, Copy)]
pub struct Table {
    delimiter: u8,
    width: usize,
    position: usize,
    operations: [Option<usize>; OPERATIONS.len()],
    puzzle_moves: Option<usize>,
}

impl Table {
    pub fn with_header(line: &str) -> Option<Self> {
        if has_board(line) {
            return None;
        }
        let table = |delimiter| {
            let plain = |cell: &str| cell.to_lowercase().replace([' ', '_', '-'], "");
            let header: Vec<String> = split(line, delimiter).iter().map(plain).collect();
            let column = |names: &[&str]| {
                let find = |name| header.iter().position(|cell| cell == name);
                names.iter().copied().find_map(find)
            };
            Some(Self {
                delimiter,
                width: header.len(),
                position: column(POSITION_COLUMNS)?,
                operations: OPERATIONS.map(|(_, names)| column(names)),
                puzzle_moves: column(&["puzzleid"]).and(column(&["moves"])),
            })
        };
        b",;\t|".iter().copied().find_map(table)
    }

    /// For a row of Lichess's puzzles without its header, as `grep` leaves it.
    pub fn of_bare_puzzle(line: &str) -> Option<Self> {
        let [id, fen, _moves, rating, ..] = line.splitn(5, ',').collect::<Vec<_>>()[..] else {
            return None;
        };
        let is_id = id.len() == 5 && id.bytes().all(|byte| byte.is_ascii_alphanumeric());
        (is_id && has_board(fen) && rating.parse::<u16>().is_ok())
            .then(|| Self::with_header("PuzzleId,FEN,Moves"))?
    }

    pub fn cells(self, row: &str) -> Cells {
        Cells { table: self, cells: split(row, self.delimiter) }
    }

    /// Whether a line by itself has a board in its place, and is not just one in a note.
    pub fn is_row(self, line: &str) -> bool {
        let row = self.cells(line);
        has_board(row.position()) && row.cells.len() >= self.width.min(2)
    }

    /// Whether a line that begins as a comment does is a row with a name such as `#1`.
    pub fn is_named_like_a_comment(self, line: &str) -> bool {
        let row = self.cells(line);
        let is_prose = line.trim_start().trim_start_matches(['#', '/']).starts_with(' ');
        self.position > 0
            && (has_board(row.position()) || (row.cells.len() > self.position && !is_prose))
    }

    /// Whether the row's last cell would take in whatever came on the next line.
    pub fn ends_in_a_cell(self, row: &str) -> bool {
        row.contains('"')
            && split(&format!("{row}\n."), self.delimiter) != split(row, self.delimiter)
    }
}

/// One row.
pub struct Cells {
    table: Table,
    cells: StringRecord,
}

impl Cells {
    pub fn position(&self) -> &str {
        self.cells.get(self.table.position).unwrap_or("")
    }

    /// Each opcode that the row has a cell for, with that cell.
    pub fn operations(&self) -> impl Iterator<Item = (&str, &str)> {
        OPERATIONS.iter().zip(self.table.operations).filter_map(|(&(opcode, _), column)| {
            Some((opcode, self.cells.get(column?).filter(|cell| !cell.is_empty())?))
        })
    }

    pub fn puzzle_moves(&self) -> Option<&str> {
        self.table.puzzle_moves.map(|column| self.cells.get(column).unwrap_or(""))
    }
}

fn has_board(text: &str) -> bool {
    text.matches('/').count() >= 7
}

fn split(row: &str, delimiter: u8) -> StringRecord {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    builder.from_reader(row.as_bytes()).records().flatten().next().unwrap_or_default()
}
