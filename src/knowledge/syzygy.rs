//! Syzygy tables on disk: finding the files, and reading them.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use shakmaty::Chess;
use shakmaty_syzygy::{SyzygyError, Tablebase};

use super::convert::to_shakmaty;
use super::descriptors::FewDescriptors;
use super::{Notes, Wdl};
use crate::chess::Position;
use crate::formats::paths;

pub struct SyzygyFiles {
    tables: Tablebase<Chess>,
    notes: Notes,
}

impl SyzygyFiles {
    pub fn open(folders: &str, notes: Notes) -> Option<Self> {
        let mut tables = Tablebase::with_filesystem(Arc::new(FewDescriptors));
        let mut files = 0;
        for folder in paths::list(folders) {
            let name = format!("the Syzygy folder {}", folder.display());
            match add_folder(&mut tables, &folder, &notes) {
                Ok(0) => notes.skip(name, "there are no Syzygy tables in it"),
                Ok(added) => files += added,
                Err(error) => notes.skip(name, describe(&error)),
            }
        }
        (files > 0).then(|| {
            log::info!("{files} Syzygy files, for up to {} men", tables.max_pieces());
            Self { tables, notes }
        })
    }

    pub fn max_men(&self) -> u32 {
        self.tables.max_pieces() as u32
    }

    pub fn probe_wdl(&self, position: &Position, has_fifty_move_rule: bool) -> Option<Wdl> {
        Some(match self.probe(position, Tablebase::probe_wdl_after_zeroing)? {
            shakmaty_syzygy::Wdl::Win => Wdl::Win,
            shakmaty_syzygy::Wdl::Loss => Wdl::Loss,
            shakmaty_syzygy::Wdl::CursedWin if !has_fifty_move_rule => Wdl::Win,
            shakmaty_syzygy::Wdl::BlessedLoss if !has_fifty_move_rule => Wdl::Loss,
            _ => Wdl::Draw,
        })
    }

    pub fn probe_dtz(&self, position: &Position) -> Option<i32> {
        self.probe(position, Tablebase::probe_dtz).map(|dtz| dtz.ignore_rounding().0)
    }

    fn probe<T>(
        &self,
        position: &Position,
        ask: impl FnOnce(&Tablebase<Chess>, &Chess) -> Result<T, SyzygyError>,
    ) -> Option<T> {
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
            Err(error) => notes.skip(path.display(), describe(&error)),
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
