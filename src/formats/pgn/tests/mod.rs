//! Reading and writing together.

mod evidence;
mod wrapping;

use proptest::prelude::*;

use super::parser::MAX_NESTING;
use super::*;
use crate::chess::Language;

fn entries(pgn: &str) -> Vec<Entry> {
    Reader::new(pgn.as_bytes()).collect::<Result<_, _>>().unwrap()
}

/// Each game as we write it, or its fault.
fn rewritten(pgn: &str) -> Vec<String> {
    let text =
        |entry: Entry| entry.game.map_or_else(|fault| fault.to_string(), |game| game.to_string());
    entries(pgn).into_iter().map(|entry| text(entry).trim_end().to_owned()).collect()
}

#[test]
fn everything_in_a_game_is_written_back() {
    let pgn = r#"; my games
[Event "The \"Big\" Open"]
[Site "C:\"]

{ before } 1. e4! $14 { one } { two

paragraphs } (1. d4 d5 (1... Nf6 $5 { deep }) 2. c4) { after } ({ or } 1. c4)
1... e5 ; rest } of line
% escaped
2. Nf3 -- 3. Nxe5 () 1-0"#;
    assert_eq!(rewritten(pgn), [pgn]);
    assert_eq!(entries(pgn)[0].game.as_ref().unwrap().tag("event").unwrap(), r#"The "Big" Open"#);
}

#[test]
fn other_spellings_mean_the_same() {
    let expected = ["1. e4 e5 2. Nf3!? $16 Nf6 3. Bc4 -- 4. O-O 1/2-1/2"];
    for pgn in [
        "1.e4 e5 2.Nf3!?$16 2...Nf6 3.Bc4 Z0 4.0-0 ½-½",
        "e2e4 e7-e5 ♘f3 !? ± g8f6 f1c4 0000 e1g1 1/2–1/2",
        "1 e4 1. ... e5\n\n2 nf3!? +/- 2…Nf6,\u{a0}3.Bc4 3...-- 4.O–O 1/2",
    ] {
        assert_eq!(rewritten(pgn), expected, "{pgn}");
    }
}

#[test]
fn tags_may_be_untidy() {
    let pgn = "[ Event \"a \"b\" [c]\" ][Site“d”]\n\n[Result \"0-1\"] e4";
    let expected = "[Event \"a \"b\" [c]\"]\n[Site \"d\"]\n[Result \"0-1\"]\n\n1. e4 0-1";
    assert_eq!(rewritten(pgn), [expected]);
}

#[test]
fn games_are_told_apart_without_tags_or_results() {
    assert_eq!(rewritten("e4 1-0 d4 * {end}"), ["1. e4 1-0", "1. d4 { end } *"]);
    assert_eq!(rewritten("1. e4\n\n1... e5\n\n1. d4"), ["1. e4 e5 *", "1. d4 *"]);
    assert_eq!(rewritten("[A \"1\"]\n\n[A \"2\"] e4 [A \"3\"]").len(), 3);
}

#[test]
fn braces_nest_only_if_they_pair_up() {
    assert_eq!(rewritten("e4 {a {b} c {d} e} e5"), ["1. e4 { a (b) c (d) e } 1... e5 *"]);
    assert_eq!(rewritten("e4 {sad :-{ } e5 {ok}"), ["1. e4 { sad :-{ } 1... e5 { ok } *"]);
}

#[test]
fn a_faulty_game_keeps_its_text_and_spares_the_next() {
    for (faulty, fault) in [
        ("1. e4 e5 2.Ke3 1-0", "cannot play 2. Ke3: no king can move to e3"),
        ("1. e4 (1. e5) *", "cannot play 1. e5: no pawn can move to e5"),
        ("e4 f5 Qh5 --", "cannot play 2... --: the king is in check"),
        ("e4 {open e5 *", "the comment on line 1 has no closing brace"),
        ("e4 (d4 *", "a variation has no closing parenthesis"),
        ("e4 ) e5", "a closing parenthesis ends no variation"),
        ("(e4) d4", "a variation follows no move"),
        ("[White \"Tal]\n\ne4", "[White \"Tal] is not a tag"),
        ("1. e4 [Better is d4] e5", "[Better is d4] is not a tag"),
        ("e4\ne5 Nf3 } Nc6", "the closing brace on line 2 ends no comment"),
        ("[Variant \"Odds Chess\"] e4", "the variant \"Odds Chess\" needs a FEN tag"),
        ("[Variant \"Atomic\"] e4", "the variant \"Atomic\" is not supported"),
        ("[FEN \"8/8\"] e4", "the FEN tag is wrong: the FEN has 2 ranks instead of 8"),
    ] {
        let pgn = format!("{faulty}\n\n[Event \"next\"]\n\n1. d4 {{ fine }} *");
        assert_eq!(rewritten(&pgn), [fault, "[Event \"next\"]\n\n1. d4 { fine } *"]);
        assert_eq!(entries(&pgn)[0].text, faulty);
    }
}

#[test]
fn nesting_and_size_have_limits() {
    let nested = |depth| format!("e4 {}{}", "(e4 ".repeat(depth), ")".repeat(depth));
    let deepest = entries(&nested(MAX_NESTING)).remove(0).game.unwrap();
    assert_eq!(deepest.to_string().matches('(').count(), MAX_NESTING);
    assert_eq!(entries(&nested(MAX_NESTING + 1))[0].game, Err(GameError::TooDeep));

    let mut endless = Reader::new(std::io::repeat(b'x'));
    assert!(matches!(endless.next(), Some(Err(ReadError::GameTooLarge(1)))));
    assert!(endless.next().is_none());
}

#[test]
fn a_move_number_that_starts_again_begins_a_game() {
    let two = "1. e4 e5 2. Nf3 Nc6\n1. d4 d5 2. Nc3 Nf6";
    for pgn in [two, &two.replace('\n', " "), &two.replace(". ", "."), &two.replace('.', "")] {
        assert_eq!(rewritten(pgn), ["1. e4 e5 2. Nf3 Nc6 *", "1. d4 d5 2. Nc3 Nf6 *"], "{pgn}");
    }
    assert_eq!(rewritten("1. e4\n1. d4"), ["1. e4 *", "1. d4 *"]);
    for pgn in ["1. e4\n1. ... e5", "1. e4\n1... e5", "1. e4 1. e5"] {
        assert_eq!(rewritten(pgn), ["1. e4 e5 *"], "{pgn}");
    }
}

#[test]
fn glyphs_may_be_joined_to_a_move() {
    for (pgn, expected) in [
        ("e4 g5?± d4 h6 Bxg5+-", "1. e4 g5? $16 2. d4 h6 3. Bxg5 $18 *"),
        ("Nf3N d5!?∞ g3⩲ c5=/∞ Bg2 !↑", "1. Nf3 $146 d5!? $13 2. g3 $14 c5 $44 3. Bg2! $36 *"),
        ("e4+= f5 Qh5+= g6□ Qxg6++-", "1. e4 $14 f5 2. Qh5+ $10 g6 $7 3. Qxg6+ $18 *"),
    ] {
        assert_eq!(rewritten(pgn), [expected]);
    }
    for (word, expected) in [
        ("a8N", "a8=N"),
        ("a8=NN", "a8=N $146"),
        ("a8=Q=", "a8=Q $10"),
        ("Rh8N", "Rh8 $146"),
        ("h1h8N", "Rh8 $146"),
        ("0-0+-", "O-O $18"),
    ] {
        let pgn = format!("[FEN \"8/P7/8/2k5/8/8/8/4K2R w K -\"] {word}");
        assert!(rewritten(&pgn)[0].ends_with(&format!("1. {expected} *")), "{word}");
    }
}

#[test]
fn names_and_results_may_have_spaces() {
    assert_eq!(rewritten("[White Elo \"1500\"] e4"), ["[WhiteElo \"1500\"]\n\n1. e4 *"]);
    for (written, result) in
        [("1/2 - 1/2", "1/2-1/2"), ("½ – ½", "1/2-1/2"), ("1 - 0", "1-0"), ("0 :1", "0-1")]
    {
        assert_eq!(rewritten(&format!("e4 e5 {written}")), [format!("1. e4 e5 {result}")]);
        assert!(rewritten(&format!("[Result \"{written}\"] e4"))[0].ends_with(result));
    }
    assert_eq!(rewritten("1 -- e5"), ["1. -- e5 *"]);
}

#[test]
fn a_title_is_no_game_and_no_fault() {
    for title in ["My games {2024", "1. Bundesliga (U12)\n=====", "2024", "*** Tal - Petrosian ***"]
    {
        for game in ["[Event \"a\"] e4", "1. e4", "\ne4"] {
            let [first, second] = &entries(&format!("{title}\n{game}"))[..] else {
                panic!("{title}")
            };
            assert_eq!((&*first.text, &first.game), (title, &Err(GameError::OnlyComments)));
            assert_eq!((second.number, second.game.is_ok()), (1, true));
        }
    }
    for faulty in ["hello", "1. e9 e5\n[Event \"a\"]", "Sf3 d5\n[Event \"a\"]"] {
        assert!(matches!(entries(faulty)[0].game, Err(GameError::IllegalMove { .. })), "{faulty}");
    }
}

#[test]
fn other_languages_give_the_same_game() {
    let english = "1. e4 d5 2. exd5 c6 3. dxc6 Nf6 4. cxb7 Bd7 5. bxa8=Q Rg8 6. Ke2 Qc7 *";
    for (name, letters) in [
        ("german", "KDTLS"),
        ("french", "RDTFC"),
        ("spanish", "RDTAC"),
        ("italian", "RDTAC"),
        ("dutch", "KDTLP"),
        ("romanian", "RDTNC"),
    ] {
        let translate = |c| "KQRBN".find(c).map_or(c, |piece| letters.as_bytes()[piece].into());
        let foreign: String = english.chars().map(translate).collect();
        for pgn in [&foreign, &foreign.to_lowercase(), &english.replace('R', "♜").replace('N', "♞")]
        {
            let language = Language::named(name).unwrap();
            let entry = Reader::new(pgn.as_bytes()).in_language(language).next().unwrap();
            assert_eq!(entry.unwrap().game.unwrap().to_string().trim_end(), english, "{pgn}");
        }
    }
}

proptest! {
    #[test]
    fn no_text_is_lost_and_what_is_written_reads_back(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "e4", "e5", "Nf3", "--", "1.", "2...", "!?", "$3", "(", ")", "{", "}", "{é}", ";x\n",
                "\n%y\n", "[Event \"z\"]", "[", "\"", "[Result \"0-0\"]", "0-0", "[A b]", "*", "1-0", " ", " ", " ", "\n", "\n\n",
            ]),
            0..24,
        )
    ) {
        let pgn = pieces.concat();
        let visible = |text: &str| text.split_whitespace().collect::<String>();
        let entries = entries(&pgn);
        prop_assert_eq!(entries.iter().map(|entry| visible(&entry.text)).collect::<String>(), visible(&pgn));

        for written in entries.into_iter().filter_map(|entry| Some(entry.game.ok()?.to_string())) {
            let again = rewritten(&written);
            prop_assert_eq!(visible(&again.concat()), visible(&written));
        }
    }
}

#[test]
fn a_tag_may_begin_with_a_bracket() {
    let entry = entries("[Event \"] Open\"]\n\n1. e4 *").remove(0);
    assert_eq!(entry.game.unwrap().tag("Event").as_deref(), Some("] Open"));
}

#[test]
fn tags_may_lack_their_quotes() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let pgn =
        format!("[Event Club [A]] [Site 'Bad Ems']\n[SetUp 1]\n[FEN {fen}]\n\n1. Kd2 Kd7 *\n");
    let expected = format!(
        "[Event \"Club [A]\"]\n[Site \"Bad Ems\"]\n[SetUp \"1\"]\n[FEN \"{fen}\"]\n\n1. Kd2 Kd7 *"
    );
    assert_eq!(rewritten(&pgn.repeat(2)), [&*expected; 2]);
}

#[test]
fn a_game_at_odds_starts_from_its_fen() {
    let fen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1";
    for name in ["Odds Chess", "handicap", "Thematic"] {
        let pgn = format!("[Variant \"{name}\"]\n[FEN \"{fen}\"]\n\n1. Rb1 *");
        assert_eq!(rewritten(&pgn), [pgn]);
    }
}

#[test]
fn a_forfeit_is_a_result_if_the_tag_says_so() {
    const OPENING: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5";
    let game = |result: &str, moves: &str| format!("[Result \"{result}\"]\n\n{moves}");
    let signs = ["0-0", "+/-", "-/+", "+-", "--+", "-/-", "-:+", "--", "1F-0F"];
    let bare = signs.map(|sign| game(sign, sign));
    assert_eq!(rewritten(&bare.join("\n")), bare);
    let played = signs.map(|sign| game(sign, &format!("{OPENING} {sign}")));
    assert_eq!(rewritten(&played.join("\n\n")), played);

    for (tag, written, expected) in [
        ("0-0", "0-0 {both were late}", "{ both were late } 0-0"),
        ("0-0", "4. 0-0", "4. O-O 0-0"),
        ("0-0", "0-0 Nf6 0-0", "4. O-O Nf6 0-0"),
        ("*", "0-0", "4. O-O *"),
        ("+/-", "+/- +--", "$16 +--"),
        ("1-0", "+/-", "$16 1-0"),
    ] {
        let pgn = game(tag, &format!("{OPENING} {written}"));
        assert_eq!(rewritten(&pgn), [game(tag, &format!("{OPENING} {expected}"))]);
    }
}

#[test]
fn the_moves_before_an_illegal_one_are_a_game() {
    let part =
        |pgn: &str| Reader::new(pgn.as_bytes()).with_legal_parts().next().unwrap().unwrap().1;
    for (legal, rest) in [
        ("1. e4 e5 { fine }", "2.Ke4  {[%clk 0:01:00]}\nKe5 1/2-1/2"),
        ("1. e4 e5 2. Nf3", "(2. d4 (2. d5)) Nc6 1/2-1/2"),
        ("1. e4 f5 2. Qh5+", "-- ½-½"),
        ("1. e4", "1... e9 1/2"),
    ] {
        let pgn = format!("{legal} {rest}");
        let part = part(&format!("\n\n{pgn}\n")).unwrap();
        assert_eq!((&*part.rest, part.game.result), (rest, GameResult::Draw));
        assert_eq!(part.to_string().trim_end(), pgn);
        let readable = part.clone().into_game().to_string();
        assert_eq!(entries(&readable)[0].game.as_ref().unwrap().replay(), part.game.replay());
        assert!(!readable.contains("[%clk"));
    }
    for pgn in [
        "1. e4 e5",
        "1. e5",
        "1. e4 e5 2. Sf3",
        "e4 e5 Pf3 Pc6 d4 exd4 Pxd4 Ke4",
        "1. e4 e5 3. Ke4",
        "1. e4 Ke5 {open",
    ] {
        assert_eq!(part(pgn), None, "{pgn}");
    }
}
