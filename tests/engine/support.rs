use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rocada::chess::{GameInstance, Move, Position, Variant};
use rocada::engine::{Decision, Engine, Event, Task, Thinking, Update};
use rocada::search::Limits;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

pub const MIDDLEGAME: &str = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/3P1B2/2PBPN2/PP1N1PPP/R2QK2R w KQ - 0 8";

pub fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Standard).unwrap()
}

pub fn game(fen: &str) -> GameInstance {
    GameInstance::new(position(fen), Variant::Standard)
}

/// An engine at `fen`, with a fixed seed and then `options`.
pub fn engine(fen: &str, options: &[(&str, &str)]) -> Engine {
    let mut engine = Engine::new();
    for (name, value) in [("Seed", "1")].iter().chain(options) {
        engine.set_option(name, value).unwrap();
    }
    engine.new_game(game(fen));
    engine
}

pub fn depth(plies: u32) -> Limits {
    Limits { depth: Some(plies), ..Limits::default() }
}

pub fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

pub fn parse(engine: &Engine, text: &str) -> Move {
    engine.game().position().parse_move(text).unwrap()
}

pub fn play(engine: &mut Engine, moves: &str) {
    for text in moves.split_whitespace() {
        engine.game_mut().play_text(text).unwrap();
    }
}

/// The engine's choice in SAN, which it does not play.
pub fn choice(engine: &mut Engine, limits: Limits) -> String {
    let mv = engine.search(Task::play(limits)).best_move.unwrap();
    engine.game().position().san(mv)
}

pub fn think(engine: &mut Engine, task: Task) -> Thinking {
    engine.search(task).thinking.unwrap()
}

/// A search in the background.
pub struct Events(Receiver<Event>);

impl Events {
    pub fn start(engine: &mut Engine, task: Task) -> Self {
        let (sender, events) = mpsc::channel();
        engine.start(task, move |event| drop(sender.send(event)));
        Self(events)
    }

    pub fn next(&self) -> Event {
        self.0.recv_timeout(PATIENCE).unwrap()
    }

    pub fn decision(&self, engine: &mut Engine) -> Decision {
        loop {
            if let Some(Update::Finished(decision)) = engine.accept(self.next()) {
                return decision;
            }
        }
    }

    /// Reads events until the search goes quiet, and fails if it decides.
    pub fn assert_undecided(&self, engine: &mut Engine) {
        while let Ok(event) = self.0.recv_timeout(Duration::from_millis(150)) {
            assert!(matches!(engine.accept(event), Some(Update::Progress(_))));
        }
    }
}

pub fn test_data(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("ROCADA_TEST_DATA").expect("ROCADA_TEST_DATA is set")).join(path)
}
