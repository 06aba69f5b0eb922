//! Every file of the public perft collection. `ROCADA_PERFT_LIMIT` raises the largest count tried.

use std::path::Path;
use std::{env, fs};

use rocada::internal::perft;

use crate::positions::position;

const DEFAULT_LIMIT: u64 = 300_000;

#[test]
#[ignore = "needs the public test data"]
fn every_count_matches() {
    let data = env::var_os("ROCADA_TEST_DATA").expect("ROCADA_TEST_DATA names the data folder");
    let limit = env::var("ROCADA_PERFT_LIMIT").map_or(DEFAULT_LIMIT, |text| text.parse().unwrap());
    let files: Vec<_> = fs::read_dir(Path::new(&data).join("perft")).unwrap().collect();
    assert!(!files.is_empty());

    for file in files {
        let path = file.unwrap().path();
        let text = fs::read_to_string(&path).unwrap();
        let mut counts = read_counts(&text);
        counts.retain(|&(_, _, leaves)| leaves <= limit);
        assert!(!counts.is_empty(), "nothing to check in {}", path.display());
        for &(fen, depth, leaves) in &counts {
            assert_eq!(perft(&position(fen), depth), leaves, "{fen} at depth {depth}");
        }
        println!("{}: {} counts match", path.display(), counts.len());
    }
}

/// Reads `FEN ;D1 20 ;D2 400` lines, and `epd FEN` lines followed by `perft 1 20` lines.
fn read_counts(text: &str) -> Vec<(&str, u32, u64)> {
    let (mut counts, mut fen) = (Vec::new(), "");
    let lines = text.lines().filter(|line| !line.starts_with('#') && !line.starts_with("id "));
    for field in lines.flat_map(|line| line.split(';')).map(str::trim) {
        if field.contains('/') {
            fen = field.trim_start_matches("epd ");
        } else if !field.is_empty() {
            let figures = field.trim_start_matches("perft ").trim_start_matches('D');
            let (depth, leaves) = figures.split_once(' ').expect(field);
            counts.push((fen, depth.parse().expect(field), leaves.trim().parse().expect(field)));
        }
    }
    counts
}
