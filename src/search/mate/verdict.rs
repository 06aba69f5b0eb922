//! What a search for a mate has proved.

use std::fmt;

use crate::chess::Move;

/// The answer to [`Limits::mate`](crate::search::Limits::mate), for the side to move. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MateVerdict {
    /// The most moves that the mate was to take.
    pub asked: u32,
    /// There is no mate in this many moves or fewer.
    pub ruled_out: u32,
    /// The moves of the fastest mate found, if they are few enough.
    pub fastest: Option<u32>,
    /// First moves that are known to mate in time, the fastest first.
    #[doc(alias = "cook")]
    pub keys: Vec<Move>,
    /// Every other first move is proved not to.
    pub has_every_key: bool,
}

impl fmt::Display for MateVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { asked, ruled_out, .. } = *self;
        match self.fastest {
            Some(moves) if moves == ruled_out + 1 => {
                return write!(f, "the shortest mate is in {moves}");
            }
            None if ruled_out >= asked => return write!(f, "there is no mate in {asked}"),
            Some(moves) => {
                write!(f, "there is a mate in {moves}, and a shorter one is not ruled out")?
            }
            None => write!(f, "it is not known whether there is a mate in {asked}")?,
        }
        if ruled_out > 0 { write!(f, "; there is none in {ruled_out}") } else { Ok(()) }
    }
}
