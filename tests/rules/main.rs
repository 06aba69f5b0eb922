//! The rules of chess, and the evaluations that are written as rules.

mod classical;
mod endgame;
mod fen;
mod game;
mod notation;
mod oracle;
mod perft;
mod positions;
mod public_perft;
