//! Reading a file game by game.

use std::io::Read;
use std::iter;

use super::lexer::Lexer;
use super::progress::Progress;
use super::{Game, GameError, LegalPart, ReadError, parser};
use crate::chess::Language;
use crate::formats::Text;

/// One game of a file, whether or not it makes sense.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// Its place in the file, counting from 1. A title above the first game is number 0.
    pub number: u64,
    /// Where it starts, counting from 1.
    pub line_number: u64,
    /// As it stands in the file.
    pub text: String,
    /// The game, or why it cannot be read.
    pub game: Result<Game, GameError>,
}

/// Reads one game at a time. A faulty game does not disturb those after it.
pub struct Reader<R> {
    lexer: Lexer<R>,
    language: Language,
    has_begun: bool,
    entries_read: u64,
    failed: bool,
}

impl<R: Read> Reader<R> {
    /// Reads from a file, a pipe or bytes in memory. It does its own buffering.
    pub fn new(source: R) -> Self {
        Self::from_text(Text::new(source))
    }

    pub(crate) fn from_text(text: Text<R>) -> Self {
        let (lexer, language) = (Lexer::new(text), Language::ENGLISH);
        Self { lexer, language, has_begun: false, entries_read: 0, failed: false }
    }

    /// Reads the piece letters of another language than English.
    #[must_use]
    pub fn in_language(self, language: Language) -> Self {
        Self { language, ..self }
    }

    /// Gives each entry with its [`LegalPart`], which only a game with an illegal move can have.
    ///
    /// One that reads further in another language has none: its letters may mean other pieces.
    pub fn with_legal_parts(
        mut self,
    ) -> impl Iterator<Item = Result<(Entry, Option<LegalPart>), ReadError>> {
        iter::from_fn(move || self.next_with_legal_part()).map(|read| {
            let (entry, part) = read?;
            let is_foreign = |part: &LegalPart| {
                Language::ALL.iter().any(|&language| reads_further(&entry.text, language, part))
            };
            let part = part.filter(|part| !is_foreign(part));
            Ok((entry, part))
        })
    }

    fn next_with_legal_part(&mut self) -> Option<Result<(Entry, Option<LegalPart>), ReadError>> {
        if self.failed {
            return None;
        }
        let entry = self.read_entry();
        self.failed = entry.is_err();
        entry.transpose()
    }

    fn read_entry(&mut self) -> Result<Option<(Entry, Option<LegalPart>)>, ReadError> {
        if !std::mem::replace(&mut self.has_begun, true)
            && let Some(line_number) = self.lexer.take_title()?
        {
            let text = self.lexer.cut_transcript().trim().to_owned();
            let game = Err(GameError::OnlyComments);
            return Ok(Some((Entry { number: 0, line_number, text, game }, None)));
        }
        let Some(line_number) = self.lexer.peek()?.map(|first| first.line_number) else {
            return Ok(None);
        };
        let (mut progress, mut failure) = (Progress::default(), None);
        let lexemes = iter::from_fn(|| {
            let next = self.lexer.peek().map_err(|error| failure = Some(error)).ok()??;
            progress.admit(next).then(|| self.lexer.advance())?
        });
        let parsed = parser::parse(lexemes.fuse(), self.language);
        failure.map_or(Ok(()), Err)?;
        self.entries_read += 1;
        let text = self.lexer.cut_transcript();
        let (game, legal_part) = match parsed {
            Ok((game, None)) => (Ok(game), None),
            Ok((game, Some(stop))) => {
                let rest = text[stop.offset..].trim().to_owned();
                (Err(stop.error), Some(LegalPart { game, rest }))
            }
            Err(error) => (Err(error), None),
        };
        let text = text.trim().to_owned();
        Ok(Some((Entry { number: self.entries_read, line_number, text, game }, legal_part)))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_with_legal_part()?.map(|(entry, _)| entry))
    }
}

fn reads_further(text: &str, language: Language, part: &LegalPart) -> bool {
    let mut reader =
        Reader { has_begun: true, ..Reader::new(text.as_bytes()).in_language(language) };
    reader.read_entry().ok().flatten().is_some_and(|(entry, other)| {
        entry.game.is_ok() || other.is_some_and(|other| other.rest.len() < part.rest.len())
    })
}
