//! Opening a file as text, and the arguments that say how it is written.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read};
use std::path::Path;

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use encoding_rs::Encoding;

use super::compression::Compression;
use super::is_standard_stream;
use super::kind::is_named_pgn;
use crate::chess::{IllegalMove, Language};
use crate::cli::Failure;
use crate::formats::lines::FirstLine;
use crate::formats::pgn::{self, GameError};
use crate::formats::{Doubt, Text};

/// A zero byte this near the start marks a file as binary. Further on it is only damage.
const INSPECTED_BYTES: usize = 1024;
/// The longest that could pass for text is `%PDF-`.
const SIGNATURE_BYTES: usize = 5;
/// What a guess of the encoding gets to see of a file.
const BUFFER_BYTES: usize = 1 << 18;

/// So much of a faulty game is read again in every language.
const RETRIED_BYTES: usize = 1 << 16;

/// How far into a file its first word is looked for.
const MOST_BYTES_INSPECTED: usize = 4096;

pub type Input = Text<Box<dyn Read + Send>>;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Input")]
pub struct ReadingArgs {
    /// Read files in this encoding, such as windows-1251, and do not guess
    #[arg(long, value_name = "NAME", value_parser = parse_encoding)]
    encoding: Option<&'static Encoding>,
    /// Read moves with the piece letters of this language, such as Sf3 in german
    #[arg(long, value_name = "NAME", default_value = "english", ignore_case = true)]
    #[arg(value_parser = language_parser())]
    pub language: Language,
}

impl Default for ReadingArgs {
    fn default() -> Self {
        Self { encoding: None, language: Language::ENGLISH }
    }
}

impl ReadingArgs {
    /// A file that is named while the command runs, so never standard input.
    pub fn open(&self, path: &Path) -> Result<Input, Failure> {
        open(if is_standard_stream(path) { Path::new("./-") } else { path }, self, Doubt::default())
    }

    pub fn games(&self, input: Input) -> pgn::Reader<Box<dyn Read + Send>> {
        pgn::Reader::from_text(input).in_language(self.language)
    }

    /// Why the game in `text` was refused, with the language that would get past that move.
    pub fn explain(&self, error: &GameError, text: &str) -> String {
        let GameError::IllegalMove { reason, .. } = error else { return error.to_string() };
        let text = &text[..text.floor_char_boundary(RETRIED_BYTES)];
        let read = |language| pgn::Reader::new(text.as_bytes()).in_language(language).next();
        let readings: Vec<_> =
            Language::ALL.iter().filter_map(|&it| Some((it, read(it)?.ok()?.game.err()))).collect();
        let is_unknown_word = *reason == IllegalMove::Malformed;
        let best = readings.iter().find(|(_, fault)| fault.is_none()).or_else(|| {
            let is_different = |fault: &Option<GameError>| fault.as_ref() != Some(error);
            let is_english = self.language == Language::ENGLISH;
            readings.iter().find(|(_, fault)| is_unknown_word && is_english && is_different(fault))
        });
        match best {
            Some((language, _)) => format!("{error}; try --language {}", language.name()),
            None => error.to_string(),
        }
    }
}

/// Whether the input is named as games are, or begins as one does. It waits for no more than one
/// line, which a script may want answered before it sends the next.
pub fn holds_games(path: &Path, input: &mut Input) -> io::Result<bool> {
    if is_named_pgn(path) {
        return Ok(true);
    }
    let mut seen = 0;
    loop {
        let text = input.ahead(seen + 1)?;
        let start = text.trim_start();
        if start.contains('\n') || text.len() == seen || text.len() > MOST_BYTES_INSPECTED {
            return Ok(start.lines().next().map(FirstLine::of) == Some(FirstLine::Game));
        }
        seen = text.len();
    }
}

pub(super) fn open(path: &Path, reading: &ReadingArgs, doubt: Doubt) -> Result<Input, Failure> {
    let source = unpack(path, reading.encoding).map_err(Failure::reading(path))?;
    Ok(Text::with_encoding(source, reading.encoding, doubt))
}

fn unpack(path: &Path, encoding: Option<&'static Encoding>) -> io::Result<Box<dyn Read + Send>> {
    let source: Box<dyn Read + Send> =
        if is_standard_stream(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let (start, rest) = split_start(source)?;
    let compression = Compression::of_contents(&start);
    let packed = BufReader::with_capacity(BUFFER_BYTES, Cursor::new(start).chain(rest));
    let (start, rest) = split_start(compression.unpack(packed))?;
    match binary_kind(&start, encoding) {
        Some(kind) => Err(io::Error::other(format!("it is {kind}, not text"))),
        None => Ok(Box::new(Cursor::new(start).chain(rest))),
    }
}

/// Reads enough to tell what a stream is, in however small pieces it comes. A little text is
/// enough, since a script may want it answered before it sends more.
fn split_start(mut source: Box<dyn Read + Send>) -> io::Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let is_text = |start: &[u8]| {
        let is_past_signature = start.len() >= SIGNATURE_BYTES || start.contains(&b'\n');
        is_past_signature && !start.iter().any(|byte| matches!(byte, 1..=8 | 14..=25))
    };
    let (mut start, mut length) = (vec![0; BUFFER_BYTES], 0);
    while length < INSPECTED_BYTES && !is_text(&start[..length]) {
        match source.read(&mut start[length..]) {
            Ok(0) => {
                // At a terminal, a second read would wait for a second Ctrl-D.
                source = Box::new(io::empty());
                break;
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            more => length += more?,
        }
    }
    start.truncate(length);
    Ok((start, source))
}

fn binary_kind(start: &[u8], encoding: Option<&'static Encoding>) -> Option<String> {
    let kind = infer::get(start).map(|kind| kind.extension());
    let start = &start[..start.len().min(INSPECTED_BYTES)];
    // UTF-16 has zero bytes too, but they are parts of characters. The last may be cut in two.
    let may_be_cut = start.len() % 2 == 1 || start.len() == INSPECTED_BYTES;
    let is_damaged =
        |text: &str| text.chars().rev().skip(may_be_cut.into()).any(|it| it == '\u{fffd}');
    let decode = || Text::with_encoding(start, encoding, Doubt::default());
    let has_zeros = start.contains(&0) && decode().ahead(usize::MAX).is_ok_and(is_damaged);
    // `infer` takes `%PDF` anywhere near the start for a PDF, even in a comment.
    (has_zeros || start.starts_with(b"%PDF-"))
        .then(|| kind.map_or("a binary file".to_owned(), |kind| format!("a binary file ({kind})")))
}

fn parse_encoding(name: &str) -> Result<&'static Encoding, &'static str> {
    let find = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    (find(name).or_else(|| find(&name.replace(['-', '_'], ""))))
        .ok_or("expected a name such as utf-8, utf-16le, windows-1252, koi8-r or gbk")
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    let names = Language::ALL.iter().map(|it| PossibleValue::new(it.name()).alias(it.code()));
    PossibleValuesParser::new(names).map(|name| Language::named(&name).expect("it is listed"))
}
