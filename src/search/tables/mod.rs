//! What the search remembers about positions and lines.

mod correction_history;
mod principal_variation;
mod tally;
mod transposition;

pub use correction_history::CorrectionHistory;
pub use principal_variation::PrincipalVariations;
pub use tally::Tally;
pub use transposition::{Entry, TranspositionTable};
