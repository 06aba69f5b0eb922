//! The Hub protocol.

use crate::program::{Conversation, DRAUGHTS, run};

/// A `pos` line with White to move and these pieces.
fn pos(pieces: &[(usize, char)]) -> String {
    let letter =
        |square| pieces.iter().find(|piece| piece.0 == square).map_or('e', |piece| piece.1);
    format!("pos pos=W{}", (1..=50).map(letter).collect::<String>())
}

fn answers(script: impl Into<Vec<u8>>) -> Vec<String> {
    let output = run(DRAUGHTS, &[], script);
    assert!(output.errors.is_empty(), "clients read standard error as protocol");
    output.lines
}

#[test]
fn the_handshake_works_with_and_without_the_argument() {
    for arguments in [&[][..], &["hub"]] {
        let script = "hub\r\nset-param name=threads value=2\r\ninit\r\nping\r\nquit\r\nping\r\n";
        let lines = run(DRAUGHTS, arguments, script).lines;
        assert!(lines[0].starts_with("id name=Rocada version="));
        assert_eq!(lines[lines.len() - 3..], ["wait", "ready", "pong"]);
    }
}

#[test]
fn a_script_may_have_any_line_ending() {
    assert_eq!(answers("ping\rping\r\nping\n"), ["pong"; 3]);
}

#[test]
fn a_win_is_scored_by_its_distance() {
    let lines = answers(pos(&[(28, 'w'), (23, 'b')]) + "\nlevel depth=5\ngo think");
    assert!(lines[0].starts_with("info depth=1 score=99.99 "), "{lines:?}");
    assert_eq!(lines[1..], ["done move=28x19x23"]);
}

#[test]
fn every_kind_of_level_ends_in_a_move() {
    for level in [
        "depth=3",
        "nodes=2000",
        "move-time=0.01",
        "time=0.2",
        "moves=1 time=0.02",
        "time=-0.99 inc=1",
        "time=1e300 depth=2 novelty=\"a b\"",
    ] {
        let mut engine = Conversation::start(DRAUGHTS, &[]);
        let answer =
            engine.ask(&format!("pos start moves=\"32-28 19-23\"\nlevel {level}\ngo think"));
        assert!(answer.starts_with("done move=28x19x23"), "{level}: {answer}");
        let answer = engine.ask("new-game\npos start\ngo think");
        assert!(answer.starts_with("done move=3"), "{level}: {answer}");
    }
}

#[test]
fn a_search_without_a_running_clock_waits_to_be_told() {
    for (start, end) in [
        ("level infinite\ngo think", "stop"),
        ("level move-time=0\ngo analyze", "stop"),
        ("level move-time=0\ngo ponder", "stop"),
        ("level move-time=0\ngo ponder", "ponder-hit"),
    ] {
        let mut engine = Conversation::start(DRAUGHTS, &[]);
        assert_eq!(engine.ask(&format!("{start}\nping")), "pong");
        assert_eq!(engine.ask("ping"), "pong");
        assert!(engine.ask(end).starts_with("done move="));
    }
}

#[test]
fn the_end_of_input_completes_a_limited_search_and_stops_an_endless_one() {
    let lines = answers("level depth=7\ngo think\nlevel infinite\ngo analyze\n");
    assert!(lines[6].starts_with("info depth=7 ") && lines[7].starts_with("done "), "{lines:?}");
    assert!(lines[8..].last().unwrap().starts_with("done move="));
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    for line in [
        "pos",
        "pos pos=Wbb",
        "pos start moves=\"32-28 32-27\"",
        "pos start moves=\"32-28",
        "level",
        "level depth=deep",
        "level move-time=NaN",
        "set-param name=threads value=0",
        "set-param name=variant value=frisian",
    ] {
        let lines = answers(format!("{}\n{line}\ngo think\n", pos(&[(28, 'w'), (23, 'b')])));
        assert!(lines[0].starts_with("error message=\""), "{line}: {lines:?}");
        assert_eq!(lines.last().unwrap(), "done move=28x19x23", "{line}");
    }
}

#[test]
fn unknown_commands_are_skipped() {
    assert_eq!(
        answers(b"novelty a=1\n\xff\xfe\n\nset-param name=book value=true\nping\n"),
        ["pong"]
    );
}

#[test]
fn a_lost_game_still_gets_done() {
    let lines = answers(pos(&[(23, 'b')]) + "\ngo think");
    assert_eq!(lines, ["error message=\"there is no legal move\"", "done"]);
}

#[test]
fn level_lines_add_up_until_the_next_search() {
    let depths = |script: &str| {
        let lines = answers(script);
        let before_done = lines.windows(2).filter(|pair| pair[1].starts_with("done"));
        before_done.map(|pair| pair[0].split(' ').nth(1).unwrap().to_owned()).collect::<Vec<_>>()
    };
    let script = "level depth=3\nlevel nodes=9000000\nlevel time=9000\nlevel inc=1\ngo think\n";
    assert_eq!(depths(&format!("{script}go think\n")), ["depth=3"; 2]);
    assert_ne!(depths(&format!("{script}level nodes=50000\ngo think\n"))[1], "depth=3");
}

#[cfg(target_os = "linux")]
#[test]
fn memory_that_is_refused_does_not_stop_play() {
    let script = "set-param name=hash value=1024\nlevel depth=3\ngo think\n";
    let lines = run("sh", &["-c", "ulimit -v 800000 && exec \"$0\"", DRAUGHTS], script).lines;
    assert!(lines.concat().contains("no memory for the hash table"), "{lines:?}");
    assert!(lines.last().unwrap().starts_with("done move="));
}
