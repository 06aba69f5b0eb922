//! CECP and UCI on standard input and output.
//!
//! ```text
//! stdin -> input -> inbox -> queue -> cecp or uci session -> Engine
//!                     ^                        |               |
//!                     |     stdout <- output <-+               |
//!                     +------------- search events ------------+
//! ```
//!
//! One loop owns the engine and is the only writer, so the order of the output needs no locks.

mod cecp;
mod conversation;
mod debug_log;
#[cfg(target_family = "wasm")]
pub(crate) mod embedded;
mod evaluation_text;
#[cfg(feature = "fuzzing")]
pub(crate) mod fuzzing;
pub(crate) mod identity;
mod inbox;
mod input;
mod logging;
mod options;
mod output;
mod parsing;
mod queue;
mod session;
pub(crate) mod streams;
mod uci;

use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use crate::engine::{ELO, LIMIT_STRENGTH};
use conversation::{Conversation, Progress};
use inbox::Message;
use queue::Writer;
use session::Context;

/// The exit status that clap gives to a mistake in the arguments.
const USAGE_ERROR: u8 = 2;

/// Speaks CECP, or UCI once asked to, until `quit`, the end of input or a closed output.
///
/// `options` are pairs of a name and a value, set before the first line is read. This takes over
/// the process's logger and panic messages, to keep them from being read as protocol.
pub fn serve(options: &[(String, String)]) -> ExitCode {
    logging::start();
    let (sender, inbox) = mpsc::channel();
    let mut context = Context::new(sender.clone());
    for (name, value) in options {
        if let Err(error) = context.set_option(name, value) {
            logging::complain(&format!("cannot set {name}: {error}"));
            return ExitCode::from(USAGE_ERROR);
        }
    }
    // Whoever types a rating means it.
    if context.declarations.is_set(ELO) && !context.declarations.is_set(LIMIT_STRENGTH) {
        context.set_option(LIMIT_STRENGTH, "true").expect("it is a check");
    }
    // This must be asked before the reader starts.
    let writer = if streams::input_file().is_some() { Writer::File } else { Writer::Unknown };
    if let Err(error) = inbox::spawn_reader(io::stdin(), sender) {
        logging::complain(&format!("cannot read the input: {error}"));
        return ExitCode::FAILURE;
    }
    // A client that has stopped listening has gone, which is an ordinary way to end.
    let _ = converse(Conversation::new(context, writer), &inbox, io::stdout().lock());
    ExitCode::SUCCESS
}

fn converse(
    mut conversation: Conversation,
    inbox: &Receiver<Message>,
    mut output: impl Write,
) -> io::Result<()> {
    loop {
        let progress = conversation.step();
        output.write_all(conversation.take_output().as_bytes())?;
        output.flush()?;
        match progress {
            Progress::Made => {}
            Progress::NeedsMessage(patience) => {
                match inbox.recv_timeout(patience.unwrap_or(Duration::MAX)) {
                    Ok(message) => conversation.receive(message),
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(error) => return Err(io::Error::other(error)),
                }
            }
            Progress::Finished => return Ok(()),
        }
    }
}
