//! Where a search in WebAssembly lets its host's event loop run.
//!
//! Code that can pause is much slower, since Asyncify rewrites it to save its stack. So each
//! search function is compiled twice, and the small subtrees, where nearly all the time goes, use
//! the copy that cannot pause.

use std::time::Duration;

use super::worker::Worker;

/// A subtree this deep is over in a few milliseconds.
const BRIEF_DEPTH: i32 = 6;

impl Worker<'_> {
    /// Runs `search`, which goes `depth` plies deep, in the copy that suits it.
    #[inline(always)]
    pub fn enter<T>(&mut self, depth: i32, search: impl FnOnce(&mut Self) -> T) -> T {
        // Every root move is a chance to pause, or a shallow search would have none.
        let is_brief = depth <= BRIEF_DEPTH && self.ply > 1 && !self.is_exhaustive;
        if is_brief || self.cannot_pause {
            self.without_pauses(search)
        } else {
            self.with_pauses(search)
        }
    }

    // scripts/build-web tells Asyncify to leave this alone, by its name.
    #[inline(never)]
    fn without_pauses<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let could_not_pause = std::mem::replace(&mut self.cannot_pause, true);
        let result = search(self);
        self.cannot_pause = could_not_pause;
        result
    }

    #[inline(never)]
    fn with_pauses<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        if crate::host::pause(Duration::ZERO) {
            self.job.signals.stop();
        }
        search(self)
    }
}
