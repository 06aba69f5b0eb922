//! Compressed input, as other programs write it.

use std::io::Write;
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::{PROGRAM, Run, assert_has, run};

/// `1. e4 *` and a line break, from gzip, bzip2 and pzstd, whose files begin as Lichess's do.
const ARCHIVES: [&[u8]; 3] = [
    b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x33\xd4\x53\x48\x35\x51\xd0\xe2\x02\x00\
      \x60\x3f\x03\x2d\x08\x00\x00\x00",
    b"\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x58\x47\x6c\xa2\x00\x00\x02\xd9\x00\x00\
      \x10\x40\x11\x24\x00\x02\x00\x20\x00\x22\x1a\x66\xa6\x21\x80\xe2\x40\xf7\x45\xdc\
      \x91\x4e\x14\x24\x16\x11\xdb\x28\x80",
    b"\x50\x2a\x4d\x18\x04\x00\x00\x00\x15\x00\x00\x00\x28\xb5\x2f\xfd\x04\x58\x41\x00\
      \x00\x31\x2e\x20\x65\x34\x20\x2a\x0a\x21\xf8\xf4\xb3",
];
const ANNOTATE: [&str; 4] = ["annotate", "-", "--depth", "1"];

fn status_and_games(run: Run) -> (i32, usize) {
    (run.code, run.stdout.matches("1. e4 {").count())
}

#[test]
fn joined_archives_are_read_and_a_cut_one_is_refused() {
    for archive in ARCHIVES {
        assert_eq!(status_and_games(run(&ANNOTATE, archive.repeat(2))), (0, 2));
        let cut = run(&ANNOTATE, &archive[..archive.len() - 3]);
        assert_eq!(cut.code, 1);
        assert_has(&cut.stderr, "damaged or cut short");
    }
}

#[test]
fn zeros_after_an_archive_are_padding() {
    for archive in ARCHIVES {
        let padded = [archive, &[0; 700]].concat();
        assert_eq!(status_and_games(run(&ANNOTATE, padded.repeat(2))), (0, 2));
        assert_has(&run(&ANNOTATE, [&padded[..], b"something else"].concat()).stderr, "damaged");
    }
}

#[test]
fn a_long_window_is_read_up_to_the_largest_that_zstd_makes() {
    let with_window = |power: u8| {
        let mut frame = ARCHIVES[2][12..].to_vec();
        frame[5] = (power - 10) << 3;
        run(&ANNOTATE, frame.repeat(2))
    };
    assert_eq!([28, 31].map(with_window).map(status_and_games), [(0, 2); 2]);
    let refusal = "rocada: cannot read -: it was packed with a window of more than 2 GiB\n";
    assert_eq!(with_window(32).stderr, refusal);
}

#[test]
fn the_first_bytes_may_arrive_alone() {
    for archive in ARCHIVES {
        let mut command = Command::new(PROGRAM);
        command.args(ANNOTATE).stdin(Stdio::piped()).stdout(Stdio::piped());
        let child = command.spawn().unwrap();
        for (piece, pause) in [(&archive[..1], 300), (&archive[1..9], 50), (&archive[9..], 0)] {
            child.stdin.as_ref().unwrap().write_all(piece).unwrap();
            thread::sleep(Duration::from_millis(pause));
        }
        assert_has(&String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout), "1. e4 {");
    }
}
