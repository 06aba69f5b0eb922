use serde_json::{Value, json};

use crate::{MATE_IN_ONE, assert_has, run};

#[test]
fn misses_are_listed_before_the_totals() {
    let suite = [
        r#"bm Rh8#; c0 "Rh8#=10, Rh7=2";"#,
        r#"bm Rh7; id "second"; c7 "Rh7 Rh8#"; c8 "10 3";"#,
        "am Rh8;",
        "bm #1;",
    ];
    let suite = suite.map(|operations| format!("{MATE_IN_ONE} {operations}\n")).concat();
    let run = run(&["epd", "-", "--depth", "3"], suite);
    let expected = "second: found Rh8# (#1), expected Rh7\n\
                    line 3: found Rh8# (#1), expected anything but Rh8#\n\
                    scored 13 of 20 points\n\
                    solved 2 of 4\n";
    assert_eq!((run.code, &*run.stdout), (0, expected));
}

#[test]
fn a_faulty_line_is_refused_and_not_counted() {
    let run =
        run(&["epd", "-", "--depth", "2"], format!("{MATE_IN_ONE} bm Qa1;\n{MATE_IN_ONE} dm 1;"));
    assert_eq!((run.code, &*run.stdout), (1, "solved 1 of 1\n"));
    assert_has(&run.stderr, "line 1: cannot play Qa1: no queen can move to a1");
}

#[test]
fn suites_are_read_as_they_were_published() {
    let suite = "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#; id \"nul\";\0\n\
                 6k1/5pp1/7p/8/8/8/8/R5K1 w - - bm Ra8 + ; id \"spaced\";\0\n\
                 6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1 bm Ra8# dm 1\0\n\
                 6k1/5ppp/8/8/8/8/8/R5K1 w - - c0 \"2 moves\" bm Ra7 id \"bare\"\0\n";
    let run = run(&["epd", "-", "--depth", "3"], suite);
    assert_eq!((run.code, &*run.stderr), (0, ""));
    assert_has(&run.stdout, "bare: found Ra8# (#1), expected Ra7\nsolved ");
    assert!(run.stdout.ends_with(" of 4\n") && !run.stdout.contains("nul"), "{run:?}");
    assert!(!run.stdout.contains("line 3"), "{run:?}");
}

#[test]
fn a_lichess_puzzle_begins_after_the_opponents_move() {
    // Either rook mates, and the file names only one.
    let rows = "aaaa1,7k/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,h8g8 a1a8,600,80\n\
                aaaa2,7k/5ppp/8/8/8/8/8/RR4K1 b - - 0 1,h8g8 b1b8,600,80\n\
                aaaa3,4k3/8/8/q7/8/8/8/3R2K1 b - - 0 1,a5a1 g1g2 a1d1,600,80\n\
                aaaa4,4k3/8/8/q7/8/8/8/3R2K1 b - - 0 1,a5a1,600,80\n";
    for header in ["PuzzleId,FEN,Moves,Rating,RatingDeviation\n", "Puzzle Id,fen,moves\n", "\n"] {
        let run = run(&["epd", "-", "--depth", "3"], format!("{header}{rows}"));
        assert!(run.stdout.starts_with("aaaa3: found Rxa1 "), "{run:?}");
        assert!(run.stdout.ends_with("expected Kg2\nsolved 2 of 3\n"), "{run:?}");
        assert_has(&run.stderr, "line 5: a puzzle needs the opponent's move");
    }
}

#[test]
fn a_table_may_have_columns_for_the_demands() {
    let table = format!("Name;FEN;BM;am\nfirst;{0};Rh7 Rh8;\nsecond;{0};;Rh8\n", MATE_IN_ONE);
    let expected = "second: found Rh8# (#1), expected anything but Rh8#\nsolved 1 of 2\n";
    assert_eq!(run(&["epd", "-", "--depth", "3"], table).stdout, expected);
}

#[test]
fn a_distance_to_mate_goes_to_the_prover() {
    let suite = "3K4/pp3B2/qrk5/bp2B3/1p1P4/1P6/5P2/8 w - - dm 3;";
    assert_eq!(run(&["epd", "-", "--nodes", "200000"], suite).stdout, "solved 1 of 1\n");
}

#[test]
fn json_has_every_position_and_then_the_totals() {
    let suite =
        format!("{MATE_IN_ONE} bm Rh7; id \"é\"; c0 \"Rh7=10, Rh8=3\";\njunk\n{MATE_IN_ONE} dm 1;");
    let run = run(&["epd", "-", "--depth", "3", "--json"], suite);
    let records: Vec<Value> =
        run.stdout.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let [missed, refused, solved, totals] = &records[..] else { panic!("{run:?}") };
    let fields = ["id", "solved", "expected", "san", "mate", "points"].map(|name| &missed[name]);
    assert_eq!(json!(fields), json!(["é", false, "Rh7", "Rh8#", 1, 3]));
    assert!(refused["line"] == 2 && refused["error"].is_string() && solved["solved"] == true);
    assert_eq!(
        totals["totals"],
        json!({"problems": 2, "solved": 1, "points": 3, "most_points": 10})
    );
    assert_eq!(run.code, 1);
}
