//! What `annotate` says, and to whom.

use std::fs;

use serde_json::{Value, json};

use crate::{assert_has, run, run_in};

pub const HUNG_QUEEN: &str = "1. e4 e5 2. Nf3 Qh4";
/// Black allows mate, and White misses it.
const MISSED_MATE: &str = "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qe2";

/// The output, in one line.
pub fn annotate(input: &str, arguments: &[&str]) -> String {
    let run = run(&[&["annotate", "-", "--nodes", "3000"], arguments].concat(), input);
    assert_eq!(run.code, 0, "{run:?}");
    run.stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn objects(input: &str, arguments: &[&str]) -> Vec<Value> {
    let run = run(&[&["annotate", "-", "--nodes", "3000", "--json"], arguments].concat(), input);
    run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn game(white: &str, black: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[Black \"{black}\"]\n\n{moves}\n\n")
}

#[test]
fn a_blunder_has_its_reason_and_its_refutation_as_a_variation() {
    let pgn = annotate(HUNG_QUEEN, &[]);
    assert_has(&pgn, "] Blunder. It leaves the queen to be taken: 3. Nxh4. ");
    assert_has(&pgn, "(2... Qh4 3. Nxh4)");
    assert_has(&pgn, "Black: Accuracy ");
    assert_has(&pgn, "1 blunder.");
}

#[test]
fn a_missed_mate_is_marked_though_the_move_still_wins() {
    let pgn = annotate("[FEN \"6k1/5ppp/8/8/8/8/5PPP/R4QK1 w - - 0 1\"]\n\n1. h3", &[]);
    assert_has(&pgn, "1. h3?! ");
    assert_has(&pgn, "It misses mate in 1: 1. Ra8#. }");
}

#[test]
fn a_sound_sacrifice_and_an_only_move_are_praised_but_no_recapture_is() {
    let opera = "[FEN \"4kb1r/p2r1ppp/4qn2/1B2p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 2 15\"]\n\n\
                 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8#";
    assert_has(&annotate(opera, &[]), "16. Qb8+!! { [%eval #1] A sound sacrifice. }");
    assert_eq!(annotate(opera, &[]).replace("?!", "").matches('!').count(), 2);
    // Only one of the king's steps catches the pawn.
    let race = "[FEN \"8/8/8/8/4K3/7p/8/k7 w - - 0 1\"]\n\n1. Kf3";
    assert_has(&annotate(race, &[]), "The only move that holds.");
}

#[test]
fn mistakes_with_little_time_left_are_counted() {
    let pgn = |left| {
        format!("1. e4 {{[%clk 0:05:00]}} e5 {{[%clk 0:05:00]}} 2. Nf3 Qh4 {{[%clk {left}]}}")
    };
    assert_has(&annotate(&pgn("0:00:09.5"), &[]), "with little time left: 1 of 1.");
    assert!(!annotate(&pgn("0:04:00"), &[]).contains("little time"));
}

#[test]
fn a_player_gets_only_their_own_moves_judged_and_a_summary_of_all_their_games() {
    let others = game("Ann", "Bob", "1.e4  e5 *");
    let file = game("Ann", "Polgar, Judit", &format!("{MISSED_MATE} 0-1"))
        + &others
        + &game("Bob", "polgar, judit", &format!("{HUNG_QUEEN} 1-0"));
    let run = run(&["annotate", "-", "--nodes", "3000", "--player", "Judit Polgar"], &file);
    assert_has(&run.stdout, "Nf6??");
    assert_has(&run.stdout, &others);
    assert!(!run.stdout.contains("Qe2?") && !run.stdout.contains("WhiteAccuracy"), "{run:?}");
    for fact in
        ["2 games, 1 won, 0 drawn, 1 lost.", "2 blunders", "1  allows mate", "1  hangs a piece"]
    {
        assert_has(&run.stderr, fact);
    }
    let games = objects(&file, &["--player", "polgar"]);
    assert_eq!(games.iter().map(|it| it["game"].clone()).collect::<Vec<_>>(), [1, 3]);
    assert_eq!(
        (&games[0]["player"], &games[0]["summary"]["white"]),
        (&json!("black"), &Value::Null)
    );
}

#[test]
fn a_name_that_fits_nobody_or_both_is_refused() {
    let file = game("Polgar, Susan", "Polgar, Judit", "1. e4 *");
    let refusal = |name| run(&["annotate", "-", "--depth", "1", "--player", name], &file);
    assert_has(&refusal("Sofia").stderr, "called Sofia; the commonest names are \"Polgar, Judit\"");
    assert_has(&refusal("Polgar").stderr, "both players are called Polgar");
    assert_eq!([refusal("Sofia").code, refusal("Polgar").code, refusal(" ").code], [1, 1, 2]);
}

#[test]
fn missed_wins_become_puzzles_that_the_engine_solves() {
    let folder = tempfile::tempdir().unwrap();
    let file =
        game("A \\\"B\\\"; C", "D", MISSED_MATE) + &game("E", "F", &format!("{HUNG_QUEEN} 3. a3"));
    run_in(folder.path(), &["annotate", "-", "--nodes", "3000", "--puzzles", "p.epd"], file);
    let puzzles = fs::read_to_string(folder.path().join("p.epd")).unwrap();
    assert_has(&puzzles, " w KQkq - bm Qxf7#; id \"game 1, A 'B', C - D, move 4\";");
    assert_has(&puzzles, " bm Nxh4; ");
    let solved = run_in(folder.path(), &["epd", "p.epd", "--depth", "4"], "");
    assert_has(&solved.stdout, "solved 2 of 2");
}

#[test]
fn json_has_an_object_for_each_game() {
    let file = game("Zoé", "B", HUNG_QUEEN)
        + &game("C", "D", "1. Ke3")
        + &game("E", "F", "1. e4 -- 2. d4");
    let [first, refused, passed] = &objects(&file, &[])[..] else { panic!() };
    assert_eq!(first["tags"], json!({"White": "Zoé", "Black": "B"}));
    assert_eq!(first["summary"]["black"]["blunders"], 1);
    let blunder = &first["moves"][3];
    for (field, value) in [("san", "Qh4"), ("move", "d8h4"), ("mark", "??")] {
        assert_eq!(blunder[field], value);
    }
    assert!(blunder["score"]["cp"].as_i64() > Some(300));
    assert_eq!(blunder["reason"]["kind"], "hangs a piece");
    assert_eq!(blunder["refutation"], json!(["Nxh4"]));
    assert_eq!(blunder["best"]["san"], blunder["better"][0]);
    assert_has(refused["error"].as_str().unwrap(), "cannot play 1. Ke3");
    assert_eq!(passed["moves"][1]["move"], "0000");
}

#[test]
fn json_and_puzzles_never_replace_the_games() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.pgn"), HUNG_QUEEN).unwrap();
    for output in [&["--json", "-o", "a.pgn"][..], &["--puzzles", "a.pgn"]] {
        assert_eq!(run_in(folder.path(), &[&["annotate", "a.pgn"], output].concat(), "").code, 2);
    }
    assert_eq!(fs::read_to_string(folder.path().join("a.pgn")).unwrap(), HUNG_QUEEN);
}

#[test]
fn a_long_game_gets_the_same_review_on_any_number_of_threads() {
    let opera = "1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 \
                 9. Bg5 b5 10. Nxb5 cxb5 11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 \
                 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0";
    let alone = annotate(opera, &["--threads", "1"]);
    assert_eq!(alone.matches("[%eval").count(), 32);
    assert_eq!(annotate(opera, &["--threads", "5"]), alone);
}

#[test]
fn a_repetition_counts_late_in_a_long_game() {
    // Each side's pawn moves keep the fifty-move rule away.
    let waiting = |file| format!("{file}3 {file}6 {}", "Nf3 Nf6 Ng1 Ng8 ".repeat(8));
    let fen = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";
    let pgn = format!("[FEN \"{fen}\"] {}", ['a', 'b', 'c', 'h'].map(waiting).concat());
    let game = objects(&pgn, &[]).remove(0);
    let score = |ply: usize| game["moves"][ply]["score"]["cp"].as_i64().unwrap();
    assert_eq!(game["moves"].as_array().unwrap().len(), 136);
    assert!(score(103) > 200 && score(134).abs() < 10, "{} {}", score(103), score(134));
}

#[test]
fn the_opening_is_named_by_position_and_follows_the_moves_but_a_files_own_tags_stay() {
    let pgn = run(&["annotate", "-", "--depth", "2"], "1. Nf3 Nc6 2. e4 e5 3. Bb5 *").stdout;
    assert_has(&pgn, "[ECO \"C60\"]\n[Opening \"Ruy Lopez\"]");
    assert_has(&annotate(&pgn.replace("Bb5", "Bc4"), &[]), "[Opening \"Italian Game\"]");
    let own = annotate("[ECO \"A04\"]\n[Opening \"Mine\"]\n\n1. e4 c5", &[]);
    assert!(own.contains("[ECO \"A04\"] [Opening \"Mine\"]") && !own.contains("Sicilian"), "{own}");
    assert_eq!(
        objects("1. e4 c5", &[])[0]["opening"],
        json!({"eco": "B20", "name": "Sicilian Defense"})
    );
}

#[test]
fn named_theory_is_no_inaccuracy() {
    for moves in ["1. e4 e5 2. f4", "1. e4 e5 2. f4 exf4 3. Bc4", "1. d4 f5 2. e4"] {
        let last = objects(moves, &[])[0]["moves"].as_array().unwrap().last().unwrap().clone();
        assert!(last["theory"] == true && last["mark"] != "?!", "{last}");
    }
}

#[test]
fn a_player_is_told_their_results_by_opening_and_the_mistakes_that_recur() {
    let file = game("Ann", "Bob", "1. e4 c5 2. Nf3 Qa5 3. Nc3 Qxa2 1-0")
        + &game("Cid", "Bob", "1. e4 c5 2. Nc3 Qa5 3. Nf3 Qxa2 1/2-1/2")
        + &game("Bob", "Ann", "1. e4 e6 2. Ba6 1-0");
    let report = run(&["annotate", "-", "--nodes", "3000", "--player", "Bob"], &file).stderr;
    assert_has(&report, "2  Sicilian Defense, as Black: 0 won, 1 drawn, 1 lost, accuracy ");
    assert_has(&report, "1  French Defense, as White: 1 won, 0 drawn, 0 lost");
    let (_, recurring) = report.split_once("Early mistakes that recur:").unwrap();
    assert_has(recurring, "2  Sicilian Defense, 3... Qxa2?? Blunder. ");
    assert!(!recurring.contains("Ba6"), "{report}");
}
