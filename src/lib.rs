//! Rocada, a chess engine.
