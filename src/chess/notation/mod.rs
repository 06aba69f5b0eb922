//! Moves and positions as people write them.
//!
//! Reading has two steps: `syntax` finds what a text could mean on any board, and `resolve` finds
//! the legal move that fits, or the reason why none does.

mod illegal;
mod language;
mod resolve;
mod syntax;
mod write;

pub use illegal::IllegalMove;
pub use language::Language;
