//! What the two protocols have in common: the shape of a session, and the things it works on.

use std::sync::mpsc::Sender;
use std::time::Duration;

use super::debug_log::DebugLog;
use super::evaluation_text;
use super::inbox::Message;
use super::options::Declarations;
use super::output::{Output, Protocol};
use super::queue::{Activity, Urgency};
use crate::chess::{Position, Variant};
use crate::engine::{DEBUG_LOG_FILE, Engine, OptionError, OptionSpec, Task, Update};

pub(super) const NO_VALID_POSITION: &str = "no valid position";

/// One protocol's state machine. It never waits and never writes: it only changes its [`Context`].
pub(super) trait Session {
    fn activity(&self) -> Activity;

    fn urgency(&self, line: &str, context: &Context) -> Urgency;

    fn execute(&mut self, line: &str, context: &mut Context) -> Option<Effect>;

    /// Ends the search to make way for a command, or starts to.
    fn interrupt(&mut self, context: &mut Context);

    /// Ends the search with whatever it has found, or starts to.
    fn wind_up(&mut self, context: &mut Context);

    /// Takes news from the running search.
    fn update(&mut self, update: Update, context: &mut Context);

    /// Called when there is nothing else to do. Returns how soon it wants another call, if at all.
    fn pass_time(&mut self, _context: &mut Context) -> Option<Duration> {
        None
    }
}

/// What a command does beyond its session.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effect {
    ClientIsLive,
    /// Hand this line and all later ones to the other protocol.
    Switch(Protocol),
    Quit,
}

/// Everything that outlives a change of protocol.
pub(super) struct Context {
    pub engine: Engine,
    pub output: Output,
    pub declarations: Declarations,
    /// False from a refused position to the next good one. The engine's game is then not the
    /// client's, and a move found in it would be a wrong answer.
    pub has_position: bool,
    /// The client takes this engine for Stockfish, and gets the replies that it waits for.
    pub mimics_stockfish: bool,
    pub log: DebugLog,
    inbox: Sender<Message>,
}

impl Context {
    pub fn new(inbox: Sender<Message>) -> Self {
        Self {
            engine: Engine::new(),
            output: Output::default(),
            declarations: Declarations::default(),
            has_position: true,
            mimics_stockfish: false,
            log: DebugLog::default(),
            inbox,
        }
    }

    pub fn position(&self) -> &Position {
        self.engine.game().position()
    }

    pub fn start_search(&mut self, task: Task) {
        let inbox = self.inbox.clone();
        // Sending fails only when the loop has ended, and then nobody wants the event.
        self.engine.start(task, move |event| drop(inbox.send(Message::Search(Box::new(event)))));
    }

    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), OptionError> {
        self.engine.set_option(name, value)?;
        if OptionSpec::find(name).is_some_and(|option| option.name == DEBUG_LOG_FILE) {
            self.log.open(value);
        }
        self.declarations.record(name, value);
        Ok(())
    }

    /// Reads a client's FEN, and tells the client what is wrong with it.
    pub fn read_fen(&mut self, fen: &str, variant: Variant) -> Option<Position> {
        match Position::from_fen_with_repairs(fen, variant) {
            Ok((position, repairs)) => {
                repairs.into_iter().for_each(|repair| self.output.note(repair));
                Some(position)
            }
            Err(reason) => {
                self.output.illegal_position(reason);
                None
            }
        }
    }

    /// Whether there is a position for the command in `line` to work on. If not, this refuses it.
    pub fn require_position(&mut self, line: &str) -> bool {
        if !self.has_position {
            self.output.error(NO_VALID_POSITION, line);
        }
        self.has_position
    }

    pub fn show_diagram(&mut self, line: &str) {
        if self.require_position(line) {
            let position = *self.position();
            self.output.note(position.diagram());
            self.output.note(format_args!("FEN: {}", position.to_fen()));
        }
    }

    pub fn show_evaluation(&mut self, line: &str) {
        if self.require_position(line) {
            self.output.note(evaluation_text::report(&self.engine.static_evaluation()));
        }
    }
}
