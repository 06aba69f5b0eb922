//! The rules, notation and evaluation of Ultimate Tic-Tac-Toe.

use rocada_side_games::game::{Game, Outcome};
use rocada_side_games::uttt::{Position, TieBreak};

fn position(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn without_a_line_the_tie_break_decides() {
    // X has five small boards and O has four.
    let rows = "xxxoooxxx/9/9/xxxoooooo/9/9/oooxxxxxx/9/9";
    for (turn, by_count) in [("X", Outcome::Win), ("O", Outcome::Loss)] {
        let end = position(&format!("{rows} {turn} 0 0000"));
        assert_eq!(end.outcome(), Some(Outcome::Draw));
        assert_eq!(end.with_tie_break(TieBreak::MostBoards).outcome(), Some(by_count));
    }
}

#[test]
fn a_line_beats_a_majority_of_boards() {
    let end = position("xxxxxxxxx/9/9/oooooo3/9/9/oooooo3/9/9 O 0 0000");
    assert_eq!(end.with_tie_break(TieBreak::MostBoards).outcome(), Some(Outcome::Loss));
    assert!(end.moves().is_empty());
}

#[test]
fn the_centre_board_beats_a_corner_which_beats_an_edge() {
    let rows = ["9/9/9/3xxx3/9/9/9/9/9", "xxx6/9/9/9/9/9/9/9/9", "3xxx3/9/9/9/9/9/9/9/9"];
    let [centre, corner, edge] = rows.map(|rows| position(&format!("{rows} X 0 0000")).evaluate());
    assert!(centre > corner && corner > edge && edge > Position::default().evaluate());
}

#[test]
fn a_bad_position_names_its_fault() {
    for (text, fault) in [
        ("9/9/9/9/9/9/9/9/9", "four fields"),
        ("9/9/9 X 0 0000", "9 rows"),
        ("9/9/9/9/9/9/9/9/9x X 0 0000", "10 cells"),
        ("9/9/9/9/9/9/9/9/8é X 0 0000", "'é'"),
        ("9/9/9/9/9/9/9/9/9 W 0 0000", "X or O"),
        ("9/9/9/9/9/9/9/9/9 X e5 0", "third field"),
        ("9/9/9/9/9/9/9/9/9 X 0 j1", "a1 to i9"),
        ("9/9/9/9/9/9/9/9/9 X 0 e5", "empty"),
        ("xxx6/ooo6/9/9/9/9/9/9/9 X 0 0000", "small board 1"),
        ("xxxxxxxxx/9/9/ooooooooo/9/9/9/9/9 X 0 0000", "large board"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}
