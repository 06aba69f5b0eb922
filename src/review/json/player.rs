//! A player's games as JSON.

use serde_json::{Value as Json, json};

use super::{side_name, summary, tenths};
use crate::review::{PlayerRecord, Results};

impl PlayerRecord {
    /// The figures of the report, with every list whole, and the report itself as `text`.
    pub fn to_json(&self) -> Json {
        let openings = self.openings().into_iter().map(|it| {
            json!({
                "name": it.name,
                "side": side_name(it.side),
                "results": results(it.results),
                "accuracy": it.summary.accuracy().map(tenths),
            })
        });
        let recurring = self.recurring_mistakes().into_iter().map(|it| {
            json!({
                "opening": it.opening,
                "side": side_name(it.position.side_to_move()),
                "move": it.played,
                "fen": it.position.to_fen(),
                "count": it.count,
                "comment": it.comment,
            })
        });
        json!({
            "names": Vec::from_iter(self.names()),
            "results": results(self.results()),
            "summary": summary(self.summary()),
            "rating": self.rating().map(|it| json!({ "estimate": it.rating, "low": it.low, "high": it.high })),
            "openings": Json::from_iter(openings),
            "recurring": Json::from_iter(recurring),
            "text": self.to_string(),
        })
    }
}

fn results(results: Results) -> Json {
    let Results { won, drawn, lost, unfinished } = results;
    json!({ "games": results.games(), "won": won, "drawn": drawn, "lost": lost, "unfinished": unfinished })
}
