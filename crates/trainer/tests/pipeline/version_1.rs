//! Files that the first release wrote, in `version-1`.
//!
//! Its trainer made them by `generate --search 1` and by the command in `TRAIN`, from a network with
//! repeating weights, which compress well.

use std::{fs, io};

use flate2::read::GzDecoder;
use rocada::chess::{Position, Variant};
use rocada::engine::Engine;
use rocada::internal::Network;
use tempfile::TempDir;

use super::{assert_refused, run};

const TRAIN: &str = "train 1.shard --validation 2.shard --batch 1024 --samples 2048 --output .";

fn released_files() -> TempDir {
    let folder = TempDir::new().unwrap();
    let create = |name| fs::File::create(folder.path().join(name)).unwrap();
    let unpack = |name, packed: &[u8]| io::copy(&mut GzDecoder::new(packed), &mut create(name));
    unpack("checkpoint", include_bytes!("version-1/checkpoint.gz")).unwrap();
    unpack("released.nnue", include_bytes!("version-1/network.nnue.gz")).unwrap();
    fs::write(folder.path().join("1.shard"), include_bytes!("version-1/1.shard")).unwrap();
    fs::write(folder.path().join("2.shard"), include_bytes!("version-1/2.shard")).unwrap();
    folder
}

#[test]
fn shards_are_read_and_a_checkpoint_yields_the_release_s_network() {
    let folder = released_files();
    let folder = folder.path();
    assert_refused(folder, TRAIN, "network.nnue now holds that network");
    let read = |name| fs::read(folder.join(name)).unwrap();
    assert!(read("network.nnue") == read("released.nnue"));
    run(folder, "inspect 1.shard 2.shard").stdout("320 positions, about 320 distinct\n");
    run(folder, &format!("{TRAIN}/new --width 128")).success();
    assert_refused(folder, &format!("{TRAIN}/on --continue-from released.nnue"), "plain network");
}

/// Version 0.1's trainer paused this run after its first step. Most neurons began dead and the shard
/// repeats two positions, so that the checkpoint compresses.
#[test]
fn a_layered_checkpoint_resumes_to_the_network_that_its_own_trainer_reached() {
    let folder = released_files();
    let folder = folder.path();
    let mut packed = GzDecoder::new(&include_bytes!("version-1/layered-checkpoint.gz")[..]);
    io::copy(&mut packed, &mut fs::File::create(folder.join("checkpoint")).unwrap()).unwrap();
    let shard = fs::read(folder.join("1.shard")).unwrap();
    let (header, samples) = shard.split_at(24);
    fs::write(folder.join("1.shard"), [header, &samples[..2 * 28].repeat(128)].concat()).unwrap();

    run(folder, &format!("{TRAIN} --width 128 --king-buckets 1 --rate 0.05")).success();
    let network = fs::read(folder.join("network.nnue")).unwrap();
    let checksum = u32::from_le_bytes(*network.last_chunk().unwrap());
    assert_eq!(checksum, 0x6c0e_0325);
}

#[test]
fn a_network_gives_the_release_s_values_and_loads_through_eval_file() {
    let folder = released_files();
    let path = folder.path().join("released.nnue");
    let network = Network::load(&path).unwrap();
    let value = |fen| network.evaluate(&Position::from_fen(fen, Variant::Standard).unwrap());
    assert_eq!(value("r3k2r/1P4p1/8/2pP1P2/1p6/8/P1P3p1/R3K2R w KQkq c6"), 257);
    assert_eq!(value("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"), -686);

    let mut engine = Engine::new();
    let built_in = engine.static_evaluation();
    engine.set_option("EvalFile", path.to_str().unwrap()).unwrap();
    assert!(engine.take_notes().is_empty());
    assert_ne!(engine.static_evaluation(), built_in);
}
