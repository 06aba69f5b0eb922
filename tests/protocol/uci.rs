//! UCI as cutechess-cli, python-chess and lichess-bot speak it.

use rocada::chess::Position;

use crate::client::{CASTLING_MATES_960, Client, MATE_IN_ONE, Post, after, field, piped};

fn best_move(commands: &str) -> String {
    let output = Client::uci().send(commands).through("bestmove");
    field(output.last().unwrap(), "bestmove").to_owned()
}

#[test]
fn the_options_of_lichess_bot_are_declared_and_taken() {
    let declared = piped("uci");
    let mut client = Client::uci();
    for (name, value) in [
        ("Move Overhead", "100"),
        ("Threads", "2"),
        ("Hash", "32"),
        ("SyzygyPath", "./syzygy/"),
        ("UCI_ShowWDL", "true"),
    ] {
        assert_eq!(after(&format!("option name {name} type "), &declared).len(), 1);
        let output = client
            .send(&format!("setoption name {name} value {value}; isready"))
            .through("readyok");
        assert!(!output.concat().contains("Error"), "{output:?}");
    }
    client.send("go wtime 1 btime 1").through("bestmove");
}

#[test]
fn every_limit_ends_the_search() {
    for limit in [
        "depth 3",
        "nodes 500",
        "movetime 20",
        "mate 1",
        "wtime 900 btime 900 winc 10 binc 10 movestogo 40",
    ] {
        assert_eq!(best_move(&format!("position fen {MATE_IN_ONE}; go {limit}")), "a1a8");
    }
    assert_ne!(best_move("go wtime -50 btime 900"), "0000");
}

#[test]
fn the_search_for_a_mate_that_is_not_there_ends() {
    let output = piped("position fen 4k3/4p3/8/8/8/8/4P3/4K3 w; go mate 4");
    assert_eq!(after("info string ", &output), ["there is no mate in 4"]);
    assert_ne!(after("bestmove ", &output), ["0000"]);
}

#[test]
fn a_mate_that_pruning_hides_is_proved_even_while_pondering() {
    let position = "position fen n1N3br/2p1Bpkr/1pP2R1b/pP3Pp1/P5P1/1P1p4/p2P4/K7 w";
    for go in ["go mate 2 nodes 400000", "go ponder mate 2; ponderhit"] {
        let output = Client::uci().send(&format!("{position}; {go}")).through("bestmove");
        assert_eq!(after("info string ", &output), ["the shortest mate is in 2"]);
        assert_eq!(field(&output[output.len() - 2], "mate"), "2");
    }
}

#[test]
fn a_long_search_shows_its_current_move_and_its_bounds_and_ends_with_its_line() {
    let mut client = Client::uci();
    client.send("go infinite");
    let (mut current, mut has_bound) = (None, false);
    while current.is_none() || !has_bound {
        let line = client.line();
        has_bound |= line.contains("bound ");
        current = Some(line).filter(|line| line.contains(" currmove ")).or(current);
    }
    let current = current.unwrap();
    assert!(Position::start().parse_move(field(&current, "currmove")).is_ok());
    assert!((1..=20).contains(&field(&current, "currmovenumber").parse().unwrap()));
    let output = client.send("stop").through("bestmove");
    assert_eq!(
        field(&output[output.len() - 2], "pv"),
        field(&output[output.len() - 1], "bestmove")
    );
}

#[test]
fn each_way_to_limit_the_strength_is_declared_and_works() {
    let rating = |options: &[(&str, &str)]| {
        let set = options.iter().map(|(name, to)| format!("setoption name {name} value {to}; "));
        let output = piped(&format!("{}uci", set.collect::<String>()));
        assert!(
            options
                .iter()
                .all(|(name, _)| after(&format!("option name {name} "), &output).len() == 1)
        );
        after("id name ", &output)[0].split_once('(').map(|(_, rating)| rating.to_owned())
    };
    let matching = ("Match Opponent", "true");
    for (options, elo) in [
        (&[("Skill Level", "5")][..], Some(1000)),
        (&[("Level", "5"), ("Skill Level", "20")], Some(1000)),
        (&[matching, ("UCI_Opponent", "GM 2345 human Player 1")], Some(2345)),
        (&[matching, ("UCI_Opponent", "none none computer 1500")], None),
        (&[("UCI_Opponent", "none 1200 human Guest")], None),
        (&[("UCI_Elo", "800")], None),
    ] {
        assert_eq!(rating(options), elo.map(|elo| format!("{elo} Elo)")), "{options:?}");
    }
}

#[test]
fn a_rating_without_its_switch_gets_one_note() {
    let output = piped("setoption name UCI_Elo value 800; go depth 1; go depth 1");
    assert_eq!(
        after("info string ", &output),
        ["UCI_Elo has no effect until UCI_LimitStrength is true"]
    );
}

#[test]
fn searchmoves_narrows_the_choice() {
    let position = format!("position fen {MATE_IN_ONE}");
    assert_eq!(best_move(&format!("{position}; go searchmoves e1d1 e1e8 depth 3")), "e1d1");
    assert_eq!(best_move(&format!("{position}; go depth 1 searchmoves 0000")), "0000");
}

#[test]
fn a_pondered_move_is_held_until_the_hit() {
    let mut client = Client::uci();
    let mut output = client.send("go ponder depth 2").through("info depth 4 ");
    output.extend(client.send("isready").through("readyok"));
    assert_eq!(after("bestmove", &output), [""; 0]);
    assert!(client.send("ponderhit").through("bestmove").pop().unwrap().contains(" ponder "));
}

#[test]
fn each_go_gets_one_best_move_even_without_a_stop() {
    let output =
        piped("uci; stop; ponderhit; go infinite; go infinite; position startpos; go depth 2");
    assert_eq!(after("bestmove", &output).len(), 3);
}

#[test]
fn an_option_does_not_end_an_analysis() {
    let mut client = Client::uci();
    let output =
        client.send("go infinite; setoption name Hash value 2; isready").through("readyok");
    assert_eq!(after("bestmove", &output), [""; 0]);
    assert_eq!(after("bestmove", &client.rest()).len(), 1);
}

#[test]
fn chess960_castling_is_the_king_taking_its_rook() {
    let setup =
        format!("setoption name UCI_Chess960 value true; position fen {CASTLING_MATES_960}");
    assert_eq!(best_move(&format!("{setup}; go depth 2")), "f1g1");
    let castle = "position fen 4k3/8/8/8/8/8/8/4K2R w K; go depth 1 searchmoves e1h1";
    assert_eq!(best_move(castle), "e1g1");
    assert_eq!(best_move(&format!("{setup}; {castle}")), "e1h1");
}

#[test]
fn everything_but_the_protocol_is_an_info_string() {
    for command in ["d", "eval", "help", "frobnicate", "go depth x", "setoption name Hash value 0"]
    {
        let mut client = Client::uci();
        client.send(command);
        let output = client.rest();
        assert!(!output.is_empty() && output.iter().all(|line| line.starts_with("info string")));
    }
}

#[test]
fn the_protocol_can_be_switched_back() {
    assert_eq!(piped("uci; xboard; ping 1").last().unwrap(), "pong 1");
}

#[test]
fn unknown_words_do_not_keep_it_from_moving() {
    for go in ["joho go depth 2", "go depth 2 foo", "go foo 7 depth 2"] {
        assert_eq!(best_move(&format!("position fen {MATE_IN_ONE}; {go}")), "a1a8");
    }
}

#[test]
fn a_client_may_begin_without_the_handshake() {
    assert_eq!(piped("isready"), ["readyok"]);
    assert_eq!(after("bestmove", &piped("position startpos; go depth 1")).len(), 1);
    assert_eq!(piped("new; isready; ping 1").last().unwrap(), "pong 1");
}

#[test]
fn the_search_for_a_mate_ends_when_it_is_the_one_mated() {
    let output = piped("uci; position fen k7/8/1K6/8/8/p7/8/7R b; go mate 2");
    let mated: Vec<_> = output.iter().filter(|line| line.contains("score mate -")).collect();
    assert_eq!(field(mated[0], "depth"), field(mated[mated.len() - 1], "depth"));
}

#[test]
fn a_seed_repeats_the_search_in_every_game() {
    let output =
        piped(&format!("uci; setoption name Seed value 7{}", "; ucinewgame; go depth 7".repeat(3)));
    let ends = output.windows(2).filter(|pair| pair[1].starts_with("bestmove"));
    let ends: Vec<_> = ends.map(|pair| (field(&pair[0], "nodes"), &pair[1])).collect();
    assert_eq!(ends, [ends[0]; 3]);

    let output = piped(&format!("option Seed=7; post{}", "; new; sd 7; go".repeat(3)));
    let ends = output.windows(2).filter(|pair| pair[1].starts_with("move"));
    let ends: Vec<_> = ends.map(|pair| (Post::parse(&pair[0]).unwrap().nodes, &pair[1])).collect();
    assert_eq!(ends, [ends[0]; 3]);
}
