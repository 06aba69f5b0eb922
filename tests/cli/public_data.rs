//! Files that other people and programs wrote, from the folder that `ROCADA_TEST_DATA` names.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rocada::formats::pgn::{Game, Line, Note, Reader};

use crate::annotate::in_one_line;
use crate::run;

fn files_in(folder: &str) -> Vec<PathBuf> {
    fn walk(path: PathBuf) -> Vec<PathBuf> {
        if path.is_file() {
            return vec![path];
        }
        fs::read_dir(path).unwrap().flat_map(|entry| walk(entry.unwrap().path())).collect()
    }
    let root = std::env::var_os("ROCADA_TEST_DATA").expect("ROCADA_TEST_DATA names the data");
    let files = walk(Path::new(&root).join(folder));
    assert!(!files.is_empty());
    files
}

fn games(source: impl Read) -> Vec<Game> {
    Reader::new(source).map(|entry| entry.unwrap().game.unwrap()).collect()
}

fn keeps(annotated: &Line, original: &Line) -> bool {
    let mut pairs = annotated.plies.iter().zip(&original.plies);
    keeps_notes(&annotated.introduction, &original.introduction)
        && annotated.plies.len() == original.plies.len()
        && pairs.all(|(new, old)| new.mv == old.mv && keeps_notes(&new.notes, &old.notes))
}

/// The review's comment joins one that stands beside it, and both may be wrapped.
fn keeps_notes(annotated: &[Note], original: &[Note]) -> bool {
    original.iter().all(|note| {
        annotated.iter().any(|new| match (new, note) {
            (Note::Comment(new), Note::Comment(old)) => {
                in_one_line(new).contains(&in_one_line(old).replace('{', "(").replace('}', ")"))
            }
            (Note::Variation(new), Note::Variation(old)) => keeps(new, old),
            _ => new == note,
        })
    })
}

#[test]
#[ignore = "needs the public test data"]
fn annotating_loses_nothing_of_any_game() {
    for path in files_in("pgn") {
        let run = run(&["annotate", path.to_str().unwrap(), "--depth", "1"], "");
        let is_a_guess = String::from_utf8(fs::read(&path).unwrap()).is_err();
        let mut complaints =
            run.stderr.lines().filter(|line| !(is_a_guess && line.contains("is a guess")));
        assert_eq!((run.code, complaints.next()), (0, None), "{path:?}");
        let (annotated, original) =
            (games(run.stdout.as_bytes()), games(File::open(&path).unwrap()));
        assert_eq!(annotated.len(), original.len(), "{path:?}");
        for (new, old) in annotated.iter().zip(&original) {
            assert!(new.tags.starts_with(&old.tags) && new.result == old.result, "{path:?}");
            assert!(keeps(&new.main_line, &old.main_line), "{path:?} loses a note of\n{old}");
        }
    }
}

#[test]
#[ignore = "needs the public test data"]
fn every_position_file_is_analysed() {
    for path in files_in("epd-fen") {
        let run = run(&["analyze", path.to_str().unwrap(), "--depth", "1"], "");
        assert_eq!((run.code, run.stdout.lines().count()), (0, 1), "{path:?}");
    }
}

#[test]
#[ignore = "needs the public test data"]
fn every_line_of_every_suite_is_understood() {
    for path in files_in("suites") {
        let run = run(&["epd", path.to_str().unwrap(), "--depth", "1"], "");
        let lines = fs::read_to_string(&path).unwrap().lines().count();
        assert_eq!((run.code, &*run.stderr), (0, ""), "{path:?}");
        assert!(run.stdout.ends_with(&format!(" of {lines}\n")), "{path:?}");
    }
}
