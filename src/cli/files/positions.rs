//! Files of pasted positions, one on each line or in a column of a CSV.

use std::io::{self, Read};

use crate::chess::{Language, Variant};
use crate::formats::epd::{EpdError, says_nothing};
use crate::formats::{MAX_LINE_BYTES, Pasted, PastedError, Text};

const POSITION_COLUMNS: [&str; 3] = ["fen", "epd", "position"];
const NAME_COLUMNS: [&str; 3] = ["id", "puzzleid", "name"];

/// A line that is neither blank, nor a comment, nor the header of a table.
pub struct Entry {
    pub line_number: u64,
    pub pasted: Result<Pasted, PastedError>,
}

/// Reads a position from each line, or from each row once a CSV header has named their column.
pub struct Reader<R> {
    text: Text<R>,
    variant: Variant,
    language: Language,
    table: Option<Table>,
}

impl<R: Read> Reader<R> {
    pub fn new(text: Text<R>, variant: Variant, language: Language) -> Self {
        Self { text, variant, language, table: None }
    }

    fn read_entry(&mut self) -> io::Result<Option<Entry>> {
        loop {
            let line_number = self.text.line_number();
            let line = match self.text.next_line()? {
                None => return Ok(None),
                Some(Ok(line)) => line,
                Some(Err(too_long)) => {
                    let pasted = Err(EpdError::from(too_long).into());
                    return Ok(Some(Entry { line_number, pasted }));
                }
            };
            if let Some(table) = Table::with_header(&line) {
                self.table = Some(table);
            } else if !is_filler(&line) {
                return Ok(Some(Entry { line_number, pasted: self.read_row(line)? }));
            }
        }
    }

    fn read_row(&mut self, mut row: String) -> io::Result<Result<Pasted, PastedError>> {
        let Some(table) = self.table else {
            return Ok(Pasted::parse(&row, self.variant, self.language));
        };
        // A quoted cell may hold line breaks.
        let has_odd_quotes = |line: &str| line.matches('"').count() % 2 == 1;
        let mut is_open = has_odd_quotes(&row) && ends_in_a_cell(&row, table.delimiter);
        while is_open && row.len() < MAX_LINE_BYTES {
            let Some(Ok(line)) = self.text.next_line()? else { break };
            is_open ^= has_odd_quotes(&line);
            row.extend(["\n", &line]);
        }
        let cells = cells(&row, table.delimiter);
        let position = cells.get(table.position).unwrap_or("");
        Ok(Pasted::parse(position, self.variant, self.language).map(|mut pasted| {
            if let Some(name) =
                table.name.and_then(|column| cells.get(column)).filter(|it| !it.is_empty())
            {
                pasted.record.set_id(name);
            }
            pasted
        }))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_entry().transpose()
    }
}

/// Spreadsheets write empty rows as bare delimiters, Excel may name the delimiter, and Markdown
/// puts a fence round its code.
fn is_filler(line: &str) -> bool {
    let is_empty_row = line.chars().all(|it| it.is_whitespace() || ",;|\"".contains(it));
    let is_fence = line.starts_with("```") && !line.contains('/');
    says_nothing(line) || is_empty_row || line.starts_with("sep=") || is_fence
}

/// The columns of a CSV file.
#[derive(Clone, Copy)]
struct Table {
    delimiter: u8,
    position: usize,
    name: Option<usize>,
}

impl Table {
    fn with_header(line: &str) -> Option<Self> {
        if line.matches('/').count() >= 7 {
            return None;
        }
        let table = |delimiter| {
            let header = cells(line, delimiter);
            let column = |names: [&str; 3]| {
                let find = |name| header.iter().position(|cell| cell.eq_ignore_ascii_case(name));
                names.into_iter().find_map(find)
            };
            let (position, name) = (column(POSITION_COLUMNS)?, column(NAME_COLUMNS));
            Some(Self { delimiter, position, name })
        };
        b",;\t|".iter().copied().find_map(table)
    }
}

fn cells(row: &str, delimiter: u8) -> csv::StringRecord {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).delimiter(delimiter).trim(csv::Trim::All);
    builder.from_reader(row.as_bytes()).records().flatten().next().unwrap_or_default()
}

/// Whether the row's last cell would take in whatever came on the next line.
fn ends_in_a_cell(row: &str, delimiter: u8) -> bool {
    cells(&format!("{row}\n."), delimiter) != cells(row, delimiter)
}
