//! No move vanishes in silence.

use super::{Note, entries, rewritten};

#[test]
fn a_wrong_move_number_is_refused_with_its_line() {
    for (pgn, fault) in [
        ("1. e4 e5 2. Nf3 Nc6\n4. Bc4 Bc5 *", "line 2 has move 4. Bc4 where 3. is due"),
        ("1. e4 e5 3. Nf3\nNc6 4. Bc4", "line 1 has move 3. Nf3 where 2. is due"),
        ("1. e4 e5 2. Nf3 Nc6 2. Bc4", "line 1 has move 2. Bc4 where 3. is due"),
        ("1. e4 e5 2. Nf3 3. Bc4 Bc5", "line 1 has move 3. Bc4 where 2... is due"),
        ("1. e4 e5 2... Nf3", "line 1 has move 2... Nf3 where 2. is due"),
        ("2. Nf3 Nc6", "line 1 has move 2. Nf3 where 1. is due"),
        ("1. e4 (1. d4 d5 3. c4) e5", "line 1 has move 3. c4 where 2. is due"),
        ("1. e4 e5 ; good 2. Nf3 Nc6\n3. Bc4", "line 2 has move 3. Bc4 where 2. is due"),
        ("1. e4 e5 {a 2. Nf3 Nc6 b {ok} 3. Bc4", "line 1 has move 3. Bc4 where 2. is due"),
        (
            "[FEN \"k7/8/8/8/8/8/8/K6R w - -\"] 7. Rh2 Kb8 9. Rh3",
            "line 1 has move 9. Rh3 where 8. is due",
        ),
    ] {
        assert_eq!(rewritten(pgn), [fault], "{pgn}");
    }
}

#[test]
fn loose_numbers_still_read() {
    for pgn in [
        "e4 e5 Nf3 Nc6 Bb5",
        "e4 e5 Nf3 Nc6 3. Bb5",
        "1. e4 2. e5 3. Nf3 4. Nc6 5. Bb5",
        "1. e4 1. e5 2. Nf3 2. Nc6 3. Bb5",
        "1. e4 e5 22. Nf3 Nc6 3. Bb5",
        "1. e4 e5 2. Nf3 2. ... Nc6 3. Bb5 4.",
    ] {
        assert_eq!(rewritten(pgn), ["1. e4 e5 2. Nf3 Nc6 3. Bb5 *"], "{pgn}");
    }
    let fen = "[FEN \"k7/8/8/8/8/8/8/K6R b - - 0 50\"]";
    for moves in [
        "1... Kb8 2. Rh2 (2. Rh3 Ka8) Kc8 3. Rh4",
        "1. Kb8 Rh2 (Rh3 2. Ka8) 2. Kc8 Rh4",
        "23... Kb8 24. Rh2 (1. Rh3 Ka8) 24... Kc8 25. Rh4",
        "Kb8 2. Rh2 (51. Rh3 Ka8) Kc8 3. Rh4",
    ] {
        let expected = format!("{fen}\n\n50... Kb8 51. Rh2 (51. Rh3 Ka8) 51... Kc8 52. Rh4 *");
        assert_eq!(rewritten(&format!("{fen} {moves}")), [expected], "{moves}");
    }
}

#[test]
fn a_comment_that_swallows_moves_is_refused() {
    for moves in ["2. Nf3 Nc6 {ok} 3. Bc4 Bc5 *", "2. Nf3 Nc6 {ok} Bc4 *", "2. Nf3 $1 {ok} *"] {
        let pgn = format!("[Event \"one\"]\n\n1. e4 e5 {{good move {moves}");
        assert_eq!(rewritten(&pgn), ["the comment on line 3 has no closing brace"]);
    }
}

#[test]
fn a_comment_does_not_swallow_the_next_game() {
    let fault = "the comment on line 3 has no closing brace";
    let first = "[White \"A\"]\n\n1. e4 e5 {good move 2. Nf3 Nc6 1-0";
    for (written, read) in
        [("[White \"B\"]\n\n", "[White \"B\"]\n\n"), ("[White B]\n", "[White \"B\"]\n\n"), ("", "")]
    {
        let pgn = format!("{first}\n\n{written}1. d4 d5 {{ok}} 2. c4 *");
        assert_eq!(rewritten(&pgn), [fault, &format!("{read}1. d4 d5 {{ ok }} 2. c4 *")]);
    }
    let quoting = "1. e4 { as in\n[White \"B\"]\n1. e4 1-0 } *";
    assert_eq!(rewritten(quoting), [quoting]);
}

#[test]
fn smileys_do_not_hide_the_moves_between_them() {
    assert_eq!(
        rewritten("1. e4 {sad :-{ } e5 2. Nf3 Nc6 3. Bb5 {happy :-} } a6 *"),
        ["1. e4 { sad :-{ } 1... e5 2. Nf3 Nc6 3. Bb5 { happy :-) } 3... a6 *"]
    );
    assert_eq!(
        rewritten("1. e4 {or 1. d4 {solid} d5 {too}} e5"),
        ["1. e4 { or 1. d4 (solid) d5 (too) } 1... e5 *"]
    );
}

#[test]
fn no_comment_is_written_so_that_it_seems_unclosed() {
    for (comment, written) in
        [("see Nf3 {", "see Nf3 ("), ("a\n[White B] {", "a\n[White B] ("), ("a\n{", "a\n{")]
    {
        let mut game = entries("e4").remove(0).game.unwrap();
        game.main_line.plies[0].notes.push(Note::Comment(comment.to_owned()));
        assert_eq!(rewritten(&game.to_string()), [format!("1. e4 {{ {written} }} *")]);
    }
}
