//! Syzygy endgame tablebases: finding the files, and probing them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fmt, fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{SyzygyError, Tablebase};

use super::Notes;
use super::convert::to_shakmaty;
use crate::chess::Position;

/// The result of perfect play for the side to move, under the fifty-move rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

/// A set of tables. A file is opened by the first probe that needs it.
#[derive(Clone)]
pub struct Tablebases {
    tables: Arc<Tablebase<Chess>>,
    max_men: u32,
    notes: Notes,
}

impl Tablebases {
    /// Finds the tables in `folders`, a list like the `PATH` variable; `None` if there are none.
    ///
    /// Whatever is missing or damaged, now or later, is passed over with a word to `notes`.
    pub fn open(folders: &str, notes: Notes) -> Option<Self> {
        let mut tables = Tablebase::new();
        let mut files = 0;
        for folder in split_folders(folders) {
            match add_folder(&mut tables, &folder, &notes) {
                Ok(0) => notes.add(format!("no Syzygy tables in {}", folder.display())),
                Ok(added) => files += added,
                Err(error) => notes.add(format!(
                    "skipping the Syzygy folder {}: {}",
                    folder.display(),
                    describe(&error)
                )),
            }
        }
        let max_men = tables.max_pieces() as u32;
        (files > 0).then(|| {
            log::info!("{files} Syzygy files, for up to {max_men} men");
            Self { tables: Arc::new(tables), max_men, notes }
        })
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
        Some(match self.probe(position, Tablebase::probe_wdl_after_zeroing)? {
            shakmaty_syzygy::Wdl::Win => Wdl::Win,
            shakmaty_syzygy::Wdl::Loss => Wdl::Loss,
            _ => Wdl::Draw,
        })
    }

    /// Plies to the next capture, pawn move or mate: positive if the side to move is winning,
    /// negative if it is losing, and zero in a draw. Some tables round it down by one.
    pub fn probe_dtz(&self, position: &Position) -> Option<i32> {
        self.probe(position, Tablebase::probe_dtz).map(|dtz| dtz.ignore_rounding().0)
    }

    pub(super) fn covers(&self, position: &Position) -> bool {
        position.occupied().count() <= self.max_men && position.castling_rooks().is_empty()
    }

    fn probe<T>(
        &self,
        position: &Position,
        ask: impl FnOnce(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
        if !self.covers(position) {
            return None;
        }
        ask(&self.tables, &to_shakmaty(position)?).map_err(|error| self.complain(&error)).ok()
    }

    fn complain(&self, error: &SyzygyError) {
        let (metric, material, trouble) = match error {
            SyzygyError::MissingTable { metric, material } => (metric, material, "missing"),
            SyzygyError::ProbeFailed { metric, material, .. } => (metric, material, "damaged"),
            SyzygyError::Castling | SyzygyError::TooManyPieces => return,
        };
        self.notes.add_once(format!("the Syzygy {metric} table for {material} is {trouble}"));
    }
}

impl fmt::Debug for Tablebases {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tablebases of up to {} men", self.max_men)
    }
}

/// Takes `;` on every system, since settings get copied from Windows.
fn split_folders(folders: &str) -> impl Iterator<Item = PathBuf> {
    let parts = folders.split(';').flat_map(env::split_paths);
    parts
        .map(|part| PathBuf::from(part.to_string_lossy().trim()))
        .filter(|folder| !folder.as_os_str().is_empty())
}

/// Returns how many files were added.
fn add_folder(tables: &mut Tablebase<Chess>, folder: &Path, notes: &Notes) -> io::Result<usize> {
    let mut paths: Vec<PathBuf> =
        fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let (mut added, mut strays) = (0, Vec::new());
    for path in paths {
        match tables.add_file(&path) {
            Ok(()) => added += 1,
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => strays.push(path),
            Err(error) => notes.add(format!("skipping {}: {}", path.display(), describe(&error))),
        }
    }
    match strays.as_slice() {
        [] => {}
        [stray] => notes.add(format!("skipping {}: it is no Syzygy table", stray.display())),
        [stray, others @ ..] => notes.add(format!(
            "skipping {} and {} more: they are no Syzygy tables",
            stray.display(),
            others.len()
        )),
    }
    Ok(added)
}

fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "it does not exist".to_owned(),
        io::ErrorKind::InvalidData => "it is cut short or damaged".to_owned(),
        kind => format!("it cannot be read ({kind})"),
    }
}
