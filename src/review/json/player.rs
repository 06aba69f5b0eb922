//! A player's games as JSON.

use serde_json::{Value as Json, json};

use super::summary;
use crate::review::{PlayerRecord, Results};

impl PlayerRecord {
    /// The figures of the report, with every list whole, and the report itself as `text`.
    pub fn to_json(&self) -> Json {
        json!({
            "names": Vec::from_iter(self.names()),
            "results": results(self.results()),
            "summary": summary(self.summary()),
            "text": self.to_string(),
        })
    }
}

fn results(results: Results) -> Json {
    let Results { won, drawn, lost, unfinished } = results;
    json!({ "games": results.games(), "won": won, "drawn": drawn, "lost": lost, "unfinished": unfinished })
}
