//! Where a command that works through a file sends its results, complaints and progress.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::failure::{Failure, warn};
use crate::formats::printable;

pub struct Console {
    progress: ProgressBar,
    refusals: u64,
    is_on_screen: bool,
}

impl Console {
    /// Shows progress if standard error is a terminal and `count_positions` knows the total.
    pub fn new(count_positions: impl FnOnce() -> Option<u64>) -> Self {
        let total = io::stderr().is_terminal().then(count_positions).flatten();
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} positions, {eta} left");
        let progress = total
            .map_or_else(ProgressBar::hidden, ProgressBar::new)
            .with_style(style.expect("the template is valid"))
            .with_finish(ProgressFinish::AndClear);
        Self { progress, refusals: 0, is_on_screen: io::stdout().is_terminal() }
    }

    /// A handle for the threads that do the work.
    pub fn progress(&self) -> ProgressBar {
        self.progress.clone()
    }

    /// Writes a result and a line break to standard output.
    pub fn print(&self, result: &impl Display) -> Result<(), Failure> {
        let text = format!("{result}\n");
        let write = |text: &str| io::stdout().write_all(text.as_bytes());
        if self.is_on_screen {
            return Ok(self.progress.suspend(|| write(&printable(&text)))?);
        }
        Ok(write(&text)?)
    }

    pub fn warn(&self, message: &impl Display) {
        self.progress.suspend(|| warn(message));
    }

    /// Reports a piece of input that the command goes on without.
    pub fn refuse(&mut self, message: &impl Display) {
        self.refusals += 1;
        self.warn(message);
    }

    /// Fails if any input, counted in `unit`s, was refused.
    pub fn finish(self, unit: &str) -> Result<(), Failure> {
        Failure::if_refused(self.refusals, unit)
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.progress.finish_and_clear();
    }
}
