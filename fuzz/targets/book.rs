//! Any file is refused, or gives only legal moves.
#![no_main]

use std::fs;

use rocada::chess::Position;
use rocada::internal::{Book, Notes, polyglot_key};
use tempfile::NamedTempFile;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let position = Position::start();
    // No fuzzer guesses a key, so each is XORed with the position's: zeros make a hit.
    let (mut bytes, key) = (input.to_vec(), polyglot_key(&position).unwrap().to_be_bytes());
    for entry in bytes.chunks_mut(16) {
        entry.iter_mut().zip(key).for_each(|(byte, key)| *byte ^= key);
    }
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    if let Ok(book) = Book::open(file.path(), Notes::default()) {
        for entry in book.moves(&position) {
            assert!(position.is_legal(entry.mv) && entry.weight > 0);
        }
    }
});
