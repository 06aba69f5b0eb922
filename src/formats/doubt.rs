//! A note that a text may have been misread, passed from its reader to whoever would replace it.

use std::sync::{Arc, OnceLock};

/// Why the text may differ from what its author wrote, if it may. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Doubt(Arc<OnceLock<String>>);

impl Doubt {
    pub fn raise(&self, reason: impl FnOnce() -> String) {
        self.0.get_or_init(reason);
    }

    pub fn reason(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }
}
