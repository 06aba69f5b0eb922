//! A game to review, and what is written of it.

use serde_json::json;

use crate::chess::Color;
use crate::formats::pgn::{Game, LegalPart};
use crate::review::Review;

/// A game without the notes that the review will replace.
#[derive(Clone)]
pub struct Source {
    pub number: u64,
    pub game: Game,
    pub player: Option<Color>,
    pub rest: Option<Rest>,
}

/// The text from an illegal move on.
#[derive(Clone)]
pub struct Rest {
    pub text: String,
    pub fault: String,
}

impl Source {
    /// Why not all of the game is reviewed.
    pub fn refusal(&self) -> Option<String> {
        let Rest { fault, .. } = self.rest.as_ref()?;
        Some(format!("{fault}; the moves before it are reviewed, and the rest is kept as it was"))
    }

    pub fn to_json(&self, review: &Review) -> String {
        let mut more = json!({ "game": self.number });
        if let Some(rest) = &self.rest {
            more["error"] = json!(self.refusal());
            more["rest"] = json!(rest.text);
        }
        serde_json::to_string(&review.as_json(&self.game, more)).expect("every key is a string")
    }

    pub fn into_pgn(self, review: &Review) -> String {
        let Self { mut game, rest, .. } = self;
        review.annotate(&mut game);
        match rest {
            Some(Rest { text, .. }) => LegalPart { game, rest: text }.to_string(),
            None => game.to_string(),
        }
    }
}
