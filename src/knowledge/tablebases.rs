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
    least_depth: i32,
    pub(super) has_fifty_move_rule: bool,
}

impl Tablebases {
    /// Finds the tables in `folders`, a list like the `PATH` variable; `None` if there are none.
    ///
    /// Whatever is missing or damaged, now or later, is passed over with a word to `notes`.
    /// A build without the feature `tablebases` finds none.
    pub fn open(folders: &str, notes: Notes) -> Option<Self> {
        let files = SyzygyFiles::open(folders, notes)?;
        let (max_men, files) = (files.max_men(), Arc::new(files));
        Some(Self { files, max_men, least_depth: 0, has_fifty_move_rule: true })
    }

    /// The same tables, used only for positions of at most `men` men.
    #[must_use]
    pub fn limited_to(&self, men: u32) -> Self {
        Self { max_men: self.max_men.min(men), ..self.clone() }
    }

    /// The same tables, of which a search probes the largest only with `plies` of depth left.
    #[must_use]
    pub fn probed_from_depth(self, plies: i32) -> Self {
        Self { least_depth: plies, ..self }
    }

    /// The same tables. Without the rule, a win counts however long it takes.
    #[must_use]
    pub fn with_fifty_move_rule(self, has_fifty_move_rule: bool) -> Self {
        Self { has_fifty_move_rule, ..self }
    }

    /// No position with more men than this, kings included, is worth probing at this `depth`.
    #[inline]
    pub fn max_men_at(&self, depth: i32) -> u32 {
        self.max_men.saturating_sub((depth < self.least_depth).into())
    }

    /// The result of `position` if its fifty-move counter is zero. `None` if no table has it.
    pub fn probe_wdl(&self, position: &Position) -> Option<Wdl> {
        self.covers(position).then(|| self.files.probe_wdl(position, self.has_fifty_move_rule))?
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
