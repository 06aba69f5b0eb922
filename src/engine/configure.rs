//! What setting an option does.

use std::sync::Arc;
use std::time::Duration;

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::search_thread::Resource;
use super::strength::Strength;
use super::{Engine, OptionError, OptionSpec, memory};
use crate::eval::Network;
use crate::formats::paths;
use crate::knowledge::{Book, BookChoice, Tablebases};

/// The values of the options. Their defaults are in the table of options.
#[derive(Default)]
pub(super) struct Settings {
    pub ponder: bool,
    pub multi_pv: usize,
    pub move_overhead: Duration,
    pub minimum_time: Duration,
    pub seed: u64,
    pub contempt: i32,
    pub classical: bool,
    pub strength: Strength,
    pub human_pace: bool,
    pub show_wdl: bool,
    pub chess960: bool,
    pub analyse_mode: bool,
    pub own_book: bool,
    pub names_book_file: bool,
    pub book_choice: BookChoice,
    pub book_depth: u32,
    pub probe_limit: u32,
    pub probe_depth: i32,
    pub has_fifty_move_rule: bool,
    syzygy_path: String,
}

impl Engine {
    /// Sets the option called `name`, whatever its case and spaces. A button ignores `value`.
    ///
    /// A running search is neither waited for nor changed. A file that cannot be used is no error,
    /// since play can go on without it: look for it in [`take_notes`](Self::take_notes).
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        OptionSpec::find(name).ok_or(OptionError::Unknown)?.set(self, value)
    }

    /// The first file since the last call that an option named and that could not be used.
    #[cfg(feature = "cli")]
    pub(crate) fn take_unusable_file(&mut self) -> Option<String> {
        self.notes.take_unusable_file()
    }

    /// Forgets what earlier searches learnt, as soon as no search is running.
    pub fn clear_hash(&mut self) {
        if self.is_searching() {
            self.search_thread.clear_later()
        } else {
            self.search_thread.clear()
        }
    }

    pub(super) fn set_hash(&mut self, megabytes: usize) -> Result<(), String> {
        match memory::megabytes() {
            Some(limit) if megabytes as u64 > limit => Err(format!("this machine has {limit} MB")),
            _ => self.provide(Resource::Hash, megabytes),
        }
    }

    pub(super) fn set_threads(&mut self, threads: usize) -> Result<(), String> {
        self.provide(Resource::Threads, threads)
    }

    /// Waits if it can, so that the work is not done on the clock of the next move.
    fn provide(&mut self, resource: Resource, amount: usize) -> Result<(), String> {
        if self.is_searching() {
            self.search_thread.provide_later(resource, amount, self.notes.clone());
            return Ok(());
        }
        let provided = self.search_thread.provide(resource, amount, self.notes.clone());
        provided.map_err(|error| error.to_string())
    }

    pub(super) fn set_seed(&mut self, seed: u64) {
        self.settings.seed = seed;
        self.rng = if seed == 0 { rand::make_rng() } else { StdRng::seed_from_u64(seed) };
    }

    // The hash table holds evaluations, so it is cleared with each change of evaluator.

    pub(super) fn set_classical(&mut self, classical: bool) {
        if std::mem::replace(&mut self.settings.classical, classical) != classical {
            self.clear_hash();
        }
    }

    pub(super) fn load_network(&mut self, path: &str) {
        let network = match path {
            "" => Ok(Network::built_in()),
            _ => Network::load(&paths::from_text(path)).map(Arc::new),
        };
        match network {
            Ok(network) => {
                self.network = network;
                self.clear_hash();
            }
            Err(error) => self.notes.skip(format!("the network {path}"), error),
        }
    }

    pub(super) fn open_book(&mut self, path: &str) {
        self.book = None;
        self.settings.names_book_file = !path.is_empty();
        if !path.is_empty() {
            match Book::open(&paths::from_text(path), self.notes.clone()) {
                Ok(book) => self.book = Some(book),
                Err(error) => self.notes.skip(format!("the book {path}"), error),
            }
        }
    }

    pub(super) fn open_tablebases(&mut self, folders: &str) {
        // XBoard repeats the path before every game.
        if self.tablebases.is_none() || folders != self.settings.syzygy_path {
            self.tablebases = Tablebases::open(folders, self.notes.clone());
            folders.clone_into(&mut self.settings.syzygy_path);
        }
    }
}
