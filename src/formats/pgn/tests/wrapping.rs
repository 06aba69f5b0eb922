//! Lines stay under 80 characters.

use proptest::prelude::*;

use super::rewritten;

fn words(text: &str) -> Vec<&str> {
    text.split_whitespace().collect()
}

fn assert_is_narrow(text: &str) {
    assert!(text.lines().all(|line| line.chars().count() < 80), "{text}");
}

proptest! {
    #[test]
    fn a_comment_keeps_its_words_and_commands_and_is_wrapped_once(
        pieces in prop::collection::vec(
            prop::sample::select(vec![
                "a ", "wörd ", "lengthier  ", "[%clk 0:05:00] ", "50 % off ", "see [Note 1] ", "end.\n\n",
            ]),
            1..80,
        )
    ) {
        let comment = pieces.concat();
        let pgn = format!("1. e4 (1. d4 {{ {comment} }}) *");
        let written = rewritten(&pgn).concat();
        assert_is_narrow(&written);
        prop_assert_eq!(words(&written), words(&pgn));
        for kept in ["[%clk 0:05:00]", "50 %", "see [Note", ".\n\n"] {
            prop_assert_eq!(written.matches(kept).count(), comment.trim().matches(kept).count());
        }
        prop_assert_eq!(rewritten(&written), [written]);
    }
}

#[test]
fn a_long_line_comment_goes_on_after_a_semicolon() {
    let written = rewritten(&format!("1. e4 ; {}\ne5", "word ".repeat(40))).concat();
    assert_is_narrow(&written);
    assert_eq!((written.matches("; word").count(), written.matches("word").count()), (3, 40));
    assert_eq!(rewritten(&written), [written]);
}

#[test]
fn many_parentheses_in_a_row_are_wrapped() {
    assert_is_narrow(&rewritten(&format!("e4 {}{}", "(e4 ".repeat(99), ")".repeat(99))).concat());
}
