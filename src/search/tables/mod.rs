//! What the search remembers about positions and lines.

mod correction_history;
mod history_cell;
mod principal_variation;
mod transposition;

pub use correction_history::CorrectionHistory;
pub use history_cell::HistoryCell;
pub use principal_variation::PrincipalVariations;
pub use transposition::{Entry, TranspositionTable};
