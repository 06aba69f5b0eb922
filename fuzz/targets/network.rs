//! Any file is refused, or gives a network that can be searched with.
#![no_main]

use std::sync::Arc;

use rocada::chess::Position;
use rocada::eval::network::training::TALLY_WEIGHT_BYTES;
use rocada::eval::network::{Design, Shape};
use rocada::eval::{Evaluator, Network};

const HEADER_BYTES: usize = 52;
const MOST_WEIGHTS: usize = 800_000;

/// No fuzzer guesses a size or a checksum, so this repeats the weights and adds the right one.
fn completed(input: &[u8]) -> Option<Vec<u8>> {
    let (header, weights) = input.split_at_checked(HEADER_BYTES)?;
    let width = u32::from_le_bytes(*header[12..].first_chunk()?);
    let mut shape = Shape::new(width as usize, *header.last_chunk()?)?;
    let mut header = header.to_vec();
    let version = header[8];
    if matches!(version, 2 | 3) {
        let [threats, pawn_pairs] = [1, 2].map(|bit| weights.len() & bit != 0);
        shape = shape.with_design(Design::Layered { threats, pawn_pairs });
        let layers = shape.input_counts().into_iter().chain([16, 32]);
        header.extend(layers.flat_map(|count| (count as u32).to_le_bytes()));
    }
    let absent = if version == 2 { TALLY_WEIGHT_BYTES / 2 } else { 0 };
    let count = shape.layout().weight_count() - absent;
    if weights.is_empty() || count > MOST_WEIGHTS {
        return None;
    }
    let mut file = [&header[..], &weights.repeat((2 * count).div_ceil(weights.len()))].concat();
    file.truncate(header.len() + 2 * count);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Some(file)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = completed(input);
    if let Ok(network) = Network::from_bytes(file.as_deref().unwrap_or(input)) {
        rocada_fuzz::check_search(&Position::start(), Evaluator::Network(Arc::new(network)));
    }
});
