//! The rules of chess and Chess960.
//!
//! ```
//! use rocada::chess::Position;
//!
//! let start = Position::start();
//! let moves = start.legal_moves();
//! assert_eq!(moves.len(), 20);
//! assert_eq!(start.play(moves[0]).side_to_move(), !start.side_to_move());
//! ```

pub(crate) mod attacks;
mod bitboard;
mod castling;
mod chess960;
mod fen;
pub(crate) mod fills;
mod game;
mod mate_in_one;
mod movegen;
mod moves;
mod notation;
mod outcome;
pub(crate) mod perft;
mod piece;
mod position;
mod setup;
mod square;
mod static_exchange;
mod zobrist;

pub use bitboard::Bitboard;
pub use castling::Variant;
pub use fen::FenError;
pub use game::GameInstance;
pub(crate) use movegen::Sink;
pub use moves::{Move, MoveList};
pub use notation::{IllegalMove, Language};
pub(crate) use outcome::FIFTY_MOVES;
pub use outcome::Outcome;
pub use piece::{Color, Piece, Role};
pub use position::Position;
pub use setup::{IllegalPosition, Repair, Setup};
pub use square::Square;
