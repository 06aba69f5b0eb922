//! The player's keyboard and screen, or a script that stands in for them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stdin, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};
use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::cli::Failure;
use crate::formats::{Text, excerpt, printable};

const WIDTH: usize = 79;

pub enum Terminal {
    Keyboard { editor: Box<DefaultEditor>, is_interrupted: Arc<AtomicBool> },
    Script { text: Text<Stdin>, refusals: u64 },
}

impl Terminal {
    pub fn open() -> Result<Self, Failure> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Script { text: Text::new(io::stdin()), refusals: 0 });
        }
        let editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build());
        let is_interrupted = Arc::new(AtomicBool::new(false));
        // At a prompt the editor reads Ctrl-C as a key. Elsewhere, a second one does not wait.
        flag::register_conditional_default(SIGINT, Arc::clone(&is_interrupted))
            .and_then(|_| flag::register(SIGINT, Arc::clone(&is_interrupted)))
            .map_err(unreadable)?;
        Ok(Self::Keyboard { editor: Box::new(editor.map_err(unreadable)?), is_interrupted })
    }

    pub fn is_keyboard(&self) -> bool {
        matches!(self, Self::Keyboard { .. })
    }

    /// Whether Ctrl-C was pressed away from a prompt, since the last call.
    pub fn take_interrupt(&self) -> bool {
        matches!(self, Self::Keyboard { is_interrupted, .. } if is_interrupted.swap(false, Relaxed))
    }

    /// Like [`ask`](Self::ask), but tells a person who is still at the prompt when `time` is up.
    pub fn ask_within(
        &mut self,
        prompt: &str,
        time: Option<Duration>,
    ) -> Result<Option<String>, Failure> {
        let Some(time) = time.filter(|_| self.is_keyboard()) else { return self.ask(prompt) };
        let (_is_asking, answered) = mpsc::channel::<()>();
        thread::Builder::new()
            .spawn(move || match answered.recv_timeout(time) {
                Err(RecvTimeoutError::Timeout) => {
                    write!(io::stdout(), "\r\nYour time is up. Press Enter.\r\n")
                }
                _ => Ok(()),
            })
            .map_err(unreadable)?;
        self.ask(prompt)
    }

    /// `None` for Ctrl-C or the end of the input. Any answer but yes or no is the `default`.
    pub fn confirm(&mut self, question: &str, default: bool) -> Result<Option<bool>, Failure> {
        let answer = self.ask(&format!("{question} [{}] ", if default { "Y/n" } else { "y/N" }))?;
        Ok(answer.map(|answer| match answer.to_lowercase().as_str() {
            "y" | "yes" => true,
            "n" | "no" => false,
            _ => default,
        }))
    }

    /// The next line, trimmed, or `None` for Ctrl-C or the end of the input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        let line = match self {
            Self::Keyboard { editor, .. } => match editor.readline(&printable(prompt)) {
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => return Ok(None),
                line => line.map_err(unreadable)?,
            },
            Self::Script { text, .. } => {
                let Some(line) = text.next_line().map_err(unreadable)? else { return Ok(None) };
                let line = line.or_else(|error| self.refuse(error).map(|()| String::new()))?;
                // The echo makes the output read like the dialogue that it is.
                self.say(format!("{prompt}{}", excerpt(&line)))?;
                line
            }
        };
        Ok(Some(line.trim().to_owned()))
    }

    pub fn say(&self, text: impl Display) -> Result<(), Failure> {
        self.say_in_colour(&printable(&text.to_string()))
    }

    /// Only for text that holds nothing from a file.
    pub fn say_in_colour(&self, text: &str) -> Result<(), Failure> {
        Ok(writeln!(anstream::stdout(), "{text}")?)
    }

    /// Breaks a long line between words.
    pub fn say_wrapped(&self, text: &str) -> Result<(), Failure> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", word]),
                Some(_) => lines.push(format!("  {word}")),
                None => lines.push(word.to_owned()),
            }
        }
        self.say(lines.join("\n"))
    }

    pub fn refuse(&mut self, reason: impl Display) -> Result<(), Failure> {
        if let Self::Script { refusals, .. } = self {
            *refusals += 1;
        }
        self.say(reason)
    }

    /// A script learns from the exit code that a line was refused. A person has seen it already.
    pub fn close(self) -> Result<(), Failure> {
        match self {
            Self::Script { refusals, .. } => Failure::if_refused(refusals, "line"),
            Self::Keyboard { .. } => Ok(()),
        }
    }
}

fn unreadable(error: impl Display) -> Failure {
    Failure::Refused(format!("cannot read the input: {error}"))
}
