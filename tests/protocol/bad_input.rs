//! Bad input gets one clear line, and nothing that is printed can be misread.

use rocada::chess::Position;

use crate::client::{
    Client, MATE_IN_ONE, MATED, STALEMATED, after, assert_cannot_be_misread, engine, lines, piped,
    piped_bytes,
};

#[test]
fn untidy_input_is_ordinary() {
    let input =
        "\u{feff}NEW\r\n\r\n# a comment\r\n\tSetBoard\t6k1/5ppp/8/8/8/8/8/R3K3 w\r\nSD  3\r\nGo";
    assert_eq!(piped_bytes(&mut engine(), input.into()), ["move a1a8", "1-0 {White mates}"]);
}

#[test]
fn each_mistake_gets_one_line_and_changes_nothing() {
    let mut client = Client::cecp();
    client.ask("force; e4");
    let fen = client.fen();
    for mistake in [
        "frobnicate",
        "remove",
        "memory 0",
        "memory 1000000",
        "cores 0",
        "time soon",
        "level 40",
        "sd -1",
        "variant atomic",
        "option Nonsense=1",
        "option MultiPV=0",
        "option DrawScore=draw",
        "exclude e2e4",
        "go depth 3",
        "e2e4",
        "usermove board?",
    ] {
        let output = client.ask(mistake);
        let start = if mistake.contains("board") || mistake == "e2e4" {
            "Illegal move ("
        } else {
            "Error ("
        };
        assert!(output.len() == 1 && output[0].starts_with(start), "{mistake}: {output:?}");
        assert_cannot_be_misread(&output[0]);
        assert_eq!(client.fen(), fen);
    }
    assert_eq!(client.ask("undo; undo"), ["Error (no move to take back): undo"]);
}

#[test]
fn unreadable_lines_are_refused_without_an_echo() {
    let input = [b"\xff\xfe go\n", "x".repeat(3 << 20).as_bytes(), b"\nping 1\n"].concat();
    let expected = [
        "Error (the line is not UTF-8): line skipped",
        "Error (the line is longer than 1 MiB): line skipped",
        "pong 1",
    ];
    assert_eq!(piped_bytes(&mut engine(), input), expected);
}

#[test]
fn an_illegal_position_blocks_play_until_the_next_good_one() {
    let mut client = Client::cecp();
    for (fen, reason) in [
        ("8/8/8/8/8/8/8/K7 w", "the black king is missing"),
        ("k7/8/8/8/8/8/8/KK6 w", "there is more than one white king"),
        ("k6P/8/8/8/8/8/8/K7 w", "a pawn stands on h8, a back rank"),
        ("k6R/8/8/8/8/8/8/K7 w", "the side not to move is in check"),
        ("", "the FEN is empty"),
    ] {
        let expected = [
            &format!("tellusererror Illegal position: {reason}"),
            "Illegal move (no valid position): e2e4",
            "Error (no valid position): go",
        ];
        assert_eq!(client.ask(&format!("setboard {fen}; e2e4; go")), expected);
    }
    assert_eq!(client.ask(&format!("sd 2; setboard {MATE_IN_ONE}; go"))[0], "move a1a8");
    client.ask("setboard nonsense; new");
    assert_eq!(client.fen(), Position::START_FEN);
}

#[test]
fn a_composed_position_is_accepted() {
    let fen = "k7/pp6/8/8/8/1QQQQQQQ/1QQQQ3/K7 b - - 0 1";
    assert_eq!(after("# FEN: ", &piped(&format!("setboard {fen}; d"))), [fen]);
}

#[test]
fn uci_never_gives_a_move_for_the_wrong_position() {
    for bad in ["fen 8/8/8/8/8/8/8/K7 w", "startpos moves e2e4 e2e4", "start"] {
        let mut client = Client::uci();
        let output = client.send(&format!("position {bad}; go depth 1")).through("bestmove");
        assert!(output[0].starts_with("info string Illegal "), "{output:?}");
        assert_eq!(output.last().unwrap(), "bestmove 0000");
        client.send(&format!("position fen {MATE_IN_ONE}; go depth 2"));
        assert_eq!(after("bestmove ", &client.rest()), ["a1a8"]);
    }
}

#[test]
fn go_with_no_legal_move_prints_the_result() {
    for (fen, result) in [(MATED, "1-0 {White mates}"), (STALEMATED, "1/2-1/2 {Stalemate}")] {
        assert_eq!(piped(&format!("setboard {fen}; go")), [result]);
        let output = piped(&format!("uci; position fen {fen}; go depth 3"));
        assert_eq!(after("info string ", &output), [result]);
        assert_eq!(after("bestmove ", &output), ["0000"]);
    }
}

#[test]
fn no_echo_note_or_log_line_can_be_misread() {
    let mut script = "xboard; protover 2; force; d; eval; help; bk".to_owned();
    for phrase in ["Draw", "White resigns", "x ... e2e4", "not found", "illegal time", "Draw\u{b}x"]
    {
        for command in ["", "usermove", "setboard", "option BookFile=", "egtpath syzygy", "ping"] {
            script += &format!("; {command} {phrase}; new; force");
        }
    }
    let output = piped_bytes(engine().env("RUST_LOG", "trace,x=Draw"), lines(&script).into_bytes());
    assert!(!after("# DEBUG ", &output).is_empty());
    for line in output {
        assert_cannot_be_misread(&line);
        let starts = ["#", "feature ", "Error (", "Illegal move (", "tellusererror ", " "];
        assert!(line.is_empty() || starts.iter().any(|start| line.starts_with(start)), "{line}");
    }
}

#[test]
fn notes_from_start_up_wait_until_they_are_safe() {
    for (handshake, last, note) in
        [("xboard; protover 2", "feature done=1", "# "), ("uci", "uciok", "info string ")]
    {
        let mut command = engine();
        command.args(["--option", "BookFile=no-such-book.bin"]);
        let output = piped_bytes(&mut command, lines(handshake).into_bytes());
        let [.., before, after] = &output[..] else { panic!("{output:?}") };
        assert!(before == last && after.starts_with(note), "{output:?}");
    }
}
