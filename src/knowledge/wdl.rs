//! Win, draw or loss.

/// The result of perfect play for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}
