use std::error::Error;
use std::fmt::Debug;
use std::fs::File;
use std::io;

use rocada::chess::{FenError, Position, Variant};
use rocada::formats::LineTooLong;
use rocada::formats::epd::{Entry, EpdError, Reader, Record};

fields! { Entry: line_number: u64, record: Result<Record, EpdError> }
implements! { Entry: Clone, Debug, Eq, Send, Sync }

variants! { EpdError: Position(FenError), TooLong(LineTooLong) }
implements! { EpdError: Copy, Eq, Error, From<FenError>, From<LineTooLong>, Send, Sync }

implements! { Reader<File>: Iterator<Item = Result<Entry, io::Error>>, Send, Sync }
functions! { Reader<File>:
    fn new(source: File, variant: Variant) -> Reader<File>;
}

some_fields! { Record: position: Position }
implements! { Record: Clone, Debug, Eq, Send, Sync }
functions! { Record:
    fn parse(line: &str, variant: Variant) -> Result<Record, EpdError>;
    fn operands<'a>(this: &'a Record, opcode: &str) -> &'a [String];
    fn operand<'a>(this: &'a Record, opcode: &str) -> Option<&'a str>;
}
