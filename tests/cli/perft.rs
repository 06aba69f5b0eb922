use crate::{assert_has, run};

const CASTLES: &str = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1";

#[test]
fn the_last_line_starts_with_the_count() {
    for (arguments, count) in [
        (&["perft", "3"][..], "8902 "),
        (&["perft", "3", "--divide"], "8902 "),
        (&["perft", "0", "--divide"], "1 "),
        (&["perft", "3", "--chess960", "--fen", "rkr5/8/8/8/8/8/8/5RKR w HFca -"], "10217 "),
    ] {
        let run = run(arguments, "");
        assert!(run.stdout.lines().last().unwrap().starts_with(count), "{run:?}");
    }
}

#[test]
fn divide_writes_castling_for_the_variant() {
    let standard = ["perft", "2", "--divide", "--fen", CASTLES];
    assert_has(&run(&standard, "").stdout, "\ne1g1: 3\n");
    assert_has(&run(&[&standard[..], &["--chess960"]].concat(), "").stdout, "\ne1h1: 3\n");
}

#[test]
fn bad_depths_and_positions_are_refused() {
    assert_eq!(run(&["perft", "100000"], "").code, 2);
    let run = run(&["perft", "1", "--fen", "8/8/8/8/8/8/8/K7 w"], "");
    assert_eq!((run.code, &run.stdout[..]), (1, ""));
    assert_has(&run.stderr, "the black king is missing");
}
