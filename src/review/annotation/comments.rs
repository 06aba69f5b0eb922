//! Finding things in comments, which people and programs share.

use std::ops::Range;

use crate::formats::pgn::{Note, Ply};

/// Programs that wrap lines break them anywhere, even inside a command.
pub fn in_one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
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

/// The move's `[%eval]`.
pub fn score(ply: &Ply) -> Option<String> {
    ply.comments().find_map(|text| Some(in_one_line(&text[score_in(text)?])))
}

pub fn remove_scores(notes: &mut Vec<Note>) {
    cut(notes, score_in);
}

/// Cuts out every passage that `find` points to, and drops a comment that had nothing else.
pub fn cut(notes: &mut Vec<Note>, find: impl Fn(&str) -> Option<Range<usize>>) {
    notes.retain_mut(|note| {
        while let Some((text, passage)) = note.comment().and_then(|text| Some((text, find(text)?)))
        {
            let (before, after) = (text[..passage.start].trim(), text[passage.end..].trim());
            if before.is_empty() && after.is_empty() {
                return false;
            }
            *note = Note::Comment(format!("{before} {after}").trim().to_owned());
        }
        true
    });
}

/// What the comments say to a reader, without commands such as `[%clk 0:05:00]`.
#[cfg(feature = "json")]
pub fn prose(notes: &[Note]) -> Option<String> {
    let mut words = String::new();
    for mut text in notes.iter().filter_map(Note::comment) {
        while let Some(found) = command(text, "[%") {
            words.extend([&text[..found.start], " "]);
            text = &text[found.end..];
        }
        words.extend([text, " "]);
    }
    Some(in_one_line(&words)).filter(|words| !words.is_empty())
}
