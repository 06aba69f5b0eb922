//! A chess engine as a library: the rules, a strong search with its neural network built in, and
//! the files that chess players keep. `examples/` has each of the following as a program.
//!
//! # Legal moves and FEN
//!
//! A [`Position`](chess::Position) is always valid and is cheap to copy: playing a move makes a new
//! one. A [`GameInstance`](chess::GameInstance) adds the history, undo and the outcome.
//!
//! ```
//! use rocada::chess::{Position, Variant};
//!
//! let position = Position::from_fen("7k/8/8/8/8/8/6P1/7K w - - 0 1", Variant::Standard)?;
//! let mut moves: Vec<_> = position.legal_moves().iter().map(|&mv| position.san(mv)).collect();
//! moves.sort();
//! assert_eq!(moves, ["Kg1", "Kh2", "g3", "g4"]);
//!
//! let next = position.play(position.parse_move("g2g4")?);
//! assert_eq!(next.to_fen(), "7k/8/8/8/6P1/8/8/7K b - - 0 1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The best move
//!
//! ```
//! use rocada::chess::{Position, Variant};
//! use rocada::search::Limits;
//!
//! let position = Position::from_fen("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1", Variant::Standard)?;
//! let best = rocada::best_move(&position, Limits::depth(8)).ok_or("the game is over")?;
//! assert_eq!(position.san(best), "Ra6");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Analysis with progress and a stop
//!
//! An [`Engine`](engine::Engine) holds a game and the options, and searches on a thread of its own.
//!
//! ```
//! use std::sync::mpsc;
//!
//! use rocada::engine::{Engine, Task, Update};
//!
//! let mut engine = Engine::new();
//! engine.set_option("MultiPV", "2")?;
//! engine.game_mut().play_text("e4")?;
//!
//! let (sender, events) = mpsc::channel();
//! engine.start(Task::analyse_until_stopped(), move |event| drop(sender.send(event)));
//! let decision = loop {
//!     match engine.accept(events.recv()?) {
//!         Some(Update::Progress(thinking)) if thinking.depth >= 6 => engine.stop(),
//!         Some(Update::Progress(thinking)) => println!("{}", thinking.best().value),
//!         Some(Update::Finished(decision)) => break decision,
//!         None => {} // From a search that was cancelled.
//!     }
//! };
//! assert_eq!(decision.thinking.ok_or("the game is over")?.lines.len(), 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reading and writing PGN
//!
//! A [`Reader`](formats::pgn::Reader) takes a file or any other source of bytes, and gives one
//! game at a time. A game displays as PGN, with every tag, comment and variation that it came with.
//!
//! ```
//! use rocada::formats::pgn::Reader;
//!
//! let pgn = "1. f3 e5 2. g4 {careless} Qh4# 0-1";
//! let mut game = Reader::new(pgn.as_bytes()).next().ok_or("no game")??.game?;
//! assert!(game.replay().position().is_check());
//!
//! game.set_tag("Event", "Fool's mate");
//! let written = game.to_string();
//! assert!(written.starts_with("[Event \"Fool's mate\"]"));
//! assert!(written.ends_with("1. f3 e5 2. g4 { careless } 2... Qh4# 0-1\n"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reviewing a game
//!
//! [`review`] finds the errors of a game and says why each is one.
//!
//! # Features
//!
//! | Feature | Default | Adds |
//! |---|---|---|
//! | `cli` | yes | The `rocada` program |
//! | `terminal` | yes | Its command `play` |
//! | `tablebases` | yes | Reading Syzygy tables. Without it, `SyzygyPath` only leaves a note |
//! | `json` | with `cli` | A game's review as JSON |
//! | `tuning` | no | An option for every parameter of the search |
//! | `fuzzing` | no | The protocols' entry points for the fuzz targets |
//!
//! Everything on this page works with `default-features = false`.
#![deny(missing_docs)]

mod best_move;
pub mod chess;
#[cfg(feature = "cli")]
#[cfg_attr(not(feature = "terminal"), allow(dead_code, reason = "only `play` uses some of it"))]
mod cli;
mod cpu;
pub mod engine;
pub mod eval;
pub mod formats;
#[cfg(target_family = "wasm")]
mod host;
mod huge_pages;
mod human;
#[doc(hidden)]
pub mod internal;
mod knowledge;
pub mod protocol;
pub mod review;
pub mod search;
mod tunable;

pub use best_move::best_move;
pub use knowledge::openings;
