//! What a coach would say: the errors of a game, and what matters in a position.
//!
//! Everything here is data, found at full strength whatever the engine's level. The front ends
//! put it into words.

mod analysis;
mod evaluation;
mod explanation;
mod game;

pub(crate) use analysis::analyse;
pub use evaluation::Evaluation;
pub use explanation::{Assessment, Explanation, Threat, hint};
pub use game::{Finding, MoveReview, Review, Verdict};
