//! Tasks that search, and so run in a Worker.

use std::sync::Arc;
use std::time::Duration;

use rocada::chess::GameInstance;
use rocada::engine::{self, Engine};
use rocada::internal::{Evaluator, Network, Report, Request, Searcher, Signals, value_of};
use rocada::review::{Advice, Evaluation, PlayerRecord};
use rocada::search::{Clock, Limits};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::board::{self, Moves};
use crate::review::Reviewed;
use crate::{Answer, envelope, in_words, review, study};

const ANALYSED_LINES: usize = 3;
/// Analysis ends here, so that a forgotten tab does not drain a battery.
const ANALYSIS: Limits = Limits {
    depth: Some(40),
    nodes: Some(200_000_000),
    move_time: None,
    clock: None,
    mate: None,
    node_rate: None,
};
const ANALYSIS_MEGABYTES: usize = 64;
const HINT_NODES: u64 = 200_000;
/// What full strength takes over a move in a game without a clock.
const CASUAL_MOVE: Duration = Duration::from_millis(1500);

#[derive(Deserialize)]
#[serde(tag = "task", rename_all = "camelCase")]
enum Task {
    /// No `rating` is full strength. `clock` is the milliseconds left, and those of the increment.
    Reply {
        game: Moves,
        rating: Option<i32>,
        clock: Option<(u64, u64)>,
    },
    Draw {
        game: Moves,
    },
    Hint {
        game: Moves,
    },
    Analyse {
        game: Moves,
    },
    Review {
        pgn: String,
        done: Value,
    },
    Attempt {
        puzzle: Value,
        san: String,
    },
    /// Adds a game to the player's record, or begins that `afresh` with it.
    Tally {
        game: Reviewed,
        afresh: bool,
    },
    Puzzles {
        games: Vec<Reviewed>,
    },
}

/// Each job has a hash table of its own, so that a hint or an analysis cannot help the opponent.
#[derive(Default)]
pub struct Thinker {
    opponent: Option<Engine>,
    coach: Option<Engine>,
    analyst: Option<Searcher>,
    record: PlayerRecord,
}

impl Thinker {
    /// Carries out a task in JSON, shows `{"progress": …}` on the way, and ends like
    /// [`answer`](crate::answer).
    pub fn think(&mut self, task: &[u8], show: &mut dyn FnMut(Value)) -> Value {
        let mut show = |progress| show(json!({ "progress": progress }));
        let task = serde_json::from_slice(task).map_err(in_words);
        envelope(task.and_then(|task| self.carry_out(task, &mut show)))
    }

    fn carry_out(&mut self, task: Task, show: &mut dyn FnMut(Value)) -> Answer {
        match task {
            Task::Reply { game, rating, clock } => {
                reply(seat(&mut self.opponent, &game)?, rating, clock)
            }
            Task::Draw { game } => Ok(seat(&mut self.opponent, &game)?.accepts_draw().into()),
            Task::Hint { game } => hint(seat(&mut self.coach, &game)?),
            Task::Analyse { game } => Ok(self.analyse(&game.replay()?, show)),
            Task::Review { pgn, done } => {
                Ok(review::game(self.coach.get_or_insert_default(), study::read(&pgn)?, done, show))
            }
            Task::Attempt { puzzle, san } => {
                review::attempt(self.coach.get_or_insert_default(), &puzzle, &san)
            }
            Task::Tally { game, afresh } => {
                if afresh {
                    self.record = PlayerRecord::default();
                }
                game.add_to(&mut self.record)
            }
            Task::Puzzles { games } => games.iter().map(Reviewed::puzzles).collect(),
        }
    }

    fn analyse(&mut self, game: &GameInstance, show: &mut dyn FnMut(Value)) -> Value {
        let searcher = self.analyst.get_or_insert_with(|| {
            let mut searcher = Searcher::new();
            // On a device that refuses, the usual table serves.
            let _ = searcher.set_hash_megabytes(ANALYSIS_MEGABYTES);
            searcher
        });
        let mut request = Request::new(*game.position(), Evaluator::Network(Network::built_in()));
        (request.earlier_keys, request.multi_pv) = (game.earlier_keys(), ANALYSED_LINES);
        let signals = Arc::new(Signals::default());
        signals.start_clock(ANALYSIS);
        let last = searcher.search(request, &signals, &mut |report| show(analysis(game, report)));
        analysis(game, &last)
    }
}

fn seat<'a>(engine: &'a mut Option<Engine>, game: &Moves) -> Answer<&'a mut Engine> {
    let engine = engine.get_or_insert_default();
    *engine.game_mut() = game.replay()?;
    Ok(engine)
}

fn reply(engine: &mut Engine, rating: Option<i32>, clock: Option<(u64, u64)>) -> Answer {
    // What a stronger opponent left in the table would make this one stronger too.
    if engine.game().moves().len() < 2 {
        engine.new_game(engine.game().clone());
    }
    engine.set_option("UCI_LimitStrength", &rating.is_some().to_string()).map_err(in_words)?;
    if let Some(rating) = rating {
        engine.set_option("UCI_Elo", &rating.to_string()).map_err(in_words)?;
    }
    engine.set_option("Human Pace", &clock.is_some().to_string()).map_err(in_words)?;
    // An instant reply is easy to miss.
    engine.set_option("Minimum Thinking Time", "400").map_err(in_words)?;
    // A move still has to reach the page, which keeps the clock.
    engine.set_option("Move Overhead", "100").map_err(in_words)?;
    let limits = clock.map_or(Limits::move_time(CASUAL_MOVE), |(remaining, increment)| {
        let [remaining, increment] = [remaining, increment].map(Duration::from_millis);
        Limits {
            clock: Some(Clock { remaining, increment, moves_to_go: None }),
            ..Limits::default()
        }
    });
    let mv = engine.search(engine::Task::play(limits)).best_move.ok_or("the game is over")?;
    Ok(engine.game().position().san(mv).into())
}

fn hint(engine: &mut Engine) -> Answer {
    let advice = Advice::new(engine, Limits::nodes(HINT_NODES)).ok_or("the game is over")?;
    let game = engine.game();
    Ok(json!({
        "move": board::step(game.position(), advice.best, game.variant()),
        "reason": advice.explanation(),
    }))
}

fn analysis(game: &GameInstance, report: &Report) -> Value {
    let position = game.position();
    let lines = report.lines.iter().map(|line| {
        let worth = value_of(line.score, position);
        json!({
            "score": board::score(Evaluation::for_side(worth, position.side_to_move())),
            "moves": board::steps(position, &line.moves, game.variant()),
        })
    });
    let lines: Vec<_> = lines.collect();
    json!({ "depth": report.depth, "speed": report.nodes_per_second(), "lines": lines })
}
