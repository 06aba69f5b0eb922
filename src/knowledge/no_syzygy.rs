//! Stands in for `syzygy.rs` in a build without the feature `tablebases`.

use super::{Notes, Wdl};
use crate::chess::Position;

pub enum SyzygyFiles {}

impl SyzygyFiles {
    pub fn open(folders: &str, notes: Notes) -> Option<Self> {
        if !folders.trim().is_empty() {
            notes.add("skipping the Syzygy tables: this build cannot read them".to_owned());
        }
        None
    }

    pub fn max_men(&self) -> u32 {
        match *self {}
    }

    pub fn probe_wdl(&self, _: &Position, _: bool) -> Option<Wdl> {
        match *self {}
    }

    pub fn probe_dtz(&self, _: &Position) -> Option<i32> {
        match *self {}
    }
}
