//! Files of pasted positions, one on each line or in a column of a CSV.

use std::io::{self, Read};

use thiserror::Error;

use super::table::Table;
use crate::chess::{Language, Variant};
use crate::formats::lines::says_nothing;
use crate::formats::{LineTooLong, MAX_LINE_BYTES, Pasted, PastedError, Text};

/// Why a line or a row gives no position.
#[derive(Debug, Error)]
pub enum RowError {
    #[error(transparent)]
    Pasted(#[from] PastedError),
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
    #[error("a quote in this row is not closed")]
    OpenQuote,
}

/// A line that is neither blank, nor a comment, nor the header of a table.
pub struct Entry {
    pub line_number: u64,
    pub row: Result<Row, RowError>,
}

pub struct Row {
    pub pasted: Pasted,
    /// Those of a Lichess puzzle: the opponent's, and then the solution.
    pub puzzle_moves: Option<String>,
}

type Line = (u64, Result<String, LineTooLong>);

/// Reads a position from each line, or from each row once a CSV header has named their column.
pub struct Reader<R> {
    text: Text<R>,
    variant: Variant,
    language: Language,
    table: Option<Table>,
    /// Read in search of a closing quote, and found to be a row of its own.
    unread: Option<Line>,
}

impl<R: Read> Reader<R> {
    pub fn new(text: Text<R>, variant: Variant, language: Language) -> Self {
        Self { text, variant, language, table: None, unread: None }
    }

    fn next_line(&mut self) -> io::Result<Option<Line>> {
        if self.unread.is_some() {
            return Ok(self.unread.take());
        }
        let number = self.text.line_number();
        Ok(self.text.next_line()?.map(|line| (number, line)))
    }

    fn read_entry(&mut self) -> io::Result<Option<Entry>> {
        while let Some((line_number, line)) = self.next_line()? {
            let line = match line {
                Ok(line) => line,
                Err(too_long) => return Ok(Some(Entry { line_number, row: Err(too_long.into()) })),
            };
            if let Some(table) = Table::with_header(&line) {
                self.table = Some(table);
            } else if !is_filler(&line) && !self.is_comment(&line) {
                let row = match self.table.or_else(|| Table::of_bare_puzzle(&line)) {
                    Some(table) => {
                        self.complete_row(table, line)?.and_then(|row| self.read_row(table, &row))
                    }
                    None => self.read(&line).map(|pasted| Row { pasted, puzzle_moves: None }),
                };
                return Ok(Some(Entry { line_number, row }));
            }
        }
        Ok(None)
    }

    fn is_comment(&self, line: &str) -> bool {
        says_nothing(line) && !self.table.is_some_and(|table| table.is_named_like_a_comment(line))
    }

    /// A quoted cell may hold line breaks, but no other row.
    fn complete_row(
        &mut self,
        table: Table,
        mut row: String,
    ) -> io::Result<Result<String, RowError>> {
        let mut is_open = table.ends_in_a_cell(&row);
        while is_open {
            match self.next_line()? {
                Some((_, Ok(line))) if row.len() < MAX_LINE_BYTES && !table.is_row(&line) => {
                    is_open = table.ends_in_a_cell(&format!("\"{line}"));
                    row.extend(["\n", &line]);
                }
                other => {
                    self.unread = other;
                    return Ok(Err(RowError::OpenQuote));
                }
            }
        }
        Ok(Ok(row))
    }

    fn read_row(&self, table: Table, row: &str) -> Result<Row, RowError> {
        let cells = table.cells(row);
        let mut pasted = self.read(cells.position())?;
        cells.operations().for_each(|(opcode, cell)| pasted.record.set_operand(opcode, cell));
        Ok(Row { pasted, puzzle_moves: cells.puzzle_moves().map(str::to_owned) })
    }

    fn read(&self, position: &str) -> Result<Pasted, RowError> {
        Ok(Pasted::parse(position, self.variant, self.language)?)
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
    is_empty_row || line.starts_with("sep=") || is_fence
}
