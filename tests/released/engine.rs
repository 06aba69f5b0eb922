use std::error::Error;
use std::fmt::{Debug, Display};
use std::ops::Neg;
use std::sync::LazyLock;
use std::time::Duration;

use rocada::chess::{GameInstance, Move, Position, Variant};
use rocada::engine::{
    Chances, Decision, Engine, Event, Level, OPTIONS, OptionError, OptionKind, OptionSpec, Scope,
    SearchId, Task, Thinking, Update, Value, Variation,
};
use rocada::eval::Score;
use rocada::knowledge::BookMove;
use rocada::search::{Bound, Limits};

fields! { Chances: win: u32, draw: u32, loss: u32 }
implements! { Chances: Copy, Debug, Eq, Neg<Output = Chances>, Send, Sync }
functions! { Chances:
    fn new(score: Score, position: &Position) -> Chances;
}

fields! { Decision:
    best_move: Option<Move>, ponder_move: Option<Move>, thinking: Option<Thinking>, resigns: bool,
    offers_draw: bool,
}
implements! { Decision: Clone, Debug, Default, Eq, Send, Sync }

implements! { Engine: Default, Send, Sync }
functions! { Engine:
    fn set_option(this: &mut Engine, name: &str, value: &str) -> Result<(), OptionError>;
    fn clear_hash(this: &mut Engine);
    fn new() -> Engine;
    fn game(this: &Engine) -> &GameInstance;
    fn game_mut(this: &mut Engine) -> &mut GameInstance;
    fn new_game(this: &mut Engine, game: GameInstance);
    fn search(this: &mut Engine, task: Task) -> Decision;
    fn search_with_progress(
        this: &mut Engine, task: Task, on_progress: impl FnMut(&Thinking)
    ) -> Decision;
    fn start(
        this: &mut Engine, task: Task, on_event: impl FnMut(Event) + Send + 'static
    ) -> SearchId;
    fn accept(this: &mut Engine, event: Event) -> Option<Update>;
    fn ponder_hit(this: &mut Engine, limits: Limits);
    fn stop(this: &mut Engine);
    fn cancel(this: &mut Engine);
    fn is_searching(this: &Engine) -> bool;
    fn nodes(this: &Engine) -> u64;
    fn accepts_draw(this: &Engine) -> bool;
    fn book_moves(this: &Engine) -> Vec<BookMove>;
    fn take_notes(this: &mut Engine) -> Vec<String>;
    fn evaluation_report(this: &Engine) -> String;
    fn level(this: &Engine) -> Level;
    fn ponders(this: &Engine) -> bool;
    fn shows_wdl(this: &Engine) -> bool;
    fn multi_pv(this: &Engine) -> usize;
    fn variant(this: &Engine) -> Variant;
}

some_fields! { Event: search: SearchId }
implements! { Event: Clone, Debug, Send, Sync }

implements! { Level: Copy, Debug, Default, Ord, Send, Sync }
const _: Level = Level::FULL;
functions! { Level:
    fn new(number: i32) -> Level;
    fn nearest_to(elo: i32) -> Level;
    fn elo(this: Level) -> Option<i32>;
}
const_functions! { Level:
    fn number(this: Level) -> i32;
}

static _OPTIONS: &LazyLock<Vec<OptionSpec>> = &OPTIONS;

variants! { OptionError:
    Unknown, BadValue { name: &'static str, expected: String },
    Unavailable { name: &'static str, reason: String },
}
implements! { OptionError: Clone, Eq, Error, Send, Sync }

variants! { OptionKind:
    Check { default: bool }, Spin { default: i32, min: i32, max: i32 },
    Combo { default: &'static str, choices: &'static [&'static str] }, File, Folders, Button,
}
implements! { OptionKind: Copy, Debug, Eq, Send, Sync }

some_fields! { OptionSpec: name: &'static str, kind: OptionKind, scope: Scope }
implements! { OptionSpec: Copy, Send, Sync }
functions! { OptionSpec:
    fn find(name: &str) -> Option<&'static OptionSpec>;
}

variants! { Scope: Both, Uci, Cecp }
implements! { Scope: Copy, Debug, Eq, Send, Sync }

implements! { SearchId: Copy, Debug, Eq, Send, Sync }

implements! { Task: Clone, Debug, Send, Sync }
functions! { Task:
    fn play(limits: Limits) -> Task;
    fn ponder(expected_move: Option<Move>) -> Task;
    fn analyse(limits: Limits) -> Task;
    fn analyse_until_stopped() -> Task;
    fn among(this: Task, moves: impl IntoIterator<Item = Move>) -> Task;
    fn with_lines(this: Task, lines: usize) -> Task;
}

fields! { Thinking:
    position: Position, lines: Vec<Variation>, depth: u32, selective_depth: u32, nodes: u64,
    nodes_per_second: u64, elapsed: Duration, tablebase_hits: u64, hash_permille: u32,
}
implements! { Thinking: Clone, Debug, Eq, Send, Sync }
functions! { Thinking:
    fn best(this: &Thinking) -> &Variation;
}

variants! { Update: Progress(Thinking), Finished(Decision) }
implements! { Update: Clone, Debug, Send, Sync }

variants! { Value: Centipawns(i32), Mate(i32) }
implements! { Value: Copy, Debug, Display, Eq, Neg<Output = Value>, Send, Sync }
const _: i32 = Value::TABLEBASE_WIN;
functions! { Value:
    fn new(score: Score, position: &Position) -> Value;
    fn centipawns(this: Value) -> i32;
}

fields! { Variation: value: Value, chances: Chances, bound: Bound, moves: Vec<Move> }
implements! { Variation: Clone, Debug, Eq, Send, Sync }
