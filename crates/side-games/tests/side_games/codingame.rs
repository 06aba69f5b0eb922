//! CodinGame's protocol.

use rocada_side_games::game::Game;
use rocada_side_games::uttt::{Move, Position};

use crate::program::{Conversation, UTTT, run};

fn row_and_column(cell: Move) -> String {
    let name = cell.to_string().into_bytes();
    format!("{} {}", b'9' - name[1], name[0] - b'a')
}

#[test]
fn a_whole_game_is_legal_and_won() {
    for bot_starts in [true, false] {
        let arguments = ["--codingame", "--depth", "2", "--seed", "1"];
        let mut bot = Conversation::start(UTTT, &arguments);
        let (mut position, mut last, mut bots_turn) = (Position::default(), None, bot_starts);
        while position.outcome().is_none() {
            let legal = position.moves();
            let mut index = legal.len() / 3;
            if bots_turn {
                let offered: Vec<_> = legal.iter().copied().map(row_and_column).collect();
                let last = last.map_or("-1 -1".to_owned(), row_and_column);
                let answer = bot.ask(&format!("{last}\n{}\n{}", legal.len(), offered.join("\n")));
                index = offered.iter().position(|cell| *cell == answer).expect("a legal move");
            }
            (position, last) = (position.play(legal[index]), Some(legal[index]));
            bots_turn = !bots_turn;
        }
        assert!(!bots_turn, "the bot should have made the winning move");
    }
}

#[test]
fn the_lowest_league_is_played_as_plain_tic_tac_toe() {
    // Only the centre holds against a corner, and then the top row must be blocked.
    let script = "0 0\n8\n0 1\n0 2\n1 0\n1 1\n1 2\n2 0\n2 1\n2 2\n\
                  0 1\n6\n2 2\n0 2\n1 0\n1 2\n2 0\n2 1\n";
    let output = run(UTTT, &["--codingame"], script);
    assert_eq!(output.lines, ["1 1", "0 2"]);
    assert!(output.errors.is_empty());
}

#[test]
fn bad_lines_leave_the_turns_in_step() {
    let script = "hello\n4 4\n2\n9 9\n3 3\n4 4\n1\n8 8\n";
    let output = run(UTTT, &["--codingame", "--depth", "1"], script);
    assert_eq!(output.lines, ["3 3", "8 8"]);
    assert!(output.errors[0].contains("'hello'") && output.errors[1].contains("'9 9'"));
    assert!(output.errors.last().unwrap().contains("do not fit"));
}
