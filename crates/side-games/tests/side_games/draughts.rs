//! The rules, notation and evaluation of draughts.

use proptest::prelude::*;
use rocada_side_games::draughts::Position;
use rocada_side_games::game::{Game, Notation, Outcome, Record};

fn position(fen: &str) -> Position {
    fen.parse().unwrap()
}

fn moves(fen: &str) -> Vec<String> {
    position(fen).moves().iter().map(ToString::to_string).collect()
}

fn after(fen: &str, moves: &str) -> Record<Position> {
    let mut record = Record::new(position(fen));
    for text in moves.split_whitespace() {
        assert_eq!(record.outcome(), None, "before {text}");
        record.play(record.position().parse_move(text).unwrap());
    }
    record
}

#[test]
fn two_men_are_a_larger_capture_than_one_king() {
    assert_eq!(moves("W:W32:BK27,28,19"), ["32x14x19x28"]);
}

#[test]
fn a_man_is_crowned_only_where_its_move_ends() {
    assert_eq!(*after("W:W13:B7,8,40", "13x11").position(), position("B:W11:B40"));
    assert_eq!(*after("W:W13:B8,40", "13x2").position(), position("B:WK2:B40"));
}

#[test]
fn a_capture_may_end_where_it_began() {
    assert_eq!(moves("W:W32:B17,18,27,28"), ["32x32x17x18x27x28"]);
    assert_eq!(*after("W:W32:B1,17,18,27,28", "32x32").position(), position("B:W32:B1"));
}

#[test]
fn a_side_without_a_move_loses() {
    for fen in ["W:W:B1", "W:W36:B31,27", "W:WK46:B41,37"] {
        assert_eq!(position(fen).outcome(), Some(Outcome::Loss), "{fen}");
    }
    assert_eq!(position("W:W36:B31").outcome(), None);
}

#[test]
fn the_third_occurrence_is_a_draw() {
    let record = after("W:WK47,36:BK4,15", &"47-42 4-9 42-47 9-4 ".repeat(2));
    assert_eq!(record.outcome(), Some(Outcome::Draw));
}

#[test]
fn king_moves_draw_at_the_limit_for_the_material() {
    for (fen, limit) in [
        ("W:WK47:BK4", 10),
        ("W:WK47,50:BK4", 10),
        ("W:WK47,49,50:BK4", 32),
        ("W:WK47:BK4,1,2", 32),
        ("W:WK47,45,49,50:BK4", 50),
        ("W:WK47,50:BK4,1", 50),
    ] {
        let mut now = position(fen);
        for text in ["47-42", "4-9", "42-47", "9-4"].iter().cycle().take(limit) {
            assert_eq!(now.outcome(), None, "{fen}");
            now = now.play(now.parse_move(text).unwrap());
        }
        assert_eq!(now.outcome(), Some(Outcome::Draw), "{fen}");
    }
}

#[test]
fn a_move_of_a_man_restarts_the_count() {
    assert_eq!(after("W:WK47,50:BK4", "47-42 4-9").position().reversible_plies(), 2);
    assert_eq!(after("W:WK47,50:BK4", "47-42 4-9 50-45").position().reversible_plies(), 0);
}

#[test]
fn the_start_can_be_written_in_many_ways() {
    let hub = format!("W{}{}{}", "b".repeat(20), "e".repeat(10), "w".repeat(20));
    for text in [
        "W:B1-20:W31-50.",
        "\u{feff}w: w31-40, 41-50 : b01-20\r\n",
        "[FEN \"W:W31-50:B1-20\"]",
        "W:W31-50:B1-20 ;D1 9",
        &hub,
    ] {
        assert_eq!(position(text), Position::default(), "{text}");
    }
}

#[test]
fn a_bad_position_names_its_fault() {
    for (text, fault) in [
        ("", "three fields"),
        ("X:W31:B1", "W or B"),
        ("W:W31:W32", "White twice"),
        ("W:W51:B1", "1 to 50"),
        ("W:W3 1:B1", "1 to 50"),
        ("W:W40-31:B1", "backwards"),
        ("W:W31:B31", "31 is listed twice"),
        ("W:W3:B10", "must be a king"),
        ("Wbbee", "51 letters"),
    ] {
        let error = text.parse::<Position>().unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
    }
}

#[test]
fn captured_squares_come_in_any_order_and_settle_doubt() {
    let ring = position("W:W38:B22,23,32,33");
    assert_eq!(ring.parse_move("38x38x33x22x32x23").unwrap(), ring.moves()[0]);
    assert!(ring.parse_move("38x38x33").is_err());

    let doubtful = position("W:WK30:B24,27,32,42");
    assert!(doubtful.parse_move("30x48").unwrap_err().to_string().contains("could be"));
    assert_eq!(doubtful.parse_move("30x48x24x27x42").unwrap().to_string(), "30x48x24x27x42");
}

#[test]
fn the_evaluation_is_the_same_from_the_other_side_of_the_board() {
    let white = position("W:W12,28,33,39,K47:B3,19,23,26");
    let black = position("B:B39,23,18,12,K4:W48,32,28,25");
    assert_eq!(white.evaluate(), black.evaluate());
    assert!(white.evaluate() > 300);
}

#[test]
fn a_free_path_to_promotion_is_worth_much() {
    let [free, guarded] = ["W:W11,45,50:B5,10,15", "W:W11,45,50:B1,10,15"].map(position);
    assert!(free.evaluate() > guarded.evaluate() + 30);
}

proptest! {
    #[test]
    fn any_text_is_refused_or_gives_a_consistent_position(
        text in "[WBé]:[WB](K?[1-5]?[0-9][,-]){0,5}:[WBé](K?[1-5]?[0-9],){0,5}|[WB][wbWBe]{50}|\\PC*",
    ) {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.moves().is_empty(), position.outcome().is_some());
        }
    }
}
