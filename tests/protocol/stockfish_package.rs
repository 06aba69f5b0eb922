//! What the Python package `stockfish` sends, and the replies that it waits for.

use crate::client::{MATE_IN_ONE, MATED, after, piped};

fn session(commands: &str) -> Vec<String> {
    let start = "isready; uci; setoption name Debug Log File value ; \
        setoption name Min Split Depth value 0; setoption name Skill Level value 20; \
        setoption name Minimum Thinking Time value 20; setoption name Slow Mover value 100";
    let output = piped(&format!("{start}; {commands}"));
    output.into_iter().skip_while(|line| line != "uciok").skip(1).collect()
}

#[test]
fn the_board_is_a_grid_with_its_fen_and_checkers() {
    let output = session(&format!("position fen {MATED}; d"));
    assert_eq!(output[1], " | R |   |   |   |   |   | k |   | 8");
    assert_eq!(output[18..], [format!("Fen: {MATED}"), "Checkers: a8".to_owned()]);
}

#[test]
fn an_illegal_move_leaves_a_position_to_show() {
    let output = session(&format!("position fen {MATE_IN_ONE}; position startpos moves e2e5; d"));
    assert_eq!(after("Fen: ", &output), [MATE_IN_ONE]);
}

#[test]
fn a_finished_game_has_no_move_and_no_static_evaluation() {
    let output = session(&format!("position fen {MATED}; go depth 1; eval"));
    assert_eq!(after("bestmove ", &output), ["(none)"]);
    assert_eq!(output[output.len() - 1], "Final evaluation: none (in check)");
}

#[test]
fn strength_is_set_in_its_terms() {
    let output =
        session("setoption name Skill Level value 0; setoption name UCI_Elo value 3190; uci");
    assert!(after("id name ", &output)[0].ends_with(" (400 Elo)"));
    assert_eq!(after("info string", &output), [""; 0]);
}

#[test]
fn perft_lists_the_legal_moves() {
    let output = session("go perft 2");
    assert_eq!(after("e2e4: ", &output), ["20"]);
    assert_eq!(output[20..], ["", "Nodes searched: 400", ""]);
}
