//! How much the prover may do, and its ear for the limits and signals of a search.

use std::sync::Arc;
use std::time::Instant;

use crate::search::time_management::Allocation;
use crate::search::{Request, Signals};

/// Well under a millisecond.
const NODES_BETWEEN_POLLS: u64 = 2048;

/// The budget ran out before the answer was known.
#[derive(Debug)]
pub struct Spent;

/// The search that a proof is part of.
#[derive(Clone)]
pub struct Watch {
    pub request: Request,
    pub signals: Arc<Signals>,
}

impl Watch {
    /// `None` while pondering.
    pub fn allocation(&self) -> Option<Allocation> {
        let &(started, limits) = self.signals.clock_start()?;
        Some(Allocation::new(started, limits, &self.request))
    }

    /// None once the search is stopped, or at any limit of nodes or time.
    pub fn nodes_left(&self) -> u64 {
        match self.allocation() {
            _ if self.signals.is_stopped() => 0,
            Some(it) if it.deadline.is_some_and(|deadline| Instant::now() >= deadline) => 0,
            Some(it) => it.nodes.saturating_sub(self.signals.nodes()),
            None => u64::MAX,
        }
    }
}

#[derive(Default)]
pub struct Budget {
    /// The nodes so far.
    pub nodes: u64,
    last_node: u64,
    next_poll: u64,
    published_nodes: u64,
    watch: Option<Watch>,
}

impl Budget {
    pub fn within(watch: Watch) -> Self {
        Self { watch: Some(watch), ..Self::default() }
    }

    /// Replaces whatever is left.
    pub fn allow(&mut self, nodes: u64) {
        (self.last_node, self.next_poll) = (self.nodes.saturating_add(nodes), self.nodes);
    }

    #[inline(always)]
    pub fn spend(&mut self) -> Result<(), Spent> {
        if self.nodes >= self.next_poll {
            self.poll()?;
        }
        self.nodes += 1;
        Ok(())
    }

    /// Adds the latest nodes to those of the search.
    pub fn publish(&mut self) {
        if let Some(watch) = &self.watch {
            watch.signals.add_nodes(self.nodes - self.published_nodes);
            self.published_nodes = self.nodes;
        }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Spent> {
        self.publish();
        let mut interval = NODES_BETWEEN_POLLS.min(self.last_node - self.nodes);
        if let Some(watch) = &self.watch {
            #[cfg(target_family = "wasm")]
            if crate::host::pause(std::time::Duration::ZERO) {
                watch.signals.stop();
            }
            interval = interval.min(watch.nodes_left());
        }
        self.next_poll = self.nodes + interval;
        if interval == 0 { Err(Spent) } else { Ok(()) }
    }
}
