//! Writing a review into its game. What a person wrote has the last word.

mod checksum;
mod comments;
mod ledger;
mod recorded;
mod shapes;

use super::{MoveReview, Review};
use crate::chess::{Color, Move};
use crate::formats::pgn::{Game, Line, Note, Ply};
use crate::openings::Opening;
#[cfg(feature = "json")]
pub(super) use comments::prose;
use ledger::Ledger;

const ANNOTATOR: &str = "Annotator";
const OUR_TAGS: [&str; 5] = [ANNOTATOR, "WhiteAccuracy", "BlackAccuracy", "ECO", "Opening"];

/// Takes out what an earlier review wrote, except for anything that has been edited since.
pub fn remove_annotations(game: &mut Game) {
    match Ledger::read(game) {
        Some(ledger) => recorded::remove_notes(game, &ledger),
        None => shapes::remove_notes(game),
    }
    Ledger::remove_from(game);
}

/// Whether an earlier review wrote notes on more moves than `game` has.
#[cfg(feature = "cli")]
pub(crate) fn was_reviewed_further(game: &Game) -> bool {
    Ledger::read(game).is_some_and(|ledger| ledger.last_ply() > game.main_line.plies.len())
}

/// Takes every `[%eval]` out of the main line, whoever wrote it.
#[cfg(feature = "cli")]
pub fn remove_scores(game: &mut Game) {
    game.main_line
        .plies
        .iter_mut()
        .for_each(|ply| comments::remove_scores(&mut ply.notes, |_| true));
}

impl Review {
    /// Writes scores, marks, reasons, variations and a summary into the game that was reviewed,
    /// in place of those of an earlier review. All its other notes stay.
    pub fn annotate(&self, game: &mut Game) {
        remove_annotations(game);
        let mut ledger = Ledger::default();
        self.add_summaries(game, &mut ledger);
        for (number, (ply, review)) in (1..).zip(game.main_line.plies.iter_mut().zip(&self.moves)) {
            add_notes(ply, number, review, &mut ledger);
        }
        ledger.write_into(game);
        game.join_comments();
    }

    fn add_summaries(&self, game: &mut Game, ledger: &mut Ledger) {
        let mut tags =
            vec![(ANNOTATOR.to_owned(), format!("Rocada {}", env!("CARGO_PKG_VERSION")))];
        if let Some(Opening { eco, name }) = Opening::of_game(&game.replay()) {
            tags.extend([("ECO".into(), eco.into()), ("Opening".into(), name.into())]);
        }
        for side in Color::ALL {
            let summary = self.summary(side);
            let Some(accuracy) = summary.accuracy() else { continue };
            tags.push((format!("{side}Accuracy"), format!("{accuracy:.1}")));
            let text = format!("{side}: {summary}");
            ledger.enter_text(0, &text);
            game.main_line.introduction.push(Note::Comment(text));
        }
        for (name, value) in tags {
            if game.tag(&name).is_none() {
                game.add_tag(&name, &value);
                ledger.enter_text(0, &format!("{name} {value}"));
            }
        }
    }
}

fn add_notes(ply: &mut Ply, number: usize, review: &MoveReview, ledger: &mut Ledger) {
    let mut add = |ply: &mut Ply, index: usize, note: Note| {
        ledger::spelling(&note).iter().for_each(|text| ledger.enter_text(number, text));
        ply.notes.insert(index, note);
    };
    if let Some(mark) = review.mark().filter(|_| ply.mark().is_none()) {
        add(ply, 0, Note::Suffix(mark));
    }
    let refuted: Vec<Move> = match review.refutation() {
        [] => Vec::new(),
        answer => [&[review.played], answer].concat(),
    };
    for moves in [review.better_line(), &refuted] {
        if moves.first().is_some_and(|&first| !has_variation(ply, first)) {
            add(ply, ply.notes.len(), Note::Variation(Line::from_moves(moves)));
        }
    }

    let score =
        review.after.evaluation.to_command().filter(|_| comments::scores(ply).next().is_none());
    let is_said = |text: &String| ply.comments().any(|it| comments::in_one_line(it).contains(text));
    let text = review.comment().filter(|text| !is_said(text));
    score.iter().for_each(|score| ledger.enter_score(number, score));
    text.iter().for_each(|text| ledger.enter_text(number, text));
    let parts: Vec<String> = score.into_iter().chain(text).collect();
    if !parts.is_empty() {
        let own_notes = ply.notes.iter().take_while(|note| !matches!(note, Note::Variation(_)));
        ply.notes.insert(own_notes.count(), Note::Comment(parts.join(" ")));
    }
}

fn has_variation(ply: &Ply, first: Move) -> bool {
    ply.notes.iter().any(|note| match note {
        Note::Variation(line) => line.plies.first().is_some_and(|ply| ply.mv == first),
        _ => false,
    })
}
