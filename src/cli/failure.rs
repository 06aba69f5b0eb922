//! The ways in which a command fails, and their exit codes.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use thiserror::Error;

use crate::formats::printable;

#[derive(Debug, Error)]
pub enum Failure {
    /// Some input could not be used, or a file could not be read or written.
    #[error("{0}")]
    Refused(String),
    #[error("{0}")]
    Usage(String),
    /// Only for standard output. Errors of files name their file, and are `Refused`.
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl Failure {
    pub fn reading<E: Display>(path: &Path) -> impl FnOnce(E) -> Self {
        move |error| Self::Refused(format!("cannot read {}: {error}", path.display()))
    }

    pub fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |error| Self::Refused(format!("cannot write {}: {error}", path.display()))
    }

    /// The end of a command that went on without `count` pieces of its input, each a `unit`.
    pub fn if_refused(count: u64, unit: &str) -> Result<(), Self> {
        match count {
            0 => Ok(()),
            1 => Err(Self::Refused(format!("1 {unit} was refused"))),
            _ => Err(Self::Refused(format!("{count} {unit}s were refused"))),
        }
    }

    pub fn report(self) -> ExitCode {
        let code = match &self {
            // The reader has seen enough, as `head` does.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => {
                return ExitCode::SUCCESS;
            }
            Self::Usage(_) => 2,
            Self::Refused(_) | Self::Output(_) => 1,
        };
        warn(&self);
        ExitCode::from(code)
    }
}

pub fn warn(message: &impl Display) {
    // With standard error closed there is nobody left to tell.
    let _ = writeln!(io::stderr(), "rocada: {}", printable(&message.to_string()));
}
