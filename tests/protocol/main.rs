//! The protocols, through the real binary.

mod bad_input;
mod cases;
mod cecp;
mod client;
mod features;
mod pipes;
mod random_sessions;
mod uci;
