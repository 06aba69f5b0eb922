//! The trainer's commands, from generating shards to a network that the engine loads.

mod runs;
mod version_1;

use std::fs;
use std::path::Path;
use std::process::{Child, Command};
use std::time::Duration;

use assert_cmd::assert::Assert;
use assert_cmd::prelude::*;
use rocada::chess::{Position, Variant};
use rocada::internal::Network;
use tempfile::TempDir;

const TRAIN: &str = "train 1.shard 2.shard --validation 2.shard --batch 1024 --rate 0.005";
const SHAPE: &str = "--width 128 --king-buckets 1";

fn command(folder: &Path, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rocada-trainer"));
    command.current_dir(folder).args(line.split_whitespace());
    command
}

fn run(folder: &Path, line: &str) -> Assert {
    command(folder, line).assert()
}

fn assert_refused(folder: &Path, line: &str, reason: &str) {
    let assert = run(folder, line).code(1);
    let message = String::from_utf8_lossy(&assert.get_output().stderr);
    assert!(message.contains(reason), "{line}: {message}");
}

fn generate(folder: &Path, seed: u32, name: &str) {
    run(folder, &format!("generate --search 1 --positions 4096 --seed {seed} --output {name}"))
        .success();
}

fn folder_with_shards() -> TempDir {
    let folder = TempDir::new().unwrap();
    generate(folder.path(), 1, "1.shard");
    generate(folder.path(), 2, "2.shard");
    folder
}

fn validation_losses(run: &Path) -> Vec<f64> {
    let log = fs::read_to_string(run.join("loss.csv")).unwrap();
    log.lines().skip(1).map(|line| line.split(',').nth(2).unwrap().parse().unwrap()).collect()
}

fn kill_after_first_checkpoint(mut child: Child, run: &Path) {
    while !run.join("checkpoint").exists() && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
}

#[test]
fn a_seed_decides_its_shard_and_repeats_are_counted_once() {
    let folder = folder_with_shards();
    let folder = folder.path();
    generate(folder, 1, "again.shard");
    let read = |name| fs::read(folder.join(name)).unwrap();
    assert!(read("1.shard") == read("again.shard"));
    assert!(read("1.shard")[24..] != read("2.shard")[24..]);
    run(folder, "inspect 1.shard again.shard").stdout("8192 positions, about 4096 distinct\n");
}

#[test]
fn openings_in_utf16_give_the_same_shard() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    let text = "\u{feff}4k3/pppp4/8/8/8/8/PPPP4/R3K3 w Q - id \"rook up\";\r\n";
    fs::write(folder.join("narrow"), text).unwrap();
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.join("wide"), wide).unwrap();
    let shard = |openings: &str| {
        let line = format!("generate --search 1 --positions 512 --seed 1 --output x {openings}");
        run(folder, &line).success();
        fs::read(folder.join("x")).unwrap()
    };
    assert!(shard("--openings narrow") == shard("--openings wide"));
    assert!(shard("--openings narrow") != shard(""));
}

#[test]
fn training_learns_and_a_killed_run_ends_with_the_same_network() {
    let folder = folder_with_shards();
    let folder = folder.path();
    // Fewer games would be learnt by heart, with little gain on the held-out ones.
    run(folder, "generate --search 1 --positions 16384 --seed 1 --output 1.shard").success();
    let train =
        |output| format!("{TRAIN} {SHAPE} --samples 61440 --save-every 5 --output {output}");
    run(folder, &train("whole")).success();
    let losses = validation_losses(&folder.join("whole"));
    assert!(losses[losses.len() - 1] < 0.8 * losses[0], "{losses:?}");
    let network = Network::load(&folder.join("whole/network.nnue")).unwrap();
    let fen = "4k3/pp6/8/8/8/8/PPPPPPPP/RNBQKBNR w";
    assert!(network.evaluate(&Position::from_fen(fen, Variant::Standard).unwrap()) > 300);

    kill_after_first_checkpoint(
        command(folder, &train("cut")).spawn().unwrap(),
        &folder.join("cut"),
    );
    run(folder, &format!("{} --threads 1", train("cut"))).success();
    let file = |run: &str| fs::read(folder.join(run).join("network.nnue")).unwrap();
    assert!(file("cut") == file("whole"));

    run(folder, &format!("{TRAIN} --samples 1024 --continue-from whole/network.nnue --output on"))
        .success();
    assert!(validation_losses(&folder.join("on"))[0] < losses[0]);
}

#[test]
fn bad_files_are_refused_with_the_reason() {
    let folder = folder_with_shards();
    let folder = folder.path();
    let shard = fs::read(folder.join("1.shard")).unwrap();
    fs::write(folder.join("short.shard"), &shard[..1000]).unwrap();
    fs::write(folder.join("future.shard"), [&shard[..8], &[3], &shard[9..]].concat()).unwrap();
    fs::write(folder.join("text"), "8/8/8/8/8/8/8/8 w - -\n").unwrap();
    assert_refused(folder, "inspect short.shard", "size does not match");
    assert_refused(folder, "inspect future.shard", "version 3");
    assert_refused(folder, "inspect text", "not a shard");
    assert_refused(folder, "generate --seed 1 --output x --teacher text", "Stockfish 15.1");
    assert_refused(folder, "generate --seed 1 --output x --search 1 --openings text", "line 1");
    assert_refused(folder, "generate --seed 1 --search 1 --output text", "another kind of thing");
    assert_refused(folder, "human fit --output text 1.shard", "another kind of thing");
    fs::write(folder.join("loss.csv"), "date,amount\n").unwrap();
    assert_refused(folder, &format!("{TRAIN} --samples 1 --output ."), "another kind of thing");
    assert_eq!(fs::read(folder.join("text")).unwrap(), b"8/8/8/8/8/8/8/8 w - -\n");
    let on_itself = "train 1.shard --validation 1.shard --samples 1 --output run";
    assert_refused(folder, on_itself, "needs a shard");

    let train = |samples| format!("{TRAIN} {SHAPE} --samples {samples} --output run");
    run(folder, &train(1024)).success();
    assert_refused(folder, &train(2048), "other settings");
    let mut checkpoint = fs::read(folder.join("run/checkpoint")).unwrap();
    checkpoint[5000] ^= 1;
    fs::write(folder.join("run/checkpoint"), checkpoint).unwrap();
    assert_refused(folder, &train(1024), "damaged");
}

#[test]
fn the_shipped_network_survives_its_arrays_and_wrong_ones_are_refused() {
    let nets = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../nets");
    let arrays =
        run(&nets, "arrays from-network rocada.nnue").success().get_output().stdout.clone();
    let to_network = |arrays: &[u8]| {
        assert_cmd::Command::from_std(command(&nets, "arrays to-network"))
            .write_stdin(arrays)
            .assert()
    };
    let file = fs::read(nets.join("rocada.nnue")).unwrap();
    assert!(to_network(&arrays).success().get_output().stdout == file);
    for wrong in [&[][..], &arrays[..arrays.len() - 1], &arrays[40..], &arrays.repeat(2)] {
        to_network(wrong).code(1).stdout("");
    }
    assert_refused(&nets, "arrays from-teacher rocada.nnue", "Stockfish 15.1");
}

#[test]
fn a_shard_gets_its_folder_and_one_too_small_to_train_on_is_named() {
    let folder = folder_with_shards();
    run(folder.path(), "generate --search 1 --positions 100 --seed 3 --output new/3.shard")
        .success();
    let line = "train 1.shard new/3.shard --validation 2.shard --output run --samples 1024 \
        --width 128 --batch 1024";
    let assert = run(folder.path(), line).success();
    assert!(String::from_utf8_lossy(&assert.get_output().stderr).contains("skipping new/3.shard"));
}
