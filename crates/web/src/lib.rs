//! Rocada for JavaScript. `exports.rs` is the WebAssembly interface, and the rest answers the
//! page's questions in JSON, whose types `web/page/rocada/types.ts` repeats.
//!
//! No chess is done here: each answer is the library's, reshaped.

mod board;
mod edit;
#[cfg(target_family = "wasm")]
mod exports;
mod heading;
mod import;
mod review;
mod rules;
mod study;
mod thinker;

use std::fmt::Display;

pub use import::open;
pub use rules::answer;
use serde_json::{Value, json};
pub use thinker::Thinker;

/// An answer, or a refusal in words for the user.
type Answer<T = Value> = Result<T, String>;

fn in_words(error: impl Display) -> String {
    error.to_string()
}

fn envelope(answer: Answer) -> Value {
    match answer {
        Ok(result) => json!({ "result": result }),
        Err(error) => json!({ "error": error }),
    }
}
