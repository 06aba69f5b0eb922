//! Files with a position on each line: FEN, or EPD with its operations.

use std::io::{self, Read};

use thiserror::Error;

use super::lines::says_nothing;
use super::operations::split_operations;
use super::{LineTooLong, Text, read_fen};
use crate::chess::{FenError, Position, Variant};

/// Why a line gives no position.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum EpdError {
    /// Its FEN is wrong.
    #[error(transparent)]
    Position(#[from] FenError),
    /// It was too long to read.
    #[error(transparent)]
    TooLong(#[from] LineTooLong),
}

/// A position and what its line says about it.
///
/// ```
/// use rocada::chess::Variant;
/// use rocada::formats::epd::Record;
///
/// let line = r#"k7/8/1K6/8/8/8/8/7R w - - bm Rh8#; id "back rank";"#;
/// let record = Record::parse(line, Variant::Standard)?;
/// assert_eq!(record.operand("id"), Some("back rank"));
/// # Ok::<(), rocada::formats::epd::EpdError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// What the FEN fields give.
    pub position: Position,
    /// Each is an opcode followed by its operands.
    operations: Vec<Vec<String>>,
}

impl Record {
    /// The move counters may be fields, as in FEN, or the operations `hmvc` and `fmvn`.
    pub fn parse(line: &str, variant: Variant) -> Result<Self, EpdError> {
        // Spreadsheets put quotes round a whole line.
        let line = line.trim();
        let unquoted = line.strip_prefix('"').and_then(|line| line.strip_suffix('"'));
        let mut operations = split_operations(unquoted.unwrap_or(line));

        let mut fields = operations.remove(0);
        operations.retain(|operation| !operation.is_empty());
        if fields.len() == 4 {
            let counter = |opcode| operands(&operations, opcode).first().cloned();
            fields.extend(["hmvc", "fmvn"].map(|opcode| counter(opcode).unwrap_or("0".into())));
        }
        Ok(Self { position: read_fen(&fields.join(" "), variant)?, operations })
    }

    /// Empty if the line has no such operation.
    pub fn operands(&self, opcode: &str) -> &[String] {
        operands(&self.operations, opcode)
    }

    pub(crate) fn set_operand(&mut self, opcode: &str, operand: &str) {
        self.operations.insert(0, vec![opcode.to_owned(), operand.to_owned()]);
    }

    /// The first of the [`operands`](Self::operands).
    pub fn operand(&self, opcode: &str) -> Option<&str> {
        self.operands(opcode).first().map(String::as_str)
    }
}

fn operands<'a>(operations: &'a [Vec<String>], opcode: &str) -> &'a [String] {
    let found = operations.iter().find(|operation| operation[0].eq_ignore_ascii_case(opcode));
    found.map_or(&[], |operation| &operation[1..])
}

/// A line that is neither blank nor a comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Counting from 1.
    pub line_number: u64,
    /// What the line says, or why it cannot be read.
    pub record: Result<Record, EpdError>,
}

/// Reads one line at a time, passing over blank lines and those that start with `#` or `//`.
pub struct Reader<R> {
    text: Text<R>,
    variant: Variant,
}

impl<R: Read> Reader<R> {
    /// `variant` is the one to assume where the castling rights do not tell.
    pub fn new(source: R, variant: Variant) -> Self {
        Self { text: Text::new(source), variant }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let line_number = self.text.line_number();
            let record = match self.text.next_line().transpose()? {
                Err(error) => return Some(Err(error)),
                Ok(Err(too_long)) => Err(too_long.into()),
                Ok(Ok(line)) if says_nothing(&line) => continue,
                Ok(Ok(line)) => Record::parse(&line, self.variant),
            };
            return Some(Ok(Entry { line_number, record }));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(line: &str) -> Result<Record, EpdError> {
        Record::parse(line, Variant::Standard)
    }

    #[test]
    fn counters_come_from_fields_or_from_operations() {
        for tail in
            ["w - - 7 42", "w - - 7 42 bm Kb2;", "w - - hmvc 7; fmvn 42;", "w - - 7 42;D1 3"]
        {
            let record = parse(&format!("k7/8/8/8/8/8/8/K7 {tail}")).unwrap();
            assert_eq!(record.position.to_fen(), "k7/8/8/8/8/8/8/K7 w - - 7 42", "{tail}");
        }
        assert_eq!(parse("k7/8/8/8/8/8/8/K7 w - - -1 1"), Err(FenError::Counter.into()));
        assert_eq!(parse(";"), Err(FenError::Empty.into()));
    }

    #[test]
    fn quotes_protect_spaces_and_semicolons() {
        let record = parse(r#"k7/8/8/8/8/8/8/K7 w - - bm Kb1  Kb2;id "a; \"b\""; 00:00"#).unwrap();
        assert_eq!(record.operands("bm"), ["Kb1", "Kb2"]);
        assert_eq!(record.operand("id"), Some(r#"a; "b""#));
        assert_eq!(record.operand("am"), None);
    }

    #[test]
    fn semicolons_may_be_missing() {
        for tail in [
            r#"bm Kb1 c4 dm 2 id "am I" c1 "x" hmvc 7"#,
            r#"id "am I" bm Kb1 c4 c1 "x"; dm 2 hmvc 7;"#,
        ] {
            let record = parse(&format!("k7/8/8/8/8/8/8/K7 w - - {tail}")).unwrap();
            assert_eq!(record.operands("bm"), ["Kb1", "c4"]);
            assert_eq!(["dm", "id", "c1"].map(|it| record.operands(it)), [["2"], ["am I"], ["x"]]);
            assert_eq!(record.position.to_fen(), "k7/8/8/8/8/8/8/K7 w - - 7 1");
        }
        let record = parse("k7/8/8/8/8/8/8/K7 w - - 0 1 id first bm Kb1").unwrap();
        assert_eq!(["id", "bm"].map(|it| record.operands(it)), [["first"], ["Kb1"]]);
        let record = parse("k7/8/8/8/8/8/8/K7 w - - c0 I am sure; id I am; bm Kb1;").unwrap();
        assert_eq!(record.operand("am"), None);
        assert_eq!(record.operands("id"), ["I", "am"]);
    }

    #[test]
    fn a_sign_after_a_space_belongs_to_its_move() {
        let record = parse("k7/8/8/8/8/8/8/K7 w - - bm Ra8 + Rb8 # ! exd6 e.p. ;").unwrap();
        assert_eq!(record.operands("bm"), ["Ra8+", "Rb8#!", "exd6e.p."]);
    }

    #[test]
    fn chess960_is_recognised_by_its_castling_rights() {
        let variant = |fen| parse(fen).unwrap().position.variant();
        assert_eq!(variant("1r1k2r1/8/8/8/8/8/8/1R1K2R1 w KQkq -"), Variant::Chess960);
        assert_eq!(variant("r4rk1/8/8/8/8/8/8/R4RK1 w KQkq -"), Variant::Standard);
    }
}
