//! Inputs of the kinds that have broken other engines.

use rocada::chess::Position;

use crate::client::{Client, MATE_IN_ONE, Post, after, field};

const KNIGHTS_OUT_AND_BACK: &str = "g1f3 g8f6 f3g1 f6g8 ";

/// Runs the clocks on nodes, so that the time spent does not depend on the machine.
fn milliseconds_spent(commands: &str) -> i64 {
    let output = Client::cecp().ask(&format!("post; nps 100000; {commands}"));
    assert_eq!(after("move ", &output).len(), 1);
    Post::last(&output).nodes / 100
}

fn assert_legal_first_move(output: &[String]) {
    let mv = field(output.last().unwrap(), "bestmove");
    assert!(Position::start().parse_move(mv).is_ok(), "{output:?}");
}

#[test]
fn the_increment_is_not_spent_before_it_arrives() {
    assert!(milliseconds_spent("level 1 0:01 2; time 30; otim 30; go") <= 300);
}

#[test]
fn level_cancels_an_earlier_st() {
    assert!(milliseconds_spent("st 10.0; level 0 0:01 0.0; time 100; otim 100; go") <= 400);
}

#[test]
fn a_long_game_gets_a_move() {
    let moves = KNIGHTS_OUT_AND_BACK.repeat(500);
    let mut client = Client::uci();
    client.send(&format!("position startpos moves {moves}; go depth 3"));
    assert_legal_first_move(&client.through("bestmove"));
}

#[test]
fn a_long_game_can_be_undone() {
    let moves = KNIGHTS_OUT_AND_BACK.repeat(500).replace(' ', ";");
    let mut client = Client::cecp();
    assert_eq!(client.ask(&format!("force; {moves} {}", "undo;".repeat(2000))), [""; 0]);
    assert_eq!(client.fen(), Position::START_FEN);
}

#[test]
fn nothing_is_claimed_from_a_pondered_position() {
    let mut client = Client::cecp();
    let mut output =
        client.ask("force; setboard 4k3/7r/8/8/8/8/R7/4K3 w - - 98 80; hard; st 1; go");
    output.extend(client.rest());
    output.retain(|line| !line.starts_with("Hint: "));
    assert!(output.len() == 1 && output[0].starts_with("move "), "{output:?}");
}

#[test]
fn a_lost_position_gets_a_move() {
    let output = Client::cecp().ask("force; setboard 7k/8/8/8/8/8/1QR5/K7 b - - 0 1; st 1; go");
    assert!(output.len() == 1 && output[0].starts_with("move h8"), "{output:?}");
}

#[test]
fn a_promotion_has_its_letter() {
    let output = Client::cecp().ask("force; setboard 8/8/8/8/8/4k3/p7/4K3 b - - 0 1; sd 3; go");
    assert!(["move a2a1q", "move a2a1r"].contains(&output[0].as_str()), "{output:?}");
    assert_eq!(output[1..], ["0-1 {Black mates}"]);
}

#[test]
fn a_root_that_is_drawn_by_rule_gets_a_move() {
    let moves = KNIGHTS_OUT_AND_BACK.repeat(2);
    let mut client = Client::uci();
    client.send(&format!("position startpos moves {moves}; go movetime 100"));
    assert_legal_first_move(&client.through("bestmove"));
}

#[test]
fn a_found_mate_does_not_end_an_endless_search() {
    let mut client = Client::uci();
    let mut output =
        client.send(&format!("position fen {MATE_IN_ONE}; go infinite")).through("info depth 5 ");
    std::thread::sleep(std::time::Duration::from_millis(200));
    output.extend(client.send("isready").through("readyok"));
    assert_eq!(after("bestmove ", &output), [""; 0]);
    client.send("stop");
    assert_eq!(after("bestmove ", &client.rest()), ["a1a8"]);
}

#[test]
fn stop_never_overtakes_go() {
    let mut client = Client::uci();
    client.send(&"position startpos; go ponder wtime 1000 btime 1000; stop;".repeat(300));
    for _ in 0..300 {
        assert_legal_first_move(&client.through("bestmove"));
    }
    assert_eq!(client.rest(), [""; 0]);
}

#[test]
fn the_engine_does_not_outlive_its_client() {
    let mut client = Client::cecp();
    client.send("analyze");
    assert!(Position::start().parse_move(&Post::last(&client.rest()).moves[0]).is_ok());
}

#[test]
fn a_false_castling_right_brings_no_rook() {
    let mut client = Client::cecp();
    let output = client.ask("force; setboard 4k3/p7/8/8/8/8/P7/4K3 w KQkq - 0 1; usermove e1g1");
    assert_eq!((after("# dropped", &output).len(), after("Illegal move", &output).len()), (4, 1));
    assert_eq!(client.fen(), "4k3/p7/8/8/8/8/P7/4K3 w - - 0 1");
}

#[test]
fn a_move_with_trailing_junk_is_refused_whole() {
    let mut client = Client::cecp();
    assert_eq!(after("Illegal move", &client.ask("usermove e2e4e5; usermove e2e4 e5")).len(), 2);
    assert_eq!(client.fen(), Position::START_FEN);
}
