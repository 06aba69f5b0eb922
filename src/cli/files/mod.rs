//! The files of a command. All go through [`Files`], so that no output can harm an input, or
//! a file that holds something else.

mod access;
mod compression;
mod input;
pub mod interrupts;
mod kind;
mod output;
pub mod positions;
pub(crate) mod replacement;
mod streams;
mod table;

use std::path::{Path, PathBuf};

pub(super) use crate::formats::Pasted;
pub use input::{Input, ReadingArgs, holds_games};
pub use kind::Kind;
pub use output::Output;
use same_file::Handle;

use super::failure::{Failure, warn};
use super::search_args::OptionArgs;
use crate::chess::Variant;
use crate::formats::Doubt;
use crate::protocol::streams::regular_file;

/// The inputs of a command, and the outputs that it has begun.
#[derive(Clone)]
pub struct Files {
    /// The file that the command works through, where `-` is standard input.
    main: Option<PathBuf>,
    /// Those that options name.
    other_inputs: Vec<PathBuf>,
    outputs: Vec<PathBuf>,
    is_stdout_taken: bool,
    doubt: Doubt,
}

impl Files {
    /// Fails if the shell has pointed standard output or standard error at an input.
    pub fn new(main: Option<&Path>, options: &OptionArgs) -> Result<Self, Failure> {
        let (main, other_inputs) = (main.map(Path::to_owned), options.input_files());
        let (outputs, doubt) = Default::default();
        let files = Self { main, other_inputs, outputs, is_stdout_taken: false, doubt };
        for (stream, name) in [(Handle::stdout(), "output"), (Handle::stderr(), "error")] {
            let Some(stream) = regular_file(stream) else { continue };
            if let Some(input) = files.inputs().find(|it| handle(it).as_ref() == Some(&stream)) {
                return Err(lands_on(&format!("standard {name}"), input));
            }
        }
        Ok(files)
    }

    /// Keeps standard output for one output, so that no other is mixed into it.
    pub fn take_stdout(&mut self) -> Result<(), Failure> {
        if std::mem::replace(&mut self.is_stdout_taken, true) {
            let advice = "give one of them a file of its own";
            return Err(Failure::Usage(format!(
                "two outputs would go to standard output: {advice}"
            )));
        }
        Ok(())
    }

    /// Begins an output that is none of the inputs, and none of the other outputs. `-` is standard
    /// output.
    pub fn create(&mut self, path: &Path, kind: Kind) -> Result<Output, Failure> {
        self.begin(path, kind, false)
    }

    /// Begins games that may replace the main input. Call it before [`Files::open`], so that any
    /// change after the first read is noticed.
    pub fn rewrite(&mut self, path: &Path) -> Result<Output, Failure> {
        self.begin(path, Kind::Games, true)
    }

    /// The text of the main input, decompressed and decoded.
    pub fn open(&self, reading: &ReadingArgs) -> Result<Input, Failure> {
        let path = self.main.as_deref().unwrap_or(Path::new("-"));
        input::open(path, reading, self.doubt.clone())
    }

    /// A second reading of the main input, to measure it. A pipe has none to give.
    pub fn reopen(&self, reading: &ReadingArgs) -> Option<Input> {
        let path = self.main.as_deref().filter(|it| !is_standard_stream(it) && it.is_file())?;
        // These share their place in the file with the first reading.
        let is_descriptor = streams::is_descriptor(path);
        (!is_descriptor).then(|| input::open(path, reading, Doubt::default()).ok())?
    }

    /// For a progress bar.
    pub fn count_positions(&self, reading: &ReadingArgs) -> Option<u64> {
        let lines =
            positions::Reader::new(self.reopen(reading)?, Variant::Standard, reading.language);
        Some(lines.map_while(Result::ok).count() as u64)
    }

    /// Says so if the main input may have been misread.
    pub fn mention_doubt(&self) {
        if let (Some(path), Some(reason)) = (&self.main, self.doubt.reason()) {
            warn(&format!("{}: {reason}; --encoding can name another", input_name(path)));
        }
    }

    fn begin(
        &mut self,
        path: &Path,
        kind: Kind,
        may_replace_main: bool,
    ) -> Result<Output, Failure> {
        if streams::is_stdout(path) {
            self.take_stdout()?;
        } else if streams::is_file_of_stderr(path) {
            return Err(lands_on("standard error", path));
        }
        if is_standard_stream(path) {
            return Output::begin(path, None);
        }
        let is_main = self.main.as_deref().is_some_and(|main| is_same_file(main, path));
        let is_exempt = is_main && may_replace_main && !streams::is_descriptor(path);
        let inputs = self.inputs().skip(usize::from(is_exempt));
        let mut taken = inputs.chain(self.outputs.iter().map(PathBuf::as_path));
        if let Some(other) = taken.find(|other| is_same_file(other, path)) {
            return Err(lands_on(&path.display().to_string(), other));
        }
        drop(taken);
        if !is_exempt {
            kind.check_room_in(path)?;
        }
        self.outputs.push(path.to_owned());
        // A pipe may have been fed from this very file.
        let is_piped = self.main.as_deref().is_some_and(|main| handle(main).is_none());
        Output::begin(path, (is_main || (is_piped && may_replace_main)).then(|| self.doubt.clone()))
    }

    fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.main.iter().chain(&self.other_inputs).map(PathBuf::as_path)
    }
}

pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

fn input_name(path: &Path) -> String {
    if is_standard_stream(path) { "standard input".into() } else { path.display().to_string() }
}

fn lands_on(output: &str, other: &Path) -> Failure {
    let other = input_name(other);
    Failure::Usage(format!("{output} would write over {other}: give the output another name"))
}

/// Through any link, and whether or not the file exists yet. Terminals and pipes may be shared.
fn is_same_file(first: &Path, output: &Path) -> bool {
    match handle(first) {
        Some(first) => output.is_file() && Handle::from_path(output).is_ok_and(|it| it == first),
        None if is_standard_stream(first) || first.exists() => false,
        None => replacement::resolve(first) == replacement::resolve(output),
    }
}

/// The identity of a regular file. Nothing else is opened, since a named pipe would wait.
fn handle(path: &Path) -> Option<Handle> {
    if is_standard_stream(path) {
        return regular_file(Handle::stdin());
    }
    path.is_file().then(|| Handle::from_path(path).ok())?
}
