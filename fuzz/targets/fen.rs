//! FEN and EPD. Whatever position they let through must be safe to play from.
#![no_main]

use rocada::chess::{Position, Variant};
use rocada::formats::epd::Reader;
use rocada::internal::{Evaluator, Network};
use rocada_fuzz::{check_notation, check_search};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for variant in [Variant::Standard, Variant::Chess960] {
        if let Ok(position) = Position::from_fen(&String::from_utf8_lossy(input), variant) {
            check_notation(&position);
        }
    }
    for record in Reader::new(input, Variant::Standard).flatten().flat_map(|entry| entry.record) {
        check_search(&record.position, Evaluator::Classical);
        check_search(&record.position, Evaluator::Network(Network::built_in()));
    }
});
