//! Where a search in WebAssembly lets its host's event loop run.
//!
//! Code that can pause is a third slower, since Asyncify rewrites it to save its stack. So each
//! search function is compiled twice, and the small subtrees, where nearly all the time goes, use
//! the copy that cannot pause.

use std::time::Duration;

use super::worker::Worker;

/// A subtree this deep is over in a few milliseconds.
const BRIEF_DEPTH: i32 = 4;
/// Times two to the power of the depth, more than an ordinary position needs.
const ORDINARY_NODES: u64 = 512;

impl Worker<'_> {
    /// Runs `search`, which goes `depth` plies deep, in the copy that suits it.
    #[inline(always)]
    pub fn enter<T>(&mut self, depth: i32, search: impl FnOnce(&mut Self) -> T) -> T {
        if self.cannot_pause || self.is_brief(depth) {
            self.without_pauses(search)
        } else {
            self.with_pauses(search)
        }
    }

    /// With many queens even quiescence takes seconds. The first iterations find that out.
    #[inline(always)]
    fn is_brief(&self, depth: i32) -> bool {
        depth <= BRIEF_DEPTH.min(self.root_depth - BRIEF_DEPTH)
            && self.nodes >> self.root_depth.min(32) < ORDINARY_NODES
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
