//! Endgame tablebases, as the search probes them.

use std::fmt;
use std::sync::Arc;

use super::syzygy::SyzygyFiles;
use super::{Notes, Wdl};
use crate::chess::Position;

/// A set of tables. A file is opened by the first probe that needs it.
#[doc(alias("Syzygy", "EGTB"))]
#[derive(Clone)]
pub struct Tablebases {
    files: Arc<SyzygyFiles>,
    max_men: u32,
}

impl Tablebases {
    /// Finds the tables in `folders`, a list like the `PATH` variable; `None` if there are none.
    ///
    /// Whatever is missing or damaged, now or later, is passed over with a word to `notes`.
    /// A build without the feature `tablebases` finds none.
    pub fn open(folders: &str, notes: Notes) -> Option<Self> {
        let files = SyzygyFiles::open(folders, notes)?;
        Some(Self { max_men: files.max_men(), files: Arc::new(files) })
    }

    /// The same tables, used only for positions of at most `men` men.
    #[must_use]
    pub fn limited_to(&self, men: u32) -> Self {
        Self { max_men: self.max_men.min(men), ..self.clone() }
    }

    /// No position with more men than this, kings included, is worth probing.
    #[inline]
    pub fn max_men(&self) -> u32 {
        self.max_men
    }

    /// The result of `position` if its fifty-move counter is zero. `None` if no table has it.
    pub fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        self.covers(position).then(|| self.files.probe_wdl(position))?
    }

    /// Plies to the next capture, pawn move or mate: positive if the side to move is winning,
    /// negative if it is losing, and zero in a draw. Some tables round it down by one.
    pub fn probe_dtz(&self, position: &Position) -> Option<i32> {
        self.covers(position).then(|| self.files.probe_dtz(position))?
    }

    pub(super) fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.max_men && position.castling_rooks().is_empty()
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases of up to {} men", self.max_men)
    }
}
