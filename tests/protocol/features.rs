//! The options of tournaments and bots, as each protocol shows them.

use std::collections::HashSet;
use std::path::Path;

use crate::client::{Client, MATE_IN_ONE, Post, after, engine, field, lines, piped, piped_bytes};

const HOPELESS: &str = "6k1/8/8/8/8/8/PPP5/KQR5 b - - 0 40";
const BLOCKED: &str = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 60";

/// The Polyglot key of the starting position, from the format's description.
const START_KEY: u64 = 0x463b_9618_1691_fc9c;

/// A book with 1. a3 at weight 3 and 1. h3 at weight 1.
fn write_book(path: &Path) {
    let entry = |from: u16, to: u16, weight: u16| {
        [
            &START_KEY.to_be_bytes()[..],
            &(from << 6 | to).to_be_bytes(),
            &weight.to_be_bytes(),
            &[0; 4],
        ]
        .concat()
    };
    std::fs::write(path, [entry(8, 16, 3), entry(15, 23, 1)].concat()).unwrap();
}

#[test]
fn multi_pv_gives_distinct_lines_with_the_best_where_clients_look() {
    let output = piped(&format!("option MultiPV=3; post; sd 3; setboard {MATE_IN_ONE}; go"));
    let posts: Vec<_> = output.iter().filter_map(|line| Post::parse(line)).collect();
    let last: Vec<_> = posts.iter().rev().take(3).map(|post| &post.moves[0]).collect();
    assert_eq!((last[0].as_str(), HashSet::<_>::from_iter(&last).len()), ("a1a8", 3));

    let output = piped(&format!(
        "uci; setoption name MultiPV value 3; position fen {MATE_IN_ONE}; go depth 3"
    ));
    let last = &output[output.len() - 4..output.len() - 1];
    assert_eq!(last.iter().map(|line| field(line, "multipv")).collect::<String>(), "123");
    assert_eq!(field(&last[0], "pv"), "a1a8");
}

#[test]
fn chances_are_shown_on_request() {
    let cecp = format!("post; sd 2; setboard {MATE_IN_ONE}; go");
    assert_eq!(Post::last(&piped(&cecp)).moves, ["a1a8"]);
    let shown = Post::last(&piped(&format!("option UCI_ShowWDL=1; {cecp}")));
    assert_eq!(shown.moves.join(" "), "a1a8 {wdl 1000 0 0}");

    let uci = format!("position fen {MATE_IN_ONE}; go depth 2");
    assert!(!piped(&format!("uci; {uci}")).concat().contains(" wdl "));
    let shown = piped(&format!("uci; setoption name UCI_ShowWDL value true; {uci}"));
    assert!(shown.concat().contains(" score mate 1 wdl 1000 0 0 "));
}

#[test]
fn the_book_is_listed_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("my book.bin");
    write_book(&path);
    let path = path.display();

    let mut client = Client::cecp();
    assert_eq!(client.ask("bk"), [" no book moves", ""]);
    let listed = client.ask(&format!("option BookFile={path}; bk"));
    assert_eq!(listed, [" a3       75.0%", " h3       25.0%", ""]);
    assert_eq!(client.ask("option OwnBook=1; option BookChoice=Best; go"), ["move a2a3"]);

    let output = piped(&format!(
        "uci; setoption name BookFile value {path}; setoption name OwnBook value true; \
         setoption name Book Choice value Best; go depth 9"
    ));
    assert_eq!(after("bestmove ", &output), ["a2a3"]);
}

#[test]
fn a_missing_tablebase_folder_is_only_a_note() {
    let output = Client::cecp().ask("egtpath syzygy no/such/folder; cores 2; sd 4; go");
    assert!(output[0].starts_with("# ") && output[1].starts_with("move "), "{output:?}");
}

#[test]
fn resigning_is_one_word_in_place_of_the_move() {
    let mut client = Client::cecp();
    client.ask(&format!("option ResignMoves=1; sd 3; setboard {HOPELESS}"));
    assert!(client.ask("go")[0].starts_with("move "));
    assert_eq!(client.ask("force; undo; option Resign=1; go"), ["resign"]);
    assert_eq!(client.fen(), HOPELESS);
}

#[test]
fn a_draw_is_accepted_when_losing_and_not_when_winning() {
    let mut client = Client::cecp();
    let output = client.ask(&format!("sd 3; force; setboard {HOPELESS}; draw; go"));
    assert!(output[0] == "offer draw" && output[1].starts_with("move "), "{output:?}");
    assert_eq!(client.ask("draw"), ["offer draw"]);
    assert!(client.ask("option AcceptDraws=0; draw")[0].starts_with("# Rocada declines"));

    client.ask(&format!(
        "option AcceptDraws=1; new; sd 2; setboard {}",
        HOPELESS.replace(" b ", " w ")
    ));
    assert!(!client.ask("draw; go").contains(&"offer draw".to_owned()));
}

#[test]
fn in_force_mode_a_draw_is_accepted_only_if_neither_side_can_win() {
    let mut client = Client::cecp();
    assert_eq!(client.ask("force; setboard 4kb2/8/8/8/8/8/8/4KN2 w; draw"), ["offer draw"]);
    client.ask(&format!("sd 3; setboard {HOPELESS}; go"));
    assert_eq!(after("offer", &client.ask("force; draw; go")), [""; 0]);
}

#[test]
fn a_draw_is_not_judged_by_the_scores_of_another_position() {
    let mut client = Client::cecp();
    client.ask(&format!("sd 3; setboard {HOPELESS}; go"));
    let output = client.ask("setboard kqr5/ppp5/8/8/8/8/8/6K1 w - - 0 41; draw");
    assert_eq!(after("offer", &output), [""; 0]);
}

#[test]
fn a_draw_is_offered_before_the_move() {
    let options = "option OfferDraws=1; option DrawMoves=1; option DrawScore=500";
    let output = Client::cecp().ask(&format!("{options}; sd 3; setboard {BLOCKED}; go"));
    assert!(output.len() == 2 && output[0] == "offer draw", "{output:?}");
}

#[test]
fn under_uci_a_resignation_or_an_offer_is_a_note_before_the_move() {
    let before_the_move = |options: &str, fen: &str| {
        let output = piped(&format!("uci; {options}; position fen {fen}; go depth 3"));
        assert!(output[output.len() - 1].starts_with("bestmove "), "{output:?}");
        output[output.len() - 2].clone()
    };
    let impatient = "setoption name Resign Moves value 1";
    assert!(before_the_move(impatient, HOPELESS).starts_with("info depth 3 "));
    let resigning = format!("{impatient}; setoption name Resign value true");
    assert_eq!(before_the_move(&resigning, HOPELESS), "info string resign");

    let offering = "setoption name Offer Draws value true; setoption name Draw Moves value 1; \
        setoption name Draw Score value 500";
    assert_eq!(before_the_move(offering, BLOCKED), "info string offer draw");
}

#[test]
fn a_seed_repeats_a_game() {
    let game = || piped(&format!("option Seed=7; sd 3; {}", "go;".repeat(20)));
    assert_eq!(game(), game());
}

#[test]
fn options_from_the_command_line_are_in_force_and_declared() {
    let run = |script| {
        let mut command = engine();
        command.args(["--option", "multipv=2", "--option", "Evaluation=classical"]);
        command.args(["--option", "Resign=yes"]);
        piped_bytes(&mut command, lines(script).into_bytes()).join("\n")
    };
    let cecp = run("protover 2");
    for declared in ["MultiPV -spin 2 ", "-combo Network /// *Classical", "Resign -check 1"] {
        assert!(cecp.contains(declared), "{declared}");
    }
    let uci = run("uci; go depth 1");
    for shown in ["MultiPV type spin default 2 ", "combo default Classical ", " multipv 2 "] {
        assert!(uci.contains(shown), "{shown}");
    }
}

#[test]
#[ignore = "needs the public test data"]
fn tablebase_hits_are_reported() {
    let folder = Path::new(&std::env::var_os("ROCADA_TEST_DATA").unwrap()).join("syzygy/tables");
    let (folder, fen) = (folder.display(), "8/8/8/4k3/8/8/8/KBB5 w - - 0 1");

    let output = piped(&format!("egtpath syzygy {folder}; post; sd 2; setboard {fen}; go"));
    let post = output.iter().rev().find(|line| line.contains('\t')).unwrap();
    assert!(
        (9800..9900).contains(&Post::last(&output).score) && !post.contains(" 0\t"),
        "{output:?}"
    );

    let output = piped(&format!(
        "uci; setoption name SyzygyPath value {folder}; position fen {fen}; go depth 2"
    ));
    assert_ne!(field(&output[output.len() - 2], "tbhits"), "0");
}
