//! The notes of a review that kept no ledger, which only their shape and the `Annotator` betray.

use super::{ANNOTATOR, OUR_TAGS, comments};
use crate::chess::Position;
use crate::formats::pgn::{Game, Note, Ply};
use crate::review::Verdict;

const LONGEST_VARIATION: usize = 8;

pub fn remove_notes(game: &mut Game) {
    if game.tag(ANNOTATOR).as_deref() != Some("Rocada 0.1.0") {
        return;
    }
    OUR_TAGS.into_iter().for_each(|name| drop(game.remove_tag(name)));
    let replayed = game.replay();
    for (ply, (position, _)) in game.main_line.plies.iter_mut().zip(replayed.history()) {
        remove_from(ply, position);
    }
}

/// Ours was the last comment before the variations, and held only a score, a verdict, or both.
fn remove_from(ply: &mut Ply, position: &Position) -> Option<()> {
    let own_notes = ply.notes.iter().take_while(|note| !matches!(note, Note::Variation(_)));
    let index = own_notes.count().checked_sub(1)?;
    let text = comments::in_one_line(ply.notes[index].comment()?);
    let score = comments::score_in(&text).filter(|score| score.start == 0);
    let advice = text[score.as_ref().map_or(0, |score| score.end)..].trim();
    if advice.is_empty() {
        return score.map(|_| drop(ply.notes.remove(index)));
    }

    let (word, san) = advice.strip_suffix(" was best.")?.split_once(". ")?;
    let verdict = Verdict::ALL.into_iter().find(|verdict| verdict.to_string() == word)?;
    let better = position.parse_move(san).ok()?;
    ply.notes.remove(index);
    ply.notes.retain(|note| *note != Note::Suffix(verdict.nag()));
    ply.notes.pop_if(|note| {
        matches!(note, Note::Variation(line) if line.introduction.is_empty()
            && line.plies.len() <= LONGEST_VARIATION
            && line.plies.first().is_some_and(|first| first.mv == better)
            && line.plies.iter().all(|ply| ply.notes.is_empty()))
    });
    Some(())
}
