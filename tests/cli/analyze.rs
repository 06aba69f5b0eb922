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

#[test]
fn a_position_may_stand_in_place_of_the_file() {
    let mate = ["startpos", "moves", "f2f3", "e7e5", "g2g4"];
    let unquoted = run(&[&["analyze", "--depth", "2"], &mate[..]].concat(), "").stdout;
    assert_has(&unquoted, "\tQh4#\t#1\t");
    assert_eq!(run(&["analyze", "--depth", "2", &mate.join(" ")], "").stdout, unquoted);
    assert_has(&run(&["analyze", "--depth", "2", MATE_IN_ONE], "").stdout, "Rh8#");
    assert_eq!(run(&["analyze", "a.epd", "b.epd"], "").code, 2);
}

#[test]
fn the_moves_that_led_to_a_position_count_for_repetitions() {
    let fen = "6nk/8/8/8/8/8/2Q5/K7 w - - 0 1";
    let score = |moves: &str| {
        let position = format!("{fen} moves {moves}");
        records(&run(&["analyze", "--fen", &position, "--depth", "4", "--json"], ""))[0]["cp"]
            .as_i64()
    };
    assert!(score("Kb1 Ne7 Ka1").is_none_or(|cp| cp < -200));
    assert!(score("Kb1 Ne7 Ka1 Ng8 Kb1 Ne7 Ka1").unwrap().abs() < 10);
}

#[test]
fn games_give_their_last_position_or_every_one() {
    let games = "[Event \"a\"]\n\n1. f3 e5 2. g4 *\n\n1. e4 Ke3 *\n\n1. d4 *\n";
    let last = run(&["analyze", "--depth", "2", "--json"], games);
    let [first, refused, third] = &records(&last)[..] else { panic!("{last:?}") };
    assert_eq!(
        (&first["san"], &first["game"], &first["ply"]),
        (&json!("Qh4#"), &json!(1), &json!(3))
    );
    assert_has(refused["error"].as_str().unwrap(), "game 2: cannot play 1... Ke3");
    assert_eq!((&third["game"], last.code), (&json!(3), 1));

    let every =
        records(&run(&["analyze", "--depth", "2", "--json", "--every-position"], "1. f3 e5 2. g4"));
    assert!(every.iter().map(|record| record["ply"].as_u64().unwrap()).eq(0..4));
    assert_eq!((&every[0]["fen"], &every[3]), (&json!(Position::START_FEN), first));
    assert_has(&run(&["analyze", "--depth", "2", "--pgn"], "f3 e5 g4").stdout, "Qh4#");
}

#[test]
fn searchmoves_restricts_the_root() {
    let among = |moves: &[&str]| {
        let start = ["analyze", "--depth", "2", "--multipv", "9", "--json", "--searchmoves"];
        run(&[&start, moves].concat(), MATE_IN_ONE)
    };
    let lines = records(&among(&["h1h2", "Rg1"]))[0]["lines"].as_array().unwrap().clone();
    let mut moves: Vec<_> = lines.iter().map(|line| line["san"].as_str().unwrap()).collect();
    moves.sort_unstable();
    assert_eq!(moves, ["Rg1", "Rh2"]);
    assert_eq!(among(&["h1h2,Rg1"]).stdout, among(&["h1h2", "Rg1"]).stdout);
    let refused = among(&["Rh2", "Qd4"]);
    assert_has(&refused.stderr, "--searchmoves: cannot play Qd4");
    assert_eq!(refused.code, 1);
}

const COOKED_IN_THREE: &str = "3K4/pp3B2/qrk5/bp2B3/1p1P4/1P6/5P2/8 w - - 0 1";

#[test]
fn a_mate_has_every_key_or_none_or_is_not_known() {
    let record = |limits: &[&str]| {
        let mut record =
            records(&run(&[&["analyze", "--json"], limits].concat(), COOKED_IN_THREE)).remove(0);
        record["keys"]
            .as_array_mut()
            .into_iter()
            .for_each(|keys| keys.sort_by_key(Value::to_string));
        json!([record["mate"], record["keys"], record["complete"]])
    };
    assert_eq!(record(&["--mate", "3"]), json!([3, ["e5f6", "e5g7"], true]));
    assert_eq!(record(&["--mate", "2"]), json!([null, [], true]));
    assert_eq!(record(&["--mate", "3", "--depth", "1"]), json!([null, null, false]));
}

#[test]
fn a_mate_in_text_has_a_row_for_each_key_or_one_for_the_verdict() {
    let column = |moves, index| -> Vec<String> {
        let run = run(&["analyze", "--mate", moves], COOKED_IN_THREE);
        run.stdout.lines().map(|row| row.split('\t').nth(index).unwrap().to_owned()).collect()
    };
    assert_eq!(column("3", 2), ["#3", "#3"]);
    assert_eq!(column("2", 4), ["there is no mate in 2"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_prints_the_best_line_so_far_and_begins_no_other_search() {
    use std::os::unix::process::ExitStatusExt;

    use nix::sys::signal::{Signal, kill};

    // A background job ignores the signal, and would pass that on. A handler is not passed on.
    let always = std::sync::Arc::new(true.into());
    signal_hook::flag::register_conditional_default(Signal::SIGINT as i32, always).unwrap();
    let (quick, endless) = (format!("{MATE_IN_ONE}\n"), format!("{}\n", Position::START_FEN));
    let mut command = Command::new(PROGRAM);
    command.args(["analyze", "--time", "3600", "--threads", "2"]).stdin(Stdio::piped());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all([quick, endless.repeat(9)].concat().as_bytes()).unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    assert_has(&rows.next().unwrap(), "Rh8#");
    kill(nix::unistd::Pid::from_raw(child.id().cast_signed()), Signal::SIGINT).unwrap();

    let rows: Vec<_> = rows.collect();
    assert!((1..=2).contains(&rows.len()) && rows[0].contains("\t1. "), "{rows:?}");
    assert_eq!(child.wait().unwrap().signal(), Some(Signal::SIGINT as i32));
}
