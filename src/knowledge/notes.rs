//! Remarks for the user about trouble that play survives.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A list of notes that any thread may add to. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Notes(Arc<Mutex<Board>>);

#[derive(Debug, Default)]
struct Board {
    unread: Vec<String>,
    said_once: HashSet<String>,
    unusable_file: Option<String>,
}

impl Notes {
    pub(crate) fn add(&self, note: String) {
        self.board().unread.push(note);
    }

    /// For a file that an option names, such as `the book x.bin`, and that play goes on without.
    pub(crate) fn skip(&self, file: impl Display, reason: impl Display) {
        self.add(format!("skipping {file}: {reason}"));
        self.board().unusable_file.get_or_insert(format!("cannot use {file}: {reason}"));
    }

    #[cfg(feature = "cli")]
    pub(crate) fn take_unusable_file(&self) -> Option<String> {
        self.board().unusable_file.take()
    }

    /// For trouble that a search meets over and over.
    pub(crate) fn add_once(&self, note: String) {
        let mut board = self.board();
        if board.said_once.insert(note.clone()) {
            board.unread.push(note);
        }
    }

    /// The notes added since the last call.
    pub fn take(&self) -> Vec<String> {
        std::mem::take(&mut self.board().unread)
    }

    fn board(&self) -> MutexGuard<'_, Board> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
