//! Any file is refused, or gives a network that can be searched with.
#![no_main]

use std::sync::Arc;

use rocada::chess::Position;
use rocada::internal::network::{FIRST_LAYER, OUTPUT_BUCKETS, Plain, Shape, TALLIES, Weights};
use rocada::internal::{Evaluator, Network};

const HEADER_BYTES: usize = 52;
const LAYERS_BYTES: usize = 20;
const MOST_NEURONS: usize = 256;

/// No fuzzer guesses a size or a checksum, so this repeats the weights and adds the right one.
fn completed(input: &[u8]) -> Option<Vec<u8>> {
    let (header, weights) = input.split_at_checked(HEADER_BYTES)?;
    let width = u32::from_le_bytes(*header[12..].first_chunk()?) as usize;
    let shape = Shape::new(width, *header.last_chunk()?)?;
    if weights.is_empty() || width * shape.king_bucket_count() > MOST_NEURONS {
        return None;
    }
    let (mut file, version) = (header.to_vec(), header[8]);
    let mut len = HEADER_BYTES + 2 * Plain::weight_count(&shape);
    if matches!(version, 2 | 3) {
        let blank = Weights::zeroed(shape).to_bytes();
        file.extend(&blank[HEADER_BYTES..][..LAYERS_BYTES]);
        let absent = if version == 2 { OUTPUT_BUCKETS * FIRST_LAYER * TALLIES } else { 0 };
        len = blank.len() - size_of::<u32>() - absent;
    }
    file.extend(weights.repeat(len.div_ceil(weights.len())));
    file.truncate(len);
    file.extend(crc32fast::hash(&file).to_le_bytes());
    Some(file)
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = completed(input);
    if let Ok(network) = Network::from_bytes(file.as_deref().unwrap_or(input)) {
        rocada_fuzz::check_search(&Position::start(), Evaluator::Network(Arc::new(network)));
    }
});
