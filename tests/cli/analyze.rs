use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use rocada::chess::Position;
use serde_json::{Value, json};

use crate::{MATE_IN_ONE, PROGRAM, Run, assert_has, run, utf_16};

fn records(run: &Run) -> Vec<Value> {
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_record_has_the_move_the_score_and_the_lines() {
    let run =
        run(&["analyze", "--fen", MATE_IN_ONE, "--depth", "3", "--multipv", "2", "--json"], "");
    let [record] = &records(&run)[..] else { panic!("{run:?}") };
    let best =
        json!({"move": "h1h8", "san": "Rh8#", "mate": 1, "wdl": [1000, 0, 0], "pv": ["h1h8"]});
    for (field, value) in best.as_object().unwrap() {
        assert_eq!(&record[field], value);
    }
    assert_eq!((&record["fen"], &record["lines"][0]), (&json!(MATE_IN_ONE), &best));
    assert_eq!(record["lines"].as_array().unwrap().len(), 2);
    assert!(record["depth"].as_u64() > Some(0) && record["nodes"].as_u64() > Some(0));
}

#[test]
fn text_has_a_row_of_columns() {
    let run = run(&["analyze", "--depth", "2"], MATE_IN_ONE);
    assert_eq!(run.stdout, format!("{MATE_IN_ONE}\tRh8#\t#1\tdepth 2\t1. Rh8#\n"));
    assert_eq!((run.code, &*run.stderr), (0, ""));
}

#[test]
fn a_bad_line_is_reported_and_the_rest_goes_on() {
    let (mated, stalemated) = ("k6R/8/1K6/8/8/8/8/8 b - -", "k7/2Q5/1K6/8/8/8/8/8 b - -");
    let input = format!("# remark\n{mated} id \"é\";\n\n8/8 w\n{stalemated}");
    let run = run(&["analyze", "-", "--depth", "1", "--json"], utf_16(&input));
    let records = records(&run);
    assert_eq!((&records[0]["mate"], &records[0]["id"]), (&json!(0), &json!("é")));
    assert_eq!(records[1], json!({"line": 4, "error": "the FEN has 2 ranks instead of 8"}));
    assert_eq!((&records[2]["cp"], &records[2]["move"]), (&json!(0), &Value::Null));
    assert_eq!(run.code, 1);
}

#[test]
fn results_depend_on_neither_threads_nor_neighbours() {
    let start = Position::start();
    let fens: Vec<_> = start.legal_moves().iter().map(|&mv| start.play(mv).to_fen()).collect();
    let analyse = |threads, fens: &[String]| {
        records(&run(&["analyze", "--depth", "4", "--json", "--threads", threads], fens.join("\n")))
    };
    let alone = analyse("1", &fens);
    assert!(alone.iter().map(|record| record["fen"].as_str().unwrap()).eq(&fens));
    assert_eq!(analyse("3", &fens), alone);
    assert_eq!(analyse("1", &fens[10..]), alone[10..]);
}

#[test]
fn each_answer_comes_before_the_next_question() {
    let mut command = Command::new(PROGRAM);
    command.args(["analyze", "--depth", "2", "--threads", "2"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for _ in 0..3 {
        writeln!(child.stdin.as_ref().unwrap(), "{MATE_IN_ONE}").unwrap();
        assert_has(&answers.next().unwrap().unwrap(), "Rh8#");
    }
    assert!(child.wait().unwrap().success());
}
