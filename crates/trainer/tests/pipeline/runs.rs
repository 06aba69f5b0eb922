//! The steps of `scripts/make-network`, and what keeps them from losing or inventing a result.

use std::collections::BTreeSet;
use std::fs;

use super::{SHAPE, TRAIN, assert_refused, folder_with_shards, run, validation_losses};

fn last_number(folder: &std::path::Path, line: &str) -> f64 {
    let output = run(folder, line).success().get_output().stdout.clone();
    String::from_utf8(output).unwrap().split_whitespace().last().unwrap().parse().unwrap()
}

#[test]
fn a_paused_run_ends_with_the_same_network_whose_loss_the_engine_confirms() {
    let folder = folder_with_shards();
    let folder = folder.path();
    run(folder, "generate --search 1 --positions 16384 --seed 1 --output 1.shard").success();
    let train = |rest| format!("{TRAIN} {SHAPE} --samples 40960 --save-every 5 {rest}");
    let reported = last_number(folder, &train("--output whole"));
    assert!(reported < 0.8 * validation_losses(&folder.join("whole"))[0]);
    let in_engine = last_number(folder, "inspect 2.shard --network whole/network.nnue");
    assert!((in_engine / reported - 1.0).abs() < 0.02, "{in_engine} against {reported}");

    run(folder, &train("--output cut --pause-at 12288")).success();
    assert_eq!(validation_losses(&folder.join("cut")).len(), 3);
    run(folder, &train("--output cut --threads 1")).success();
    let network = |run: &str| fs::read(folder.join(run).join("network.nnue")).unwrap();
    assert!(network("cut") == network("whole"));
}

#[test]
fn a_run_that_ends_worse_than_its_start_says_so_and_keeps_the_start() {
    let folder = folder_with_shards();
    let folder = folder.path();
    let first_loss = last_number(folder, &format!("{TRAIN} {SHAPE} --samples 8192 --output start"));
    let ruinous = "train 1.shard --validation 2.shard --batch 1024 --rate 0.9 --samples 2048 \
        --continue-from start/network.nnue --output on";
    let output = run(folder, ruinous).success().get_output().clone();
    assert!(String::from_utf8_lossy(&output.stderr).contains("began with is kept"));
    assert!(validation_losses(&folder.join("on"))[0] > 1.1 * first_loss);
    let network = |run: &str| fs::read(folder.join(run).join("network.nnue")).unwrap();
    assert!(network("on") == network("start"));
}

#[test]
fn explored_positions_are_not_trained_on_without_labels() {
    let folder = folder_with_shards();
    let folder = folder.path();
    run(folder, "generate --explore 50 --positions 2000 --seed 1 --output 1.shard").success();
    run(folder, "inspect 1.shard").stdout("2000 positions, about 2000 distinct\n");
    assert_refused(folder, &format!("{TRAIN} --samples 1 --output run"), "without a teacher");
    assert_refused(folder, "generate --explore 1 --seed 1 --output x --syzygy .", "no Syzygy");
}

#[test]
fn starts_come_unlabelled_and_endings_have_four_or_five_men() {
    let folder = folder_with_shards();
    let folder = folder.path();
    let men = |flags: &str| {
        run(
            folder,
            &format!("generate --starts {flags} --positions 200 --seed 1 --output 1.shard"),
        )
        .success();
        let shard = fs::read(folder.join("1.shard")).unwrap();
        let count = |sample: &[u8]| sample[..8].iter().map(|rank| rank.count_ones()).sum();
        shard[24..].chunks_exact(28).map(count).collect::<BTreeSet<u32>>()
    };
    assert_eq!(men("--endings"), [4, 5].into());
    assert_eq!(men("").last(), Some(&32));
    assert_refused(folder, &format!("{TRAIN} --samples 1 --output run"), "without a teacher");
}

#[test]
fn a_changed_byte_of_a_shard_is_noticed() {
    let folder = folder_with_shards();
    let shard = fs::read(folder.path().join("1.shard")).unwrap();
    // In the seed, in a score and in the mark of a labelled shard.
    for offset in [16, 24 + 26, shard.len() - 8] {
        let mut changed = shard.clone();
        changed[offset] ^= 1;
        fs::write(folder.path().join("changed"), changed).unwrap();
        assert_refused(folder.path(), "inspect changed", "checksum");
    }
}

#[test]
fn success_means_a_trained_network_and_no_input_is_written_over() {
    let folder = folder_with_shards();
    let folder = folder.path();
    run(folder, &format!("{TRAIN} {SHAPE} --samples 0 --output run")).code(2);
    let train = format!("{TRAIN} {SHAPE} --samples 1024 --output run");
    run(folder, &train).success();
    let path = folder.join("run/network.nnue");
    let network = fs::read(&path).unwrap();
    fs::remove_file(&path).unwrap();
    run(folder, &train).success();

    fs::hard_link(&path, folder.join("alias")).unwrap();
    let onto_start = format!("{TRAIN} --samples 1024 --continue-from alias --output run");
    assert_refused(folder, &onto_start, "is an input");
    let onto_player = "generate --search 1 --seed 1 --network alias --output run/network.nnue";
    assert_refused(folder, onto_player, "is an input");
    assert!(fs::read(&path).unwrap() == network);
}
