//! The protocols, through the real binary.

mod bad_input;
mod cecp;
mod client;
mod features;
mod gui;
mod pipes;
mod pitfalls;
mod random_sessions;
mod stockfish_package;
mod uci;
mod unattended;
