//! The sum of a player's games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::{EarlyMistake, OpeningRecord, Results};
use crate::chess::{Color, Variant};
use crate::formats::excerpt;
use crate::formats::pgn::{Game, Line};
use crate::openings::Opening;
use crate::review::{Phase, RatingEstimate, RatingEvidence, Review, Summary};

/// The text has no more rows than this in a list.
const ROWS_SHOWN: usize = 5;

/// A player's reviewed games, summed up. It displays as a short report.
#[derive(Clone, Debug, Default)]
pub struct PlayerRecord {
    names: BTreeSet<String>,
    results: Results,
    summary: Summary,
    evidence: RatingEvidence,
    /// By name, and then the index of the side.
    openings: BTreeMap<(&'static str, usize), OpeningRecord>,
    /// By the same, and then SAN.
    early_mistakes: BTreeMap<(&'static str, usize, String), EarlyMistake>,
}

impl PlayerRecord {
    /// Counts a game in which the player had `side`.
    pub fn add(&mut self, game: &Game, review: &Review, side: Color) {
        self.names.extend(game.tag(&side.to_string()).map(|name| excerpt(&name)));
        self.results.add(game.result, side);
        let summary = review.summary(side);
        self.summary.merge(&summary);
        let played = game.replay();
        // The model of people knows only standard chess.
        if game.variant == Variant::Standard {
            self.evidence += RatingEvidence::of_moves(&played, side).sum();
        }
        if let Some(name) = Opening::of_game(&played).map(Opening::family) {
            let (results, empty) = Default::default();
            let new = OpeningRecord { name, side, results, summary: empty };
            let record = self.openings.entry((name, side.index())).or_insert(new);
            record.results.add(game.result, side);
            record.summary.merge(&summary);
        }
        self.add_early_mistakes(review, side);
    }

    fn add_early_mistakes(&mut self, review: &Review, side: Color) {
        let (mut opening, mut in_this_game) = (None, BTreeSet::new());
        for review in review.moves.iter().take_while(|it| it.phase() == Phase::Opening) {
            let position = review.position;
            opening = Opening::of(&position).map(Opening::family).or(opening);
            let mark = review.verdict().and_then(|verdict| verdict.nag().suffix());
            let Some((opening, mark)) = opening.zip(mark) else { continue };
            let key = (opening, side.index(), position.san(review.played));
            if review.mover() == side && in_this_game.insert(key.clone()) {
                let played = Line::from_moves(&[review.played]).to_text(&position) + mark;
                let comment = review.comment().unwrap_or_default();
                let first = EarlyMistake { opening, position, played, comment, count: 0 };
                self.early_mistakes.entry(key).or_insert(first).count += 1;
            }
        }
    }

    /// The rating that the player's moves look like, if there are enough of them.
    pub fn rating(&self) -> Option<RatingEstimate> {
        self.evidence.estimate()
    }

    /// The most played first.
    pub fn openings(&self) -> Vec<&OpeningRecord> {
        let mut openings: Vec<_> = self.openings.values().collect();
        openings.sort_by_key(|opening| Reverse(opening.results.games()));
        openings
    }

    /// Those that are in more than one game, the commonest first.
    pub fn recurring_mistakes(&self) -> Vec<&EarlyMistake> {
        let mut mistakes: Vec<_> = self.early_mistakes.values().filter(|it| it.count > 1).collect();
        mistakes.sort_by_key(|mistake| Reverse(mistake.count));
        mistakes
    }

    /// As the tags spell the player. A surname may fit several people, and this shows it.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().map(String::as_str)
    }

    /// Of all the games.
    pub fn results(&self) -> Results {
        self.results
    }

    /// Of all the moves.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }
}

impl fmt::Display for PlayerRecord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.names.is_empty() {
            write!(f, "{}: ", Vec::from_iter(self.names()).join(" / "))?;
        }
        write!(f, "{}.\n{}", self.results, self.summary)?;
        if let Some(rating) = self.rating() {
            write!(f, "\nThe moves look like a Lichess rating of {rating}.")?;
        }
        let kinds = self.summary.kinds_of_error().into_iter();
        list(f, "Commonest mistakes", kinds.map(|(kind, count)| (count, kind)))?;
        let openings = self.openings().into_iter().map(|it| {
            let Results { won, drawn, lost, .. } = it.results;
            let accuracy = it.summary.accuracy().map(|mean| format!(", accuracy {mean:.1}%"));
            let results =
                format!("{won} won, {drawn} drawn, {lost} lost{}", accuracy.unwrap_or_default());
            (it.results.games(), format!("{}, as {}: {results}", it.name, it.side))
        });
        list(f, "Commonest openings", openings)?;
        let recurring = self.recurring_mistakes().into_iter();
        let in_words = |it: &EarlyMistake| format!("{}, {} {}", it.opening, it.played, it.comment);
        list(f, "Early mistakes that recur", recurring.map(|it| (it.count, in_words(it))))
    }
}

fn list(
    f: &mut fmt::Formatter<'_>,
    heading: &str,
    rows: impl ExactSizeIterator<Item = (usize, impl fmt::Display)>,
) -> fmt::Result {
    if rows.len() > 0 {
        write!(f, "\n{heading}:")?;
    }
    rows.take(ROWS_SHOWN).try_for_each(|(count, text)| write!(f, "\n{count:>5}  {text}"))
}
