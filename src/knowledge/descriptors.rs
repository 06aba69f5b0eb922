//! Reading any number of Syzygy files through a few descriptors.
//!
//! The tables for six men are 1,020 files, and a process may usually open 1,024, or 256 on macOS.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock, Weak};

use shakmaty_syzygy::filesystem::{Filesystem, OsFilesystem, RandomAccessFile, ReadHint};

const MOST_OPEN: usize = 128;

/// The open files, oldest first. The limit is the process's, so all engines share the list.
static OPEN: Mutex<VecDeque<Weak<Slot>>> = Mutex::new(VecDeque::new());

type Slot = RwLock<Option<Box<dyn RandomAccessFile>>>;

pub struct FewDescriptors;

impl Filesystem for FewDescriptors {
    fn regular_file_size(&self, path: &Path) -> io::Result<u64> {
        OsFilesystem::new().regular_file_size(path)
    }

    fn read_dir(&self, path: &Path) -> io::Result<Vec<PathBuf>> {
        OsFilesystem::new().read_dir(path)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn RandomAccessFile>> {
        Ok(Box::new(Table { path: std::path::absolute(path)?, slot: Arc::default() }))
    }
}

/// A file that is opened again whenever it has been closed to make room.
struct Table {
    path: PathBuf,
    slot: Arc<Slot>,
}

impl RandomAccessFile for Table {
    fn read_at(&self, buffer: &mut [u8], offset: u64, hint: ReadHint) -> io::Result<usize> {
        if let Some(file) = &*self.slot.read().unwrap_or_else(PoisonError::into_inner) {
            return file.read_at(buffer, offset, hint);
        }
        let file = OsFilesystem::new().open(&self.path)?;
        let length = file.read_at(buffer, offset, hint);

        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        *self.slot.write().unwrap_or_else(PoisonError::into_inner) = Some(file);
        open.push_back(Arc::downgrade(&self.slot));
        if open.len() > MOST_OPEN
            && let Some(oldest) = open.pop_front().and_then(|slot| slot.upgrade())
        {
            *oldest.write().unwrap_or_else(PoisonError::into_inner) = None;
        }
        length
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_files_than_a_process_may_open_can_all_be_read() {
        let folder = tempfile::tempdir().unwrap();
        let create = |number: u16| {
            let path = folder.path().join(number.to_string());
            std::fs::write(&path, number.to_le_bytes()).unwrap();
            Table { path, slot: Arc::default() }
        };
        let tables: Vec<Table> = (0..1500).map(create).collect();
        for (number, table) in (0..).zip(&tables).cycle().take(3000) {
            assert_eq!(table.read_u16_le_at(0, ReadHint::Data).unwrap(), number);
        }
        let open = tables.iter().filter(|table| table.slot.read().unwrap().is_some());
        assert!((1..=MOST_OPEN).contains(&open.count()));
    }
}
