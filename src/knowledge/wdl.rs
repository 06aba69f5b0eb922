//! Win, draw or loss.

/// The result of perfect play for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// The opponent can force mate.
    Loss,
    /// Neither side can force mate in time.
    Draw,
    /// The side to move can force mate.
    Win,
}
