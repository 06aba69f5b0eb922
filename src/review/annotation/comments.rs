//! Finding things in comments, which people and programs share.

use std::ops::Range;

use crate::formats::pgn::{Note, Ply};

/// Programs that wrap lines break them anywhere, even inside a command.
pub fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Each word, and where it starts.
pub fn words(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_whitespace().map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word))
}

/// Whether `text` begins with `opening`, wherever its lines are broken.
pub fn begins_with(text: &str, opening: &str) -> bool {
    let rest = opening.split(' ').try_fold(text, |rest, word| rest.trim_start().strip_prefix(word));
    rest.is_some()
}

/// Where the first `[%...]` stands that begins with `start`.
fn command(text: &str, start: &str) -> Option<Range<usize>> {
    let first = text.find(start)?;
    Some(first..first + text[first..].find(']')? + 1)
}

pub fn score_in(text: &str) -> Option<Range<usize>> {
    let is_score =
        |&(at, start): &(usize, &str)| text[at + start.len()..].starts_with(char::is_whitespace);
    let (at, _) = text.match_indices("[%eval").find(is_score)?;
    command(&text[at..], "[%eval").map(|found| at..at + found.end)
}

/// Each `[%eval]` of a move.
pub fn scores(ply: &Ply) -> impl Iterator<Item = String> {
    ply.comments().flat_map(|text| find_all(text, score_in).map(|found| in_one_line(&text[found])))
}

pub fn remove_scores(notes: &mut Vec<Note>, is_unwanted: impl Fn(&str) -> bool) {
    cut(notes, |text| find_all(text, score_in).find(|found| is_unwanted(&text[found.clone()])));
}

/// Every passage that `find` points to, when it is given the text after the one before.
pub fn find_all(
    text: &str,
    find: impl Fn(&str) -> Option<Range<usize>>,
) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let found = find(&text[start..])?;
        let passage = start + found.start..start + found.end;
        start = passage.end;
        Some(passage)
    })
}

/// The rest of `text`, with a space for each of `passages`.
pub fn without(text: &str, passages: impl IntoIterator<Item = Range<usize>>) -> String {
    let mut start = 0;
    let passages = passages.into_iter().chain(std::iter::once(text.len()..text.len()));
    let kept = passages
        .map(|passage| text[std::mem::replace(&mut start, passage.end)..passage.start].trim());
    kept.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Cuts out every passage that `find` points to, and drops a comment that had nothing else.
pub fn cut(notes: &mut Vec<Note>, find: impl Fn(&str) -> Option<Range<usize>>) {
    notes.retain_mut(|note| {
        let Some(text) = note.comment().filter(|text| find(text).is_some()) else { return true };
        *note = Note::Comment(without(text, find_all(text, &find)));
        note.comment() != Some("")
    });
}

/// What the comments say to a reader, without commands such as `[%clk 0:05:00]`.
#[cfg(feature = "json")]
pub fn prose(notes: &[Note]) -> Option<String> {
    let texts = notes.iter().filter_map(Note::comment);
    let texts: Vec<_> =
        texts.map(|text| without(text, find_all(text, |rest| command(rest, "[%")))).collect();
    Some(in_one_line(&texts.join(" "))).filter(|words| !words.is_empty())
}
