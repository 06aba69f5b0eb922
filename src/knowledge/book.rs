//! Opening books in the Polyglot format: entries of sixteen bytes, sorted by the key of a position.

use std::cmp::Reverse;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use rand::Rng;
use rand::seq::IndexedRandom;
use shakmaty::zobrist::{Zobrist64, ZobristValue};
use shakmaty::{EnPassantMode, Position as _};

use super::Notes;
use super::convert::to_shakmaty;
use crate::chess::{Move, Position, Role, attacks};

const ENTRY_BYTES: u64 = 16;
/// How many entries, spread over the file, must be in order for it to pass as a book.
const ORDER_SAMPLES: u64 = 64;
/// No position has more moves, so a longer run of one key is damage.
const MOST_ENTRIES_PER_KEY: usize = 256;

/// A book on disk. It is searched in place, so its size costs neither time nor memory.
#[doc(alias = "Polyglot")]
#[derive(Debug)]
pub struct Book {
    file: File,
    entries: u64,
    notes: Notes,
}

/// Why a file cannot serve as a book.
#[derive(Debug, thiserror::Error)]
pub enum BookError {
    /// The system refused to read it.
    #[error("it cannot be read ({})", .0.kind())]
    Unreadable(#[from] io::Error),
    /// It is a folder, a pipe or a device.
    #[error("it is not a file")]
    NotAFile,
    /// It has no entry.
    #[error("it is empty")]
    Empty,
    /// Its length is no multiple of sixteen bytes.
    #[error("it is cut short, or not in the Polyglot format")]
    PartialEntry,
    /// Its keys are out of order.
    #[error("it is damaged, or not in the Polyglot format")]
    Unsorted,
}

/// A legal move from a book.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BookMove {
    /// The move.
    pub mv: Move,
    /// How much the book favours the move, against the others of its position. Never zero.
    pub weight: u16,
}

/// How to pick among the moves of a book.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BookChoice {
    /// At random, in proportion to the weights.
    #[default]
    Weighted,
    /// Always the move of the greatest weight.
    Best,
}

impl BookChoice {
    /// Picks one of `moves`, which has the most favoured first.
    pub fn pick(self, moves: &[BookMove], rng: &mut impl Rng) -> Option<Move> {
        let entry = match self {
            Self::Weighted => moves.choose_weighted(rng, |entry| u32::from(entry.weight)).ok(),
            Self::Best => moves.first(),
        };
        entry.map(|entry| entry.mv)
    }
}

struct Entry {
    key: u64,
    move_code: u16,
    weight: u16,
}

impl Book {
    /// Opens a book. Damage that only shows later goes to `notes`.
    pub fn open(path: &Path, notes: Notes) -> Result<Self, BookError> {
        // Checked first, since opening a named pipe would wait for ever.
        let metadata = path.metadata()?;
        match metadata.len() {
            _ if !metadata.is_file() => return Err(BookError::NotAFile),
            0 => return Err(BookError::Empty),
            bytes if !bytes.is_multiple_of(ENTRY_BYTES) => return Err(BookError::PartialEntry),
            _ => {}
        }
        let book = Self { file: File::open(path)?, entries: metadata.len() / ENTRY_BYTES, notes };
        let samples = (0..=ORDER_SAMPLES)
            .map(|sample| Ok(book.entry((book.entries - 1) * sample / ORDER_SAMPLES)?.key))
            .collect::<io::Result<Vec<u64>>>()?;
        if samples.is_sorted() { Ok(book) } else { Err(BookError::Unsorted) }
    }

    /// The moves for `position`, most favoured first. A weight of zero means "never play this".
    pub fn moves(&self, position: &Position) -> Vec<BookMove> {
        let Some(key) = polyglot_key(position) else { return Vec::new() };
        let entries = self.entries_for(key).unwrap_or_else(|error| {
            self.notes.add_once(format!("skipping the book: {}", BookError::from(error)));
            Vec::new()
        });
        let legal_moves = position.legal_moves();
        let mut moves: Vec<BookMove> = Vec::new();
        for Entry { move_code, weight, .. } in entries.into_iter().filter(|entry| entry.weight > 0)
        {
            match legal_moves.iter().find(|&&mv| polyglot_code(mv) == move_code) {
                Some(&mv) => moves.push(BookMove { mv, weight }),
                None => self.notes.add_once(format!(
                    "skipping a book move that cannot be played in {}",
                    position.to_fen()
                )),
            }
        }
        moves.sort_by_key(|entry| Reverse(entry.weight));
        moves
    }

    fn entries_for(&self, key: u64) -> io::Result<Vec<Entry>> {
        let (mut first, mut end) = (0, self.entries);
        while first < end {
            let middle = first.midpoint(end);
            if self.entry(middle)?.key < key { first = middle + 1 } else { end = middle }
        }
        (first..self.entries)
            .take(MOST_ENTRIES_PER_KEY)
            .map(|index| self.entry(index))
            .take_while(|entry| !matches!(entry, Ok(entry) if entry.key != key))
            .collect()
    }

    fn entry(&self, index: u64) -> io::Result<Entry> {
        let mut bytes = [0; ENTRY_BYTES as usize];
        let mut file = &self.file;
        file.seek(SeekFrom::Start(index * ENTRY_BYTES))?;
        file.read_exact(&mut bytes)?;
        // The last four bytes are for programs that learn, which this one does not.
        let bits = u128::from_be_bytes(bytes);
        Ok(Entry {
            key: (bits >> 64) as u64,
            move_code: (bits >> 48) as u16,
            weight: (bits >> 32) as u16,
        })
    }
}

/// The key under which a Polyglot book files `position`.
pub fn polyglot_key(position: &Position) -> Option<u64> {
    let mut key: Zobrist64 = to_shakmaty(position)?.zobrist_hash(EnPassantMode::Legal);
    // The format counts a pawn that stands ready to take en passant, even if that is illegal.
    if let Some(square) = position.skipped_square().filter(|_| position.en_passant().is_none()) {
        let us = position.side_to_move();
        if (attacks::pawns(!us, square.bitboard()) & position.pieces(us, Role::Pawn)).any() {
            key ^=
                Zobrist64::zobrist_for_en_passant_file(shakmaty::File::new(square.file().into()));
        }
    }
    Some(key.0)
}

/// Polyglot numbers the squares as we do, and also castles by taking the rook.
fn polyglot_code(mv: Move) -> u16 {
    let promotion = mv.promotion().map_or(0, |role| role.index());
    (promotion << 12 | mv.from().index() << 6 | mv.to().index()) as u16
}
