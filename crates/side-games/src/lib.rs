//! International draughts and Ultimate Tic-Tac-Toe on one generic search.
//!
//! A game implements [`game::Game`]; [`search::Searcher`] then plays it.
//!
//! ```
//! use rocada_side_games::draughts::Position;
//! use rocada_side_games::game::Record;
//! use rocada_side_games::search::{Limits, Searcher, Settings};
//!
//! let position: Position = "W:W28,32,37,42:B17,19".parse()?;
//! let searcher = Searcher::new(Settings::default());
//! let report = searcher.choose(&Record::new(position), Limits::depth(6)).expect("White can move");
//! println!("{} scores {}", report.best, report.score);
//! # Ok::<(), rocada_side_games::InputError>(())
//! ```

pub mod cli;
pub mod draughts;
pub mod game;
mod input;
pub mod search;
pub mod uttt;

pub use input::InputError;
