//! The entries to the recursive searches, each of which is compiled once for every instruction set.
//!
//! Keeping this here leaves the searches themselves plain. See [`crate::cpu`].

use super::worker::{Searched, Worker};
use crate::chess::Position;
use crate::search::node::{Best, Node, NodeType, Window};

impl Worker<'_> {
    /// [`Worker::negamax`], or at depth zero [`Worker::quiescence`].
    #[inline(always)]
    pub fn search(
        &mut self,
        position: &Position,
        depth: i32,
        window: Window,
        expected: NodeType,
    ) -> Searched {
        if depth <= 0 {
            return self.search_captures(position, window, expected);
        }
        self.search_in_depth(position, depth, window, expected)
    }

    #[inline(never)]
    fn search_in_depth(
        &mut self,
        position: &Position,
        depth: i32,
        window: Window,
        expected: NodeType,
    ) -> Searched {
        self.enter(
            depth,
            #[inline(always)]
            |worker| worker.negamax(position, depth, window, expected),
        )
    }

    /// [`Worker::quiescence`].
    #[inline(never)]
    pub fn search_captures(
        &mut self,
        position: &Position,
        window: Window,
        expected: NodeType,
    ) -> Searched {
        self.enter(
            0,
            #[inline(always)]
            |worker| worker.quiescence(position, window, expected),
        )
    }

    /// [`Worker::try_moves`].
    #[inline(never)]
    pub fn search_moves(&mut self, node: &Node) -> Searched<Best> {
        self.enter(
            node.depth,
            #[inline(always)]
            |worker| worker.try_moves(node),
        )
    }

    /// WebAssembly has one instruction set, and chooses by depth instead: see `pausing.rs`.
    #[cfg(not(target_family = "wasm"))]
    #[inline(always)]
    fn enter<T>(&mut self, _depth: i32, search: impl FnOnce(&mut Self) -> T) -> T {
        self.cpu.run(
            #[inline(always)]
            || search(self),
        )
    }
}
