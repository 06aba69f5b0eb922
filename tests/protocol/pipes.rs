//! Scripts get everything done in order; live clients interrupt at once.

use std::io::{Seek, Write};
use std::process::Stdio;
use std::thread::sleep;
use std::time::Duration;

use rocada::chess::{GameInstance, Position};

use crate::client::{Client, MATE_IN_ONE, Post, after, engine, field, lines, piped, piped_bytes};

/// Well past the time in which a line counts as typed ahead.
const LATER: Duration = Duration::from_millis(300);

fn from_file(text: &str) -> Vec<String> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(lines(text).as_bytes()).unwrap();
    file.rewind().unwrap();
    Client::spawn(engine().stdin(file)).rest()
}

/// A client that has made no handshake, some way into a search that would take an hour.
fn long_into_a_search() -> Client {
    let mut client = Client::spawn(&mut engine());
    client.send("post; st 3600; go").through("1 ");
    sleep(LATER);
    client
}

#[test]
fn a_pipe_gets_its_move_at_the_full_depth() {
    for ending in ["quit", ""] {
        let output = piped(&format!("new; post; sd 6; go; {ending}"));
        assert_eq!((Post::last(&output).depth, after("move ", &output).len()), (6, 1));

        let output = piped(&format!("uci; position startpos; go depth 6; {ending}"));
        let [.., info, best] = &output[..] else { panic!("{output:?}") };
        assert_eq!((field(info, "depth"), field(info, "pv")), ("6", field(best, "bestmove")));
    }
}

#[test]
fn a_pipe_needs_no_limit_and_gets_nothing_but_the_move() {
    // The default clock, counted in nodes to keep the test short.
    let output = piped("new; nps 1000; go; quit");
    assert!(output.len() == 1 && output[0].starts_with("move "), "{output:?}");
    assert_eq!(after("bestmove ", &piped("uci; go; quit")).len(), 1);
}

#[test]
fn a_hundred_positions_get_a_hundred_answers_in_order() {
    let mirrored = "1k6/ppp5/8/8/8/8/8/3K3R w - - 0 1";
    let cecp = format!("sd 3; setboard {MATE_IN_ONE}; go; setboard {mirrored}; go;").repeat(50);
    let uci =
        format!("position fen {MATE_IN_ONE}; go depth 3; position fen {mirrored}; go depth 3;");
    let expected = ["a1a8", "h1h8"].repeat(50);
    for run in [piped, from_file] {
        assert_eq!(after("move ", &run(&cecp)), expected);
        assert_eq!(after("bestmove ", &run(&format!("uci; {}", uci.repeat(50)))), expected);
    }
}

#[test]
fn a_script_can_play_a_whole_game() {
    let output = piped(&format!("sd 2; {} d", "go;".repeat(200)));
    let mut game = GameInstance::default();
    for text in after("move ", &output) {
        game.play_text(text).unwrap();
    }
    assert!(game.moves().len() == 200 || !game.position().has_moves());
    assert_eq!(after("# FEN: ", &output), [game.position().to_fen()]);
}

#[test]
fn all_of_a_file_is_typed_ahead_even_a_recorded_handshake() {
    let output = from_file("xboard; protover 2; accepted ping; new; sd 5; go; force; quit");
    assert_eq!(after("move ", &output).len(), 1);
}

#[test]
fn move_now_in_a_script_is_for_the_search_before_it() {
    let output = piped("post; sd 6; go; ping 1; new; st 3600; go; ping 2; ?");
    let first_search = output.split(|line| line == "pong 1").next().unwrap();
    assert_eq!(Post::last(first_search).depth, 6);
    assert_eq!((after("move ", &output).len(), output.last().unwrap().as_str()), (2, "pong 2"));
}

#[test]
fn a_later_line_interrupts_in_silence() {
    let mut client = long_into_a_search();
    assert_eq!(after("move ", &client.ask("force")), [""; 0]);
    assert_eq!(client.fen(), Position::START_FEN);

    let mut client = long_into_a_search();
    client.send("quit");
    assert_eq!(after("move ", &client.rest()), [""; 0]);
}

#[test]
fn a_later_end_of_input_means_move_now() {
    assert_eq!(after("move ", &long_into_a_search().rest()).len(), 1);
}

#[test]
fn a_live_client_interrupts_from_the_first_moment() {
    assert_eq!(Client::cecp().ask("st 3600; go; force"), [""; 0]);
}

#[test]
fn a_later_uci_line_still_gets_the_best_move() {
    let mut client = Client::uci();
    client.send("go movetime 3600000").through("info");
    sleep(LATER);
    client.send("quit");
    assert_eq!(after("bestmove ", &client.rest()).len(), 1);
}

#[test]
fn the_end_of_input_ends_pondering_and_analysis() {
    assert_eq!(after("move ", &piped("hard; sd 3; go")).len(), 1);
    assert_eq!(Post::last(&piped(&format!("setboard {MATE_IN_ONE}; analyze"))).moves.len(), 1);
    assert_eq!(after("bestmove ", &piped("uci; go infinite")).len(), 1);
}

#[test]
fn a_closed_output_ends_the_process_quietly() {
    let mut child = engine().stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let mut input = child.stdin.take().unwrap();
    input.write_all(b"analyze\n").unwrap();
    let exit = child.wait_with_output().unwrap();
    assert!(exit.status.success() && exit.stderr.is_empty(), "{exit:?}");
}

#[test]
fn no_file_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = engine();
    command.current_dir(&folder).env("HOME", folder.path());
    piped_bytes(&mut command, lines("xboard; protover 2; sd 2; go; result 1-0 {}").into_bytes());
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
