//! The protocols of theaigames and Riddles.io.

use crate::program::{UTTT, run};

/// X wins with column 8 of row 0 and O with column 8 of row 6.
const RACE: &str = "xxxxxxxx. ......... ......... ......... ......... ......... oooooooo.";

/// A request in the dialect whose symbols for X, O and an empty cell are given.
fn request(rows: &str, [x, o, empty]: [&str; 3], playable: &[usize]) -> String {
    let symbol = |mark| {
        if mark == 'x' {
            x
        } else if mark == 'o' {
            o
        } else {
            empty
        }
    };
    let marks = rows.chars().filter(|&mark| mark != ' ').chain(std::iter::repeat('.'));
    let field: Vec<_> = marks.take(81).map(symbol).collect();
    let boards: Vec<_> = (0..9).map(|b| if playable.contains(&b) { "-1" } else { empty }).collect();
    let (field, boards) = (field.join(","), boards.join(","));
    format!("update game field {field}\nupdate game macroboard {boards}\naction move 10000\n")
}

const OLD: [&str; 3] = ["1", "2", "0"];
const NEW: [&str; 3] = ["0", "1", "."];

#[test]
fn id_one_is_the_first_player_in_one_dialect_and_the_second_in_the_other() {
    for (symbols, id, answer) in [
        (OLD, 1, "place_move 8 0"),
        (OLD, 2, "place_move 8 6"),
        (NEW, 0, "place_move 8 0"),
        (NEW, 1, "place_move 8 6"),
    ] {
        let script = format!("settings your_botid {id}\n") + &request(RACE, symbols, &[2, 8]);
        assert_eq!(run(UTTT, &[], script).lines, [answer]);
    }
}

#[test]
fn the_move_is_in_the_board_that_the_referee_names() {
    for symbols in [OLD, NEW] {
        let lines = run(UTTT, &["--depth", "2"], request("..x", symbols, &[2])).lines;
        let legal = |n| format!("place_move {} {}", 6 + n % 3, n / 3);
        assert!((0..9).any(|cell| lines == [legal(cell)]), "{lines:?}");
    }
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let bad = [
        "hello",
        "settings your_botid 7",
        "settings timebank soon",
        "update game field 0,1",
        &format!("update game field {}3", "2,".repeat(80)),
        "update game macroboard 5,.,.,.,.,.,.,.,.",
        "action move",
    ];
    let script = request(RACE, NEW, &[2, 8]) + &bad.join("\n") + "\naction move 10000";
    let output = run(UTTT, &[], script);
    assert_eq!(output.lines, ["place_move 8 0"; 2]);
    assert_eq!(output.errors.len(), bad.len(), "{:?}", output.errors);
}

#[test]
fn a_request_without_a_legal_move_is_survived() {
    let closed = "xxxoooxxx ......... ......... xxxoooooo ......... ......... oooxxxxxx";
    let output = run(UTTT, &[], request(closed, NEW, &[]) + &request(RACE, NEW, &[2]));
    assert_eq!(output.errors, ["error: there is no legal move"]);
    assert_eq!(output.lines, ["place_move 8 0"]);
}
