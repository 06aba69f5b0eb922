//! The player's keyboard and screen, or a script that stands in for them.

use std::fmt::Display;
use std::io::{self, IsTerminal, Stdin, Write};

use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor};

use crate::cli::Failure;
use crate::formats::{Text, excerpt};

pub enum Terminal {
    Keyboard(Box<DefaultEditor>),
    Script { text: Text<Stdin>, refusals: u64 },
}

impl Terminal {
    pub fn open() -> Result<Self, Failure> {
        if !io::stdin().is_terminal() {
            return Ok(Self::Script { text: Text::new(io::stdin()), refusals: 0 });
        }
        let editor = DefaultEditor::with_config(Config::builder().auto_add_history(true).build());
        Ok(Self::Keyboard(Box::new(editor.map_err(unreadable)?)))
    }

    /// The next line, trimmed, or `None` when the player has left.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>, Failure> {
        let line = match self {
            Self::Keyboard(editor) => match editor.readline(prompt) {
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
        Ok(writeln!(anstream::stdout(), "{text}")?)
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
            Self::Keyboard(_) => Ok(()),
        }
    }
}

fn unreadable(error: impl Display) -> Failure {
    Failure::Refused(format!("cannot read the input: {error}"))
}
