//! What the ledger keeps of a note.

use super::comments;

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// Three characters that stand for a text, wherever its lines are broken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Checksum([u8; 3]);

impl Checksum {
    pub fn of(text: &str) -> Self {
        Self::from_crc(crc32fast::hash(comments::in_one_line(text).as_bytes()))
    }

    /// The checksum of `text` up to each of its dots, and the length of that part.
    pub fn up_to_each_dot(text: &str) -> Vec<(Self, usize)> {
        let (mut crc, mut found) = (crc32fast::Hasher::new(), Vec::new());
        for (mut end, word) in comments::words(text) {
            for piece in word.split_inclusive('.') {
                crc.update(piece.as_bytes());
                end += piece.len();
                if piece.ends_with('.') {
                    found.push((Self::from_crc(crc.clone().finalize()), end));
                }
            }
            crc.update(b" ");
        }
        found
    }

    /// Those that are written one after another in `text`.
    pub fn read_all(text: &str) -> impl Iterator<Item = Self> {
        text.as_bytes().as_chunks().0.iter().copied().map(Self)
    }

    pub fn characters(self) -> [char; 3] {
        self.0.map(char::from)
    }

    fn from_crc(crc: u32) -> Self {
        Self([0, 6, 12].map(|shift| DIGITS[(crc >> shift & 63) as usize]))
    }
}
