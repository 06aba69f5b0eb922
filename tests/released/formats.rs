use std::error::Error;
use std::fs::File;
use std::io;

use rocada::chess::{FenError, Position, Variant};
use rocada::formats::{LineTooLong, MAX_LINE_BYTES, Text};

implements! { LineTooLong: Copy, Eq, Error, Send, Sync }

const _: usize = MAX_LINE_BYTES;

implements! { Text<File>: Send, Sync }
functions! { Text<File>:
    fn new(source: File) -> Text<File>;
    fn line_number(this: &Text<File>) -> u64;
    fn next_line(this: &mut Text<File>) -> io::Result<Option<Result<String, LineTooLong>>>;
}

free_functions! { rocada::formats:
    fn read_fen(fen: &str, declared: Variant) -> Result<Position, FenError>;
    fn variant_of(start: &Position, declared: Variant) -> Variant;
}
