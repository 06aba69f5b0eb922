//! Move ordering: the sooner the best move is tried, the more alpha-beta cuts.

mod history;
mod listing;
mod move_picker;
mod move_queue;
mod prospects;

pub use history::{FromTo, History};
pub use move_picker::MovePicker;
