//! CECP as XBoard, cutechess-cli and python-chess speak it.

use rocada::chess::Position;

use crate::client::{CASTLING_MATES_960, Client, MATE_IN_ONE, MATED, Post, after, game_at, piped};

/// The next line of analysis that is at least `depth` deep.
fn analysis_at(client: &mut Client, depth: i64) -> Post {
    loop {
        if let Some(post) = Post::parse(&client.line()).filter(|post| post.depth >= depth) {
            return post;
        }
    }
}

#[test]
fn the_features_suit_every_client() {
    let output = piped("xboard; protover 2");
    assert!(output[0].starts_with("feature debug=1 "));
    assert_eq!(output.last().unwrap(), "feature done=1");
    let all = output.join(" ");
    for wanted in
        ["ping=1", "setboard=1", "sigint=0", "colors=0", "nps=1", "\"normal,fischerandom\""]
    {
        assert!(all.contains(wanted), "{wanted}");
    }
    assert!(!["sigterm", "san=1", "reuse=0"].iter().any(|unwanted| all.contains(unwanted)));
    let options = after("feature option=", &output);
    assert!(options.iter().all(|option| option.split(' ').nth(1).unwrap().starts_with('-')));
    assert!(options.contains(&"\"BookFile -file \""));
}

#[test]
fn routine_commands_draw_no_answer() {
    let routine = "rejected sigterm; memory 68; cores 1; new; random; level 40 5 0; post; hard; easy; \
        force; computer; name Deep Thought; rating 2600 1500; ics -; draw; ?; .; exit; result *; \
        result 1-0 {Black resigns}; option moveoverhead=30; option Move Overhead=30; option ClearHash";
    assert_eq!(Client::cecp().ask(routine), [""; 0]);
}

#[test]
fn moves_are_answered_except_in_force_mode() {
    let mut client = Client::cecp();
    for (commands, moves) in [
        ("sd 1; e2e4", 1),
        ("force; usermove nf3; undo; remove; d4", 0),
        ("playother", 0),
        ("usermove Nf6", 1),
        ("new; sd 1; result 1/2-1/2 {}; h3", 0),
        ("go", 1),
    ] {
        let output = client.ask(commands);
        assert_eq!((after("move ", &output).len(), output.len()), (moves, moves), "{commands}");
    }
}

#[test]
fn a_bare_move_may_come_before_setboard() {
    let fen = "r1bqkbnr/pppp1ppp/2n5/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 0 1";
    let mut client = Client::cecp();
    assert_eq!(client.ask(&format!("force; b2b3; setboard {fen}")), [""; 0]);
    assert_eq!(client.fen(), fen);
}

#[test]
fn an_empty_clock_gets_a_move() {
    for clock in ["level 0 0 0; time 1", "time 0", "time -250", "st 0", "nps 1; st 0.1"] {
        let output = Client::cecp().ask(&format!("{clock}; go"));
        assert!(Position::start().parse_move(after("move ", &output)[0]).is_ok());
    }
}

#[test]
fn nopost_ends_the_thinking_output() {
    let mut client = Client::cecp();
    assert!(client.ask("post; sd 2; go").iter().any(|line| Post::parse(line).is_some()));
    let output = client.ask("nopost; go");
    assert!(output.len() == 1 && output[0].starts_with("move "), "{output:?}");
}

#[test]
fn new_lifts_the_depth_limit() {
    let mut client = Client::cecp();
    client.send("post; st 3600; sd 1; new; go");
    analysis_at(&mut client, 3);
    assert_eq!(after("move ", &client.ask("?")).len(), 1);
}

#[test]
fn mates_are_scored_in_moves_and_announced() {
    let mut client = Client::cecp();
    let output = client.ask(&format!("post; sd 4; setboard {MATE_IN_ONE}; go"));
    assert_eq!(Post::last(&output).score, 100_001);
    assert_eq!(output[output.len() - 2..], ["move a1a8", "1-0 {White mates}"]);
    client.send("setboard 7k/8/6K1/8/8/8/8/R7 b - - 0 1; analyze");
    assert_eq!(analysis_at(&mut client, 4).score, -100_001);
}

#[test]
fn the_opponents_mate_is_announced_too() {
    assert_eq!(Client::cecp().ask(&format!("setboard {MATE_IN_ONE}; Ra8#")), ["1-0 {White mates}"]);
}

#[test]
fn a_draw_is_claimed_by_offer_move_and_result_and_play_may_go_on() {
    for (setup, reason) in [
        ("setboard 7k/8/8/8/8/8/8/KR6 b - - 99 90", "the fifty-move rule"),
        ("setboard 7k/6Q1/8/8/8/8/8/K7 b", "insufficient material"),
        (
            "setboard 7k/R7/8/8/8/8/8/K7 w; Rb7; Kg8; Ra7; Kh8; Rb7; Kg8; Ra7; exclude Kf8",
            "repetition",
        ),
    ] {
        let mut client = Client::cecp();
        let output = client.ask(&format!("force; {setup}; sd 3; go"));
        assert!(output[0] == "offer draw" && output[1].starts_with("move "), "{output:?}");
        assert_eq!(output[2..], [format!("1/2-1/2 {{Draw by {reason}}}")]);
        assert_eq!(after("move ", &client.ask("go")).len(), 1);
    }
}

#[test]
fn chess960_castling_is_written_o_o() {
    let mut client = Client::cecp();
    let setup = format!("variant fischerandom; force; setboard {CASTLING_MATES_960}");
    assert_eq!(client.ask(&format!("{setup}; sd 2; go")), ["move O-O", "1-0 {White mates}"]);
    client.ask("force; undo; usermove O-O+");
    assert_eq!(client.fen(), "4rkr1/4p1p1/8/8/8/8/6P1/5RK1 b - - 1 1");
    let standard = "new; setboard 4k3/8/8/8/8/8/8/4K2R w K; exclude all; include O-O; sd 1; go";
    assert_eq!(client.ask(standard), ["move e1g1"]);
}

#[test]
fn edit_keeps_the_side_to_move_and_infers_castling() {
    let mut client = Client::cecp();
    assert_eq!(
        client.ask("force; a2a3; edit; #; Ke1; Rh1; Bd1; xd1; c; Ke8; Ra8; Rb8; ."),
        [""; 0]
    );
    assert_eq!(client.fen(), "rr2k3/8/8/8/8/8/8/4K2R b Kq - 0 1");
    let output = client.ask("edit; xe8; .; go");
    assert!(
        output[0].starts_with("tellusererror Illegal position") && output[1].starts_with("Error")
    );
}

#[test]
fn white_black_and_the_null_move_turn_the_move_over() {
    let mut client = Client::cecp();
    client.ask("black; white");
    assert_eq!(client.fen(), Position::START_FEN);
    for turn_over in ["new; black", "new; force; usermove @@@@"] {
        client.ask(turn_over);
        assert!(client.fen().contains(" b KQkq "));
    }
}

#[test]
fn a_hint_is_not_played() {
    let mut client = Client::cecp();
    assert_eq!(client.ask(&format!("setboard {MATE_IN_ONE}; hint"))[0], "Hint: a1a8");
    assert_eq!(client.fen(), MATE_IN_ONE);
}

#[test]
fn pondering_shows_its_move_and_then_its_thinking() {
    let mut client = Client::cecp();
    let output = client.send("hard; post; sd 4; go").through("Hint: ");
    let mut game = game_at(Position::START_FEN);
    game.play_text(after("move ", &output)[0]).unwrap();
    game.play_text(after("Hint: ", &output)[0]).unwrap();
    game.play_text(&analysis_at(&mut client, 1).moves[0]).unwrap();
    assert_eq!(after("move ", &client.ask("easy")), [""; 0]);
}

#[test]
fn analysis_ignores_the_limits_and_goes_on_after_a_mate() {
    let mut client = Client::cecp();
    client.send(&format!("sd 1; st 0; nps 1; force; setboard {MATE_IN_ONE}; analyze"));
    assert_eq!(analysis_at(&mut client, 12).score, 100_001);
    let status = client.send(".").through("stat01: ").pop().unwrap();
    assert!(status.split(' ').nth(5) == Some("15"), "{status}");
    assert_eq!(after("move ", &client.ask("exit; force")), [""; 0]);
    assert_eq!(client.rest(), [""; 0]);
}

#[test]
fn analysis_follows_the_board() {
    let mut client = Client::cecp();
    client.send("analyze");
    for change in ["e4", "usermove e5", "undo", "setboard 7k/8/8/8/8/8/8/KR6 b", "new"] {
        client.send(&format!("{change}; d"));
        let fen = after("# FEN: ", &client.through("# FEN: ")).concat();
        let mut game = game_at(&fen);
        for text in analysis_at(&mut client, 1).moves.iter().filter(|word| word.len() > 1) {
            game.play_text(text).unwrap();
        }
    }
}

#[test]
fn a_finished_game_has_an_analysis_of_every_depth() {
    assert_eq!(piped(&format!("setboard {MATED}; analyze")), ["128 -100000 0 0 (mated)"]);
}

#[test]
fn exclusions_last_until_exit_or_a_new_position() {
    let mut client = Client::cecp();
    client.ask(&format!("force; setboard {MATE_IN_ONE}"));
    for (commands, best) in [
        ("exclude all; include Kd1; analyze", "e1d1"),
        ("exit; analyze", "a1a8"),
        ("exclude all; include Ke2", "e1e2"),
        ("include all", "a1a8"),
        ("exclude a1a8; Kd1; undo", "a1a8"),
    ] {
        client.ask(commands);
        // Any option restarts the analysis, whose lines may all have come before the pong.
        client.send("option ClearHash");
        assert_eq!(analysis_at(&mut client, 2).moves[0], best, "{commands}");
    }
}

#[test]
fn text_for_people_is_all_comments() {
    for command in ["d", "eval", "help"] {
        let output = piped(command);
        assert!(output.len() > 5 && output.iter().all(|line| line.starts_with('#')), "{output:?}");
    }
}
