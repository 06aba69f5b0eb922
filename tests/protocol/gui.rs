//! What a person in XBoard sees. `scripts/check/xboard.py` tries the same in XBoard itself.

use crate::client::{Client, MATE_IN_ONE, after, engine, lines, piped, piped_bytes};

const WINNING: &str = "6k1/8/8/8/8/8/PPP5/KQR5 w - - 0 4";
const DECLINED: &str = "tellopponent Rocada declines the draw for now, and plays on.";

/// What each new name has after the version.
fn ratings(output: &[String]) -> Vec<&str> {
    let name = concat!("feature myname=\"Rocada ", env!("CARGO_PKG_VERSION"));
    after(name, output).into_iter().map(|rest| rest.trim_matches([' ', '"'])).collect()
}

#[test]
fn thinking_is_four_numbers_and_moves_in_san() {
    let output =
        Client::xboard().ask("post; sd 4; setboard 7k/8/5K2/8/8/8/8/R7 w; exclude Kf7; go");
    let words: Vec<_> = output[output.len() - 2].split(' ').collect();
    assert_eq!((&words[..2], &words[4..]), (&["4", "100002"][..], &["Kg6", "Kg8", "Ra8#"][..]));
}

#[test]
fn the_status_has_the_current_move_and_the_moves_left() {
    let mut client = Client::xboard();
    client.send("analyze").through("2 ");
    // Most of the time goes to the first move.
    let status = std::iter::repeat_with(|| client.send(".").through("stat01: ").pop().unwrap())
        .take(10_000)
        .find(|status| status.contains(" 19 20 "))
        .unwrap();
    assert!(rocada::chess::Position::start().parse_move(status.split(' ').nth(6).unwrap()).is_ok());
}

#[test]
fn a_hint_comes_with_its_reason() {
    let output = Client::xboard().ask("setboard 4k3/8/8/3q4/8/2N5/P7/4K3 w; hint");
    assert_eq!(output[0], "Hint: c3d5");
    assert!(
        output[1].starts_with("telluser Try Nxd5. ") && output[1].contains("queen"),
        "{output:?}"
    );
}

#[test]
fn a_declined_draw_gets_one_word_now_or_with_the_move_but_none_for_a_computer() {
    let mut client = Client::xboard();
    client.ask(&format!("sd 2; setboard {WINNING}; go"));
    assert_eq!(client.ask("draw"), [DECLINED]);
    assert_eq!(after("tell", &client.ask("force; undo; go")), [""; 0]);
    assert_eq!(client.ask("force; undo; draw; go")[0], DECLINED);
    assert_eq!(after("tell", &client.ask("computer; force; undo; draw; go")), [""; 0]);
}

#[test]
fn the_level_leads_the_settings_and_a_rating_needs_no_switch() {
    assert!(after("feature option=", &piped("protover 2"))[0].starts_with("\"Level "));
    let mut client = Client::xboard();
    for (commands, names) in [
        ("option UCI_Elo=800", &["(800 Elo)"][..]),
        ("option Level=5", &["(1000 Elo)"]),
        ("option Level=20", &[""]),
        ("option UCI_LimitStrength=0; option UCI_Elo=900", &[]),
        ("option UCI_LimitStrength=1; option Level=3", &["(900 Elo)"]),
    ] {
        assert_eq!(ratings(&client.ask(commands)), names, "{commands}");
    }
}

#[test]
fn a_rating_on_the_command_line_is_in_the_first_name() {
    let output =
        piped_bytes(engine().args(["--option", "UCI_Elo=800"]), lines("protover 2; uci").into());
    assert_eq!(ratings(&output), ["(800 Elo)"]);
    assert!(after("id name ", &output)[0].ends_with(" (800 Elo)"));
}

#[test]
fn the_opponents_rating_is_matched_on_request_until_the_next_game() {
    let mut client = Client::xboard();
    assert_eq!(client.ask("rating 2600 1234"), [""; 0]);
    let output = client.ask("option MatchOpponent=1; rating 0 9999; new; rating 1500 0");
    assert_eq!(ratings(&output), ["(1234 Elo)", "(2960 Elo)", ""]);
}

#[test]
fn a_pause_holds_the_move_and_the_analysis_until_resume() {
    let mut client = Client::xboard();
    client.send("post; st 3600; go").through("3 ");
    assert_eq!(after("move ", &client.ask("pause")), [""; 0]);
    assert_eq!(client.ask("pause; time 100000"), [""; 0]);
    client.send("resume").through("3 ");
    assert_eq!(after("move ", &client.ask("?")).len(), 1);

    client.ask(&format!("force; setboard {MATE_IN_ONE}; analyze; pause"));
    assert_eq!(client.ask("."), [""; 0]);
    assert!(client.send("resume").line().ends_with(" Ra8#"));
}

#[test]
fn a_new_game_ends_a_pause_and_forgets_its_move() {
    let mut client = Client::xboard();
    assert_eq!(client.ask("st 3600; go; pause; new; resume"), [""; 0]);
    assert_eq!(after("move ", &client.ask("pause; sd 1; e2e4")).len(), 1);
}
