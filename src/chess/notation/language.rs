//! The letters that other languages have for the pieces, and the figurines of books.

use super::IllegalMove;
use crate::chess::{Move, Position};

const ENGLISH_LETTERS: &str = "KQRBN";

/// A language in which moves are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language {
    name: &'static str,
    code: &'static str,
    /// King, queen, rook, bishop and knight.
    letters: &'static str,
}

impl Language {
    /// The language of PGN and of all output.
    pub const ENGLISH: Self = Self::new("english", "en", ENGLISH_LETTERS);

    /// Every language that can be read.
    pub const ALL: &[Self] = &[
        Self::ENGLISH,
        Self::new("german", "de", "KDTLS"),
        Self::new("french", "fr", "RDTFC"),
        Self::new("spanish", "es", "RDTAC"),
        Self::new("italian", "it", "RDTAC"),
        Self::new("dutch", "nl", "KDTLP"),
        Self::new("romanian", "ro", "RDTNC"),
        Self::new("portuguese", "pt", "RDTBC"),
        Self::new("polish", "pl", "KHWGS"),
        Self::new("czech", "cs", "KDVSJ"),
        Self::new("hungarian", "hu", "KVBFH"),
    ];

    const fn new(name: &'static str, code: &'static str, letters: &'static str) -> Self {
        Self { name, code, letters }
    }

    /// The language with this English name or two-letter code, whatever its case.
    pub fn named(name: &str) -> Option<Self> {
        let is_it = |it: &Self| [it.name, it.code].iter().any(|it| it.eq_ignore_ascii_case(name));
        Self::ALL.iter().copied().find(is_it)
    }

    /// Its English name, in lower case.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Its two-letter code, such as `de`.
    pub fn code(self) -> &'static str {
        self.code
    }

    /// `text` with English letters for its promotion and, if it `has_mover`, its first character.
    fn translate(self, text: &str, has_mover: bool) -> String {
        let last_digit = text.rfind(|character: char| character.is_ascii_digit());
        let last_rank = last_digit.filter(|&index| text[index..].starts_with(['1', '8']));
        let english = |(index, character): (usize, char)| {
            let is_piece = (index == 0 && has_mover) || last_rank.is_some_and(|rank| index > rank);
            match self.letters.find(character.to_ascii_uppercase()).filter(|_| is_piece) {
                Some(piece) => char::from(ENGLISH_LETTERS.as_bytes()[piece]),
                None => without_typography(character),
            }
        };
        text.char_indices().map(english).collect()
    }
}

impl Position {
    /// Like [`Position::parse_move`], with the piece letters of `language`, or with figurines.
    ///
    /// ```
    /// use rocada::chess::{Language, Position};
    ///
    /// let (start, german) = (Position::start(), Language::named("de").unwrap());
    /// assert_eq!(start.parse_move_in("Sf3", german), start.parse_move("Nf3"));
    /// ```
    pub fn parse_move_in(&self, text: &str, language: Language) -> Result<Move, IllegalMove> {
        let text = text.trim();
        let read = |has_mover| self.parse_move(&language.translate(text, has_mover));
        if language == Language::ENGLISH {
            return read(false);
        }
        // A small letter is a file if it can be: `dxe5` is a pawn's move, and `dh5` a queen's.
        let has_mover = !text.starts_with(|first| ('a'..='h').contains(&first));
        match read(has_mover) {
            Err(IllegalMove::Malformed) => read(!has_mover),
            Err(reason @ IllegalMove::NoneCanReach(..)) if !has_mover => read(true).or(Err(reason)),
            result => result,
        }
    }
}

/// Books print figurines, and word processors turn the hyphens of castling into dashes.
fn without_typography(character: char) -> char {
    match character {
        '♔' | '♚' => 'K',
        '♕' | '♛' => 'Q',
        '♖' | '♜' => 'R',
        '♗' | '♝' => 'B',
        '♘' | '♞' => 'N',
        '♙' | '♟' => 'P',
        '×' => 'x',
        '–' | '—' | '‑' | '−' => '-',
        _ => character,
    }
}
