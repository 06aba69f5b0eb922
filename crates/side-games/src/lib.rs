//! Draughts and Ultimate Tic-Tac-Toe.
