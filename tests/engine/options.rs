use std::fs;
use std::time::Duration;

use rocada::engine::{Engine, OPTIONS, OptionError, OptionKind, OptionSpec, Scope, Task};
use rocada::internal::network::{Shape, Weights};
use rocada::search::Limits;

use crate::support::*;

#[test]
fn the_manual_lists_every_option_as_it_is() {
    let manual = include_str!("../../docs/options.md");
    let table = manual.lines().skip_while(|line| !line.starts_with("| Option |")).skip(2);
    let rows: Vec<&str> = table.take_while(|line| line.starts_with('|')).collect();
    assert_eq!(rows.len(), OPTIONS.len());
    for (row, option) in rows.iter().zip(OPTIONS.iter()) {
        let (values, default) = match option.kind {
            OptionKind::Check { default } => ("true, false".to_owned(), default.to_string()),
            OptionKind::Spin { default, min, max } => {
                (format!("{min} to {max}"), default.to_string())
            }
            OptionKind::Combo { default, choices } => (choices.join(", "), default.to_owned()),
            OptionKind::File => ("a file".to_owned(), "none".to_owned()),
            OptionKind::Folders => ("folders".to_owned(), "none".to_owned()),
            OptionKind::Text => ("text".to_owned(), "none".to_owned()),
            OptionKind::Button => ("a button".to_owned(), "none".to_owned()),
        };
        let start = format!("| `{}` | {values} | {default} |", option.name);
        assert!(row.starts_with(&start), "{row}\nshould start with\n{start}");
        assert_eq!(row.contains("Under CECP"), option.scope == Scope::Uci, "{row}");
        assert_eq!(row.contains("Not under UCI"), option.scope == Scope::Cecp, "{row}");
    }
}

#[test]
fn names_and_values_match_whatever_their_case_and_spaces() {
    let mut engine = Engine::new();
    assert_eq!(OptionSpec::find("moveoverhead").unwrap().name, "Move Overhead");
    engine.set_option(" multi pv", " 3 ").unwrap();
    engine.set_option("uci_showwdl", "TRUE").unwrap();
    engine.set_option("PONDER", "1").unwrap();
    engine.set_option("evaluation", "classical").unwrap();
    engine.set_option("SyzygyPath", "<empty>").unwrap();
    assert_eq!((engine.multi_pv(), engine.shows_wdl(), engine.ponders()), (3, true, true));
    assert_eq!(engine.take_notes(), [""; 0]);
}

#[test]
fn a_bad_value_is_refused_and_changes_nothing() {
    let mut engine = Engine::new();
    engine.set_option("MultiPV", "2").unwrap();
    for value in ["0", "257", "", "two", "2.5", "99999999999999999999"] {
        let error = engine.set_option("MultiPV", value).unwrap_err();
        assert_eq!(error.to_string(), "MultiPV takes a whole number from 1 to 256");
    }
    assert_eq!(engine.multi_pv(), 2);
    assert_eq!(engine.set_option("Hush", "16"), Err(OptionError::Unknown));
    for (name, value) in [("Hash", "0"), ("Threads", "0"), ("Ponder", "maybe"), ("Evaluation", "x")]
    {
        assert!(matches!(engine.set_option(name, value), Err(OptionError::BadValue { .. })));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn more_hash_than_the_machine_has_is_refused() {
    let mut engine = Engine::new();
    let refusal = engine.set_option("Hash", "1048576");
    // Not the system's own refusal, which comes only for sizes far beyond the memory.
    let names_the_memory = |reason: &str| reason.starts_with("this machine has");
    assert!(
        matches!(&refusal, Err(OptionError::Unavailable { reason, .. }) if names_the_memory(reason)),
        "{refusal:?}"
    );
    assert!(engine.search(Task::play(depth(2))).best_move.is_some());
}

#[test]
fn the_hash_table_is_replaced_only_when_its_size_changes() {
    let mut engine = engine(MIDDLEGAME, &[("Hash", "1")]);
    let small = think(&mut engine, Task::analyse(nodes(30_000)));
    engine.set_option("Hash", "1").unwrap();
    assert!(think(&mut engine, Task::analyse(depth(small.depth - 1))).nodes < small.nodes / 2);

    engine.set_option("Hash", "32").unwrap();
    let large = think(&mut engine, Task::analyse(nodes(30_000)));
    assert!(large.hash_permille * 4 < small.hash_permille);
}

#[test]
fn a_hash_size_set_during_a_search_holds_for_the_next() {
    let mut engine = engine(MIDDLEGAME, &[("Hash", "32")]);
    let large = think(&mut engine, Task::analyse(nodes(30_000)));
    let events = Events::start(&mut engine, Task::analyse(Limits::default()));
    engine.set_option("Hash", "1").unwrap();
    engine.stop();
    events.decision(&mut engine);
    engine.clear_hash();
    let small = think(&mut engine, Task::analyse(nodes(30_000)));
    assert!(large.hash_permille * 4 < small.hash_permille);
}

#[test]
fn move_overhead_comes_off_the_time_for_a_move() {
    let nodes_used = |overhead| {
        let move_time = Some(Duration::from_secs(10));
        let limits = Limits { move_time, ..nodes(20_000) };
        think(&mut engine(MIDDLEGAME, &[("Move Overhead", overhead)]), Task::play(limits)).nodes
    };
    assert!(nodes_used("10000") < nodes_used("0") / 2);
}

#[test]
fn a_file_that_is_no_network_is_noted_and_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let junk = folder.path().join("junk.net");
    fs::write(&junk, "not a network").unwrap();
    let mut engine = engine(MIDDLEGAME, &[]);
    let before = engine.static_evaluation();
    for path in [junk.as_path(), folder.path(), &folder.path().join("absent")] {
        engine.set_option("EvalFile", path.to_str().unwrap()).unwrap();
        assert_eq!(engine.take_notes().len(), 1);
        assert_eq!(engine.static_evaluation(), before);
    }
}

#[test]
fn eval_file_and_evaluation_choose_what_the_search_uses() {
    let mut constant = Weights::zeroed(Shape::new(128, [0; 32]).unwrap());
    constant.tails.iter_mut().for_each(|tail| tail.output_bias = 1000);
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, constant.to_bytes()).unwrap();

    let mut engine = engine(MIDDLEGAME, &[]);
    let mut lines_after = |name, value| {
        engine.set_option(name, value).unwrap();
        think(&mut engine, Task::analyse(depth(3))).lines
    };
    let built_in = lines_after("Evaluation", "Network");
    let loaded = lines_after("EvalFile", file.path().to_str().unwrap());
    let classical = lines_after("Evaluation", "Classical");
    assert!(loaded != built_in && loaded != classical);
    assert_eq!(lines_after("Evaluation", "Network"), loaded);
    assert_eq!(lines_after("EvalFile", ""), built_in);
}
