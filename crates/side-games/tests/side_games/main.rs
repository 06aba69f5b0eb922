//! Tests of the library and the two programs.

mod codingame;
mod draughts;
mod hub;
mod perft;
mod program;
mod riddles;
mod search;
mod terminal;
mod uttt;
