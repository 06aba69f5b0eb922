//! The player behind every front end: a game, the options and the running search.
//!
//! An [`Engine`] knows no protocol and prints nothing. It searches on a thread of its own, and
//! its caller either waits for the result:
//!
//! ```
//! use rocada::engine::{Engine, Task};
//! use rocada::search::Limits;
//!
//! let mut engine = Engine::new();
//! for text in ["f3", "e5", "g4"] {
//!     engine.game_mut().play_text(text).unwrap();
//! }
//! let decision = engine.search(Task::play(Limits::depth(2)));
//! assert_eq!(engine.game().position().san(decision.best_move.unwrap()), "Qh4#");
//! ```
//!
//! or calls [`Engine::start`] and passes each [`Event`] that arrives to [`Engine::accept`].

mod configure;
mod control;
mod event;
mod level;
mod memory;
mod option_spec;
mod options;
mod persona;
mod plan;
mod progress;
mod proven_draw;
mod resign_and_draw;
mod search_thread;
mod static_evaluation;
mod strength;
mod task;
mod value;
mod wdl;

use std::sync::{Arc, mpsc};

use rand::rngs::StdRng;

pub use event::{Decision, Event, SearchId, Thinking, Update, Variation};
pub use level::Level;
pub use option_spec::{OptionError, OptionKind, OptionSpec, Scope};
pub(crate) use options::DEBUG_LOG_FILE;
pub use options::OPTIONS;
#[cfg(all(feature = "cli", feature = "tuning"))]
pub(crate) use options::tunables;
pub(crate) use progress::DETAILS_AFTER;
pub use static_evaluation::StaticEvaluation;
pub(crate) use strength::{ELO, LEVEL, LIMIT_STRENGTH};
pub use task::Task;
pub use value::Value;
pub use wdl::Chances;

use crate::chess::{GameInstance, Variant};
use crate::eval::{Evaluator, Network};
use crate::knowledge::{Book, BookMove, Notes, Tablebases};
use crate::search::{CurrentMove, Limits, Signals};
use configure::Settings;
use control::Control;
use resign_and_draw::ResignAndDraw;
#[cfg(target_family = "wasm")]
pub(crate) use search_thread::Runner;
use search_thread::SearchThread;
use task::{Purpose, Timing};

/// A chess player. Two in one process do not affect each other.
pub struct Engine {
    game: GameInstance,
    settings: Settings,
    resign_and_draw: ResignAndDraw,
    book: Option<Book>,
    tablebases: Option<Tablebases>,
    network: Arc<Network>,
    rng: StdRng,
    notes: Notes,
    search_thread: SearchThread,
    running: Option<Running>,
    searches_started: u64,
    /// Stops every search, once it is given.
    master_stop: Arc<Signals>,
}

/// The search whose events count.
struct Running {
    id: SearchId,
    purpose: Purpose,
    control: Arc<Control>,
}

impl Engine {
    /// An engine at the start of a game, with every option at its default.
    pub fn new() -> Self {
        let mut engine = Self {
            game: GameInstance::default(),
            settings: Settings::default(),
            resign_and_draw: ResignAndDraw::default(),
            book: None,
            tablebases: None,
            network: Network::built_in(),
            rng: rand::make_rng(),
            notes: Notes::default(),
            search_thread: SearchThread::spawn(),
            running: None,
            searches_started: 0,
            master_stop: Arc::default(),
        };
        OPTIONS.iter().for_each(|option| option.set_default(&mut engine));
        engine
    }

    /// The game whose current position the engine searches.
    pub fn game(&self) -> &GameInstance {
        &self.game
    }

    /// The game, to move in or to replace. A running search keeps the position that it began with.
    pub fn game_mut(&mut self) -> &mut GameInstance {
        &mut self.game
    }

    /// Cancels any search, forgets what earlier ones learnt, and takes up `game`.
    ///
    /// On one thread, the same analysis after this call always gives the same result. With a
    /// `Seed`, so does the same search for a move.
    pub fn new_game(&mut self, game: GameInstance) {
        self.cancel();
        self.search_thread.clear();
        self.resign_and_draw.forget();
        if self.settings.seed != 0 {
            self.set_seed(self.settings.seed);
        }
        self.game = game;
    }

    /// Searches, and waits for the result. Nothing is played.
    ///
    /// # Panics
    /// If the task is one that only [`stop`](Self::stop) can end.
    pub fn search(&mut self, task: Task) -> Decision {
        // Waking this thread for each iteration would take longer than a small search does.
        self.wait_for(task, |update| matches!(update, Update::Finished(_)), |_| {})
    }

    /// Like [`search`](Self::search), showing each step of the thinking to `on_progress`.
    pub fn search_with_progress(
        &mut self,
        task: Task,
        on_progress: impl FnMut(&Thinking),
    ) -> Decision {
        self.wait_for(task, |_| true, on_progress)
    }

    fn wait_for(
        &mut self,
        task: Task,
        is_wanted: fn(&Update) -> bool,
        mut on_progress: impl FnMut(&Thinking),
    ) -> Decision {
        assert!(matches!(task.timing, Timing::Limited(_)), "nobody could stop this search");
        let (sender, events) = mpsc::channel();
        self.start(task, move |event| {
            if is_wanted(&event.update) {
                drop(sender.send(event));
            }
        });
        #[cfg(target_family = "wasm")]
        self.runner().run();
        loop {
            match self.accept(events.recv().expect("every search ends with a decision")) {
                Some(Update::Progress(thinking)) => on_progress(&thinking),
                Some(Update::Finished(decision)) => return decision,
                None => {}
            }
        }
    }

    /// Cancels any search and starts this one, with its clock running from now.
    ///
    /// `on_event` is called on the search thread and must never block: send the event down an
    /// unbounded channel, and give it to [`accept`](Self::accept) at the other end.
    pub fn start(
        &mut self,
        task: Task,
        mut on_event: impl FnMut(Event) + Send + 'static,
    ) -> SearchId {
        self.cancel();
        self.searches_started += 1;
        let id = SearchId(self.searches_started);
        let is_analysis = self.settings.analyse_mode || task.mate.is_some();
        let purpose = if is_analysis { Purpose::Analysis } else { task.purpose };
        let plan = self.plan(task, purpose);
        self.running = Some(Running { id, purpose, control: Arc::clone(&plan.control) });
        self.search_thread.search(move |searcher| {
            plan.carry_out(searcher, &mut |update| on_event(Event { search: id, update }));
        });
        id
    }

    /// Opens an event, unless its search has been cancelled or replaced.
    ///
    /// A search runs until its [`Update::Finished`] has passed through here. The move is not played.
    pub fn accept(&mut self, event: Event) -> Option<Update> {
        let running = self.running.as_ref().filter(|running| running.id == event.search)?;
        let mut update = event.update;
        if let Update::Finished(decision) = &mut update {
            if running.purpose == Purpose::Play && running.control.is_on_move() {
                self.resign_and_draw.advise(decision, self.settings.contempt);
            }
            self.running = None;
        }
        Some(update)
    }

    /// Tells a pondering search that its move was played: `limits` apply from now.
    pub fn ponder_hit(&mut self, limits: Limits) {
        if let Some(running) = &self.running {
            running.control.start_clock(limits);
        }
    }

    /// Asks the search for its decision now. Does not wait for it.
    pub fn stop(&mut self) {
        if let Some(running) = &self.running {
            running.control.stop();
        }
    }

    /// Lets another thread end the running search, and every later one, by stopping `signals`.
    #[cfg(feature = "cli")]
    pub(crate) fn obey(&mut self, signals: &Arc<Signals>) {
        self.master_stop = Arc::clone(signals);
    }

    /// Ends the search and disowns its events, even those already sent. Does not wait.
    pub fn cancel(&mut self) {
        self.stop();
        self.running = None;
    }

    /// Whether a search has started that is not yet cancelled, or accepted as finished.
    pub fn is_searching(&self) -> bool {
        self.running_search().is_some()
    }

    pub(crate) fn running_search(&self) -> Option<SearchId> {
        self.running.as_ref().map(|running| running.id)
    }

    /// The nodes that the running search has visited so far.
    pub fn nodes(&self) -> u64 {
        self.running.as_ref().map_or(0, |running| running.control.nodes())
    }

    /// The root move that the running search is working on.
    pub fn current_move(&self) -> Option<CurrentMove> {
        self.running.as_ref()?.control.signals.current_move()
    }

    /// The book's moves for the current position, most favoured first: those of `BookFile`, or
    /// with `OwnBook` alone the sound moves of named openings.
    pub fn book_moves(&self) -> Vec<BookMove> {
        self.book_moves_in(self.game.position())
    }

    /// Remarks for the user since the last call, one line each, such as that a file is damaged.
    ///
    /// Ask after setting an option and after each event.
    pub fn take_notes(&mut self) -> Vec<String> {
        self.notes.take()
    }

    /// The option `Ponder`.
    pub fn ponders(&self) -> bool {
        self.settings.ponder
    }

    /// The option `UCI_ShowWDL`.
    pub fn shows_wdl(&self) -> bool {
        self.settings.show_wdl
    }

    /// The option `MultiPV`.
    pub fn multi_pv(&self) -> usize {
        self.settings.multi_pv
    }

    /// The variant that the option `UCI_Chess960` asks new games to be.
    pub fn variant(&self) -> Variant {
        if self.settings.chess960 { Variant::Chess960 } else { Variant::Standard }
    }

    #[cfg(target_family = "wasm")]
    pub(crate) fn runner(&self) -> &Runner {
        &self.search_thread.runner
    }

    fn evaluator(&self) -> Evaluator {
        if self.settings.classical {
            Evaluator::Classical
        } else {
            Evaluator::Network(Arc::clone(&self.network))
        }
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.cancel();
    }
}
