//! Reading loses no text, and a game that is written reads back with the same moves.
#![no_main]

use rocada::chess::Language;
use rocada::formats::pgn::{Entry, LegalPart, Reader};
use rocada::internal::Text;

fn entries(text: &[u8], language: Language) -> impl Iterator<Item = Entry> {
    Reader::new(text).in_language(language).flatten()
}

fn visible(pieces: impl Iterator<Item = String>) -> String {
    pieces.collect::<String>().split_whitespace().collect()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let language = Language::ALL[input.len() % 3];
    let mut text = Text::new(input);
    let lines = std::iter::from_fn(|| text.next_line().unwrap()?.ok());
    assert_eq!(visible(entries(input, language).map(|entry| entry.text)), visible(lines));

    for (entry, part) in Reader::new(input).in_language(language).with_legal_parts().flatten() {
        assert!(part.iter().all(|part| entry.text.ends_with(&part.rest)));
        let Some(game) = entry.game.ok().or(part.map(LegalPart::into_game)) else { continue };
        let text = game.to_string();
        let copies = entries(text.as_bytes(), Language::ENGLISH).flat_map(|entry| entry.game);
        assert_eq!(copies.map(|copy| copy.replay()).collect::<Vec<_>>(), [game.replay()], "{text}");
    }
});
