//! What a second review does to the notes of the first, and to everybody else's.

use crate::annotate::in_one_line;
use crate::review::{HUNG_QUEEN, annotate};
use crate::{assert_has, run};

#[test]
fn a_second_review_replaces_the_first_and_nothing_that_a_person_wrote() {
    let own = "1. e4 {mine} e5?! 2. Nf3 {[%eval 0.11]} Qh4 (2... a6 {or this}) 3. a3?? {Blunder. \
               Nxh4 was best.} (3. Nxh4)";
    let first = run(&["annotate", "-", "--depth", "1"], own).stdout;
    assert_ne!(annotate(own, &[]), first.split_whitespace().collect::<Vec<_>>().join(" "));
    assert_eq!(annotate(&first, &[]), annotate(own, &[]));
    for kept in ["{ mine [%eval", "e5?!", "Nf3 { [%eval 0.11] }", "{ Blunder. Nxh4 was best. [%"] {
        assert_has(&annotate(&first, &[]), kept);
    }
}

#[test]
fn our_notes_become_a_persons_once_they_are_edited() {
    let first = annotate(HUNG_QUEEN, &[]);
    let edited = first
        .replace("3. Nxh4)", "3. Nxh4 {ouch})")
        .replace("Qh4??", "Qh4?")
        .replace(" was best. }", " was best. I was tired. }");
    let second = annotate(&edited, &[]);
    for kept in ["3. Nxh4 { ouch })", "Qh4? { I was tired. [%eval"] {
        assert_has(&second, kept);
    }
    assert_eq!(second.matches("Blunder.").count(), 1);

    let reworded = annotate(&first.replace("the queen to", "my poor queen to"), &[]);
    assert_has(&reworded, "It leaves my poor queen to be taken");
}

#[test]
fn notes_are_recognised_after_another_program_has_rewritten_the_file() {
    let first = annotate(HUNG_QUEEN, &[]);
    let rewritten =
        first.replace("??", " $4").replace("[%eval ", "[%eval\n").replace("It ", "It\n");
    assert_eq!(annotate(&rewritten, &[]), first);
}

#[test]
fn the_notes_of_the_first_release_are_replaced_too() {
    let old = "[Annotator \"Rocada 0.1.0\"]\n[WhiteAccuracy \"12.3\"]\n\n\
               1. e4? { mine } { [%eval -1.23] Mistake. a3 was best. } (1. a3 a6) 1... e5 { [%eval 4.56] }";
    assert_eq!(annotate(old, &[]), annotate("1. e4 {mine} e5", &[]));
}

#[test]
fn replace_takes_another_tools_scores_and_leaves_its_clocks() {
    let pgn = "1. e4 { [%eval 7.77,20] [%clk 0:05:00] well }";
    assert_has(&annotate(pgn, &[]), "1. e4 { [%eval 7.77,20] [%clk 0:05:00] well }");
    let replaced = annotate(pgn, &["--replace"]);
    assert_has(&replaced, "1. e4 { [%clk 0:05:00] well [%eval ");
    assert!(!replaced.contains("7.77"));
}

/// The tags and the movetext.
fn split(pgn: &str) -> (&str, &str) {
    pgn.split_at(pgn.find('{').unwrap())
}

/// As if another network had written it.
fn shallow_review(pgn: &str) -> String {
    in_one_line(&run(&["annotate", "-", "--depth", "1"], pgn).stdout)
}

fn without_ledger(pgn: &str) -> String {
    format!("{}{}", &pgn[..pgn.find("[RocadaNotes").unwrap()], split(pgn).1)
}

#[test]
fn a_corrected_move_leaves_no_stale_note_of_version_0_1() {
    let stale = include_str!("cases/stale-evals.pgn");
    let tags = &stale[..stale.find("[Annotator").unwrap()];
    let plain = format!("{tags}\n1. e4 e5 2. Nf3 Qe7 3. Nc3 Nc6 4. Bc4 d6 *");
    assert_eq!(annotate(stale, &[]), annotate(&plain, &[]));
}

#[test]
fn a_review_by_version_0_1_is_replaced_with_or_without_its_ledger() {
    let old = include_str!("cases/reviewed-by-0.1.0.pgn");
    let fresh = annotate("1. e4 {mine} e5 2. Nf3 Qh4 3. Nc3 Nc6 4. Nxh4", &[]);
    assert_eq!(annotate(old, &[]), fresh);
    assert_eq!(annotate(&without_ledger(old), &[]), fresh);
}

#[test]
fn only_the_score_that_was_edited_stays() {
    let first = shallow_review("1. e4 e5 2. Nf3");
    let (before, after) = first.split_once("1... e5 { [%eval ").unwrap();
    let edited = format!("{before}1... e5 {{ [%eval 7.77{}", &after[after.find(']').unwrap()..]);
    assert_eq!(annotate(&edited, &[]), annotate("1. e4 e5 {[%eval 7.77]} 2. Nf3", &[]));
}

#[test]
fn our_notes_are_found_after_moves_were_put_in_before_them() {
    let first = shallow_review("e4 e5 Nf3 Qh4 a3");
    let (tags, movetext) = split(&first);
    let is_number =
        |word: &&str| word.ends_with('.') && word.trim_matches(['(', '.']).parse::<u8>().is_ok();
    // Outside the comments, as an editor would renumber them.
    let unnumbered = movetext.split_inclusive(['{', '}']).map(|part| match part.ends_with('}') {
        true => part.to_owned(),
        false => (part
            .split(' ')
            .map(|word| if is_number(&word) { word.trim_matches(|it| it != '(') } else { word }))
        .collect::<Vec<_>>()
        .join(" "),
    });
    let longer = unnumbered.collect::<String>().replacen("e4", "Nf3 Nf6 Ng1 Ng8 e4", 1);
    let expected = annotate("Nf3 Nf6 Ng1 Ng8 e4 e5 Nf3 Qh4 a3", &[]);
    assert_eq!(annotate(&format!("{tags}{longer}"), &[]), expected);
}

#[test]
fn without_the_ledger_the_notes_of_others_stay_and_there_is_one_summary() {
    let others = "[Event \"x\"] 1. e4 {[%eval 0.18,40]} e5 {[%eval 0.21,40]} \
                  2. Qh5?! {Inaccuracy. Nf3 was best.} (2. Nf3 Nc6 3. Bb5) Nc6 3. Bc4 Nf6 4. Qxf7# 1-0";
    assert_eq!(annotate(include_str!("cases/dropped-tag.pgn"), &[]), annotate(others, &[]));

    let own = "[Annotator \"Me\"] {My game.} 1. e4 {[%eval 0.17] [%clk 0:05:00]} e5 {[%clk 0:05:00]} \
               2. Nf3 Qh4 {[%eval 9.5] [%clk 0:00:01] Oops.} 3. a3";
    // Other programs write the same names, so without the ledger the opening's tags are the file's.
    let own = &format!("[ECO \"C40\"] [Opening \"King's Knight Opening\"] {own}");
    assert_eq!(annotate(&without_ledger(&shallow_review(own)), &[]), annotate(own, &[]));
}
