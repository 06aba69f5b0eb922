//! What an operator needs of an engine that runs by itself.

use std::fs;
use std::time::{Duration, Instant};

use crate::client::{Client, MATE_IN_ONE, after, engine, lines, piped_bytes};

#[test]
fn the_log_has_every_line_with_its_time_and_keeps_what_it_had() {
    let folder = tempfile::tempdir().unwrap();
    let earlier = "2026-03-14T09:26:53.589Z << isready\n";
    fs::write(folder.path().join("log"), earlier).unwrap();
    let mut command = engine();
    command.current_dir(&folder).args(["--option", "Debug Log File=log"]);
    let output = piped_bytes(&mut command, lines("uci; go depth 2").into_bytes());

    let log = fs::read_to_string(folder.path().join("log")).unwrap();
    let without_time = |line: &str| {
        let (time, rest) = line.split_once(' ').unwrap();
        humantime::parse_rfc3339(time).unwrap();
        rest.to_owned()
    };
    let log: Vec<_> = log.strip_prefix(earlier).unwrap().lines().map(without_time).collect();
    assert_eq!(after("<< ", &log), ["uci", "go depth 2"]);
    assert_eq!(after(">> ", &log), output);
}

#[test]
fn the_log_lands_on_nothing_but_a_log() {
    let folder = tempfile::tempdir().unwrap();
    let script = lines(
        "option DebugLogFile=book; option DebugLogFile=games; option DebugLogFile=script; ping 1",
    );
    fs::write(folder.path().join("games"), "1. e4 *\n").unwrap();
    fs::write(folder.path().join("book"), [0; 16]).unwrap();
    fs::write(folder.path().join("script"), &script).unwrap();
    let input = fs::File::open(folder.path().join("script")).unwrap();
    let output = Client::spawn(engine().current_dir(&folder).stdin(input)).rest();
    assert_eq!(
        after("# skipping the log ", &output),
        [
            "book: it holds something other than a log",
            "games: it holds something other than a log",
            "script: it is the input"
        ]
    );
    assert_eq!(fs::read(folder.path().join("games")).unwrap(), b"1. e4 *\n");
    assert_eq!(fs::read(folder.path().join("book")).unwrap(), [0; 16]);
    assert_eq!(fs::read_to_string(folder.path().join("script")).unwrap(), script);
}

#[test]
fn a_move_takes_the_minimum_time() {
    let mut client = Client::uci();
    let began = Instant::now();
    client.send("setoption name Minimum Thinking Time value 300; go depth 1").through("bestmove");
    assert!(began.elapsed() >= Duration::from_millis(300));
}

#[test]
fn the_minimum_time_yields_to_the_clock_and_to_stop() {
    let mut client = Client::uci();
    client.send(&format!(
        "setoption name Minimum Thinking Time value 60000; position fen {MATE_IN_ONE}"
    ));
    let began = Instant::now();
    for go in ["go wtime 1000 btime 1000", "go movetime 50", "go depth 1; stop"] {
        client.send(go).through("bestmove");
    }
    assert!(began.elapsed() < Duration::from_secs(50));
}

#[cfg(target_os = "linux")]
#[test]
fn threads_and_memory_that_are_refused_get_a_note() {
    let limited = |arguments: &str, input: &str| {
        let mut command = std::process::Command::new("sh");
        command.arg("-c").arg(format!("ulimit -v 800000 && exec \"$0\" {arguments}"));
        piped_bytes(command.arg(engine().get_program()), lines(input).into_bytes()).join("\n")
    };
    for threads in [13, 64] {
        let script = "setoption name Hash value 900; go depth 5";
        let output = limited("", &format!("uci; setoption name Threads value {threads}; {script}"));
        for part in [&format!("of {threads} threads"), "Hash is unchanged", "bestmove"] {
            assert!(output.contains(part), "{output}");
        }
    }
    let output = limited("analyze --depth 3 --threads 13", &[MATE_IN_ONE; 20].join(";"));
    assert!(
        output.contains("of 13 threads") && output.matches("1. Ra8#").count() == 20,
        "{output}"
    );
}

#[cfg(any(target_os = "linux", windows))]
#[test]
fn a_path_need_not_be_utf_8() {
    #[cfg(unix)]
    let name = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(b"\xe9.bin");
    // As the code pages of Western and Central Europe read it.
    #[cfg(windows)]
    let name = "é.bin";
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), [0; 16]).unwrap();
    let input = b"setoption name BookFile value \xe9.bin\nisready\n";
    assert_eq!(piped_bytes(engine().current_dir(&folder), input.to_vec()), ["readyok"]);
}
