//! What a coach would say: the errors of a game and their reasons, and what matters in a position.
//!
//! Everything here is found at full strength, whatever the engine's level. It is returned as data,
//! and each [`Reason`] also displays as one plain sentence.
//!
//! ```
//! use rocada::engine::Engine;
//! use rocada::review::{MoveReview, Verdict};
//! use rocada::search::Limits;
//!
//! let mut engine = Engine::new();
//! for text in ["e4", "e5", "Nf3", "Qh4"] {
//!     engine.game_mut().play_text(text)?;
//! }
//! let review = MoveReview::of_last_move(&mut engine, Limits::depth(6)).ok_or("no move yet")?;
//! assert_eq!(review.verdict(), Some(Verdict::Blunder));
//! let reason = review.reason.ok_or("no reason")?;
//! assert_eq!(reason.to_string(), "It leaves the queen to be taken: 3. Nxh4.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod accuracy;
mod analysis;
mod annotation;
mod attempt;
mod board;
mod clock;
mod defence;
mod evaluation;
mod explanation;
mod game;
#[cfg(feature = "json")]
mod json;
mod move_review;
mod path;
mod player;
mod praise;
mod purpose;
mod puzzle;
mod reason;
mod solutions;
mod summary;
mod verdict;

pub use analysis::Finding;
#[cfg(feature = "cli")]
pub(crate) use analysis::{analyse, analyse_among};
pub use annotation::remove_annotations;
#[cfg(feature = "cli")]
pub(crate) use annotation::{remove_scores, was_reviewed_further};
pub use attempt::{Attempt, Grade};
#[cfg(feature = "terminal")]
pub(crate) use clock::clock_of;
pub use evaluation::Evaluation;
pub use explanation::{Advice, Assessment, Explanation, Threat, hint};
pub use game::Review;
pub use move_review::MoveReview;
pub use player::{EarlyMistake, OpeningRecord, Player, PlayerRecord, Results, SameName};
pub use puzzle::{Goal, Puzzle, Step};
pub use reason::{Reason, Stance, Theme};
pub use solutions::Solutions;
pub use summary::{Phase, Summary};
pub use verdict::{Praise, Verdict};

pub use crate::human::{RatingEstimate, RatingEvidence};
