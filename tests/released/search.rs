use std::fmt::Debug;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use rocada::chess::{Move, Position};
use rocada::eval::Evaluator;
use rocada::knowledge::Tablebases;
use rocada::search::{
    Bound, Clock, Limits, Line, MAX_PLY, Report, Request, STACK_BYTES, Score, Searcher, Signals,
};

variants! { Bound: Exact, Lower, Upper }
implements! { Bound: Copy, Debug, Eq, Send, Sync }

fields! { Clock: remaining: Duration, increment: Duration, moves_to_go: Option<u32> }
implements! { Clock: Copy, Debug, Default, Eq, Send, Sync }

fields! { Limits:
    depth: Option<u32>, nodes: Option<u64>, move_time: Option<Duration>, clock: Option<Clock>,
    mate: Option<u32>, node_rate: Option<u64>,
}
implements! { Limits: Copy, Debug, Default, Eq, Send, Sync }

fields! { Line: score: Score, bound: Bound, moves: Vec<Move> }
implements! { Line: Clone, Debug, Eq, Send, Sync }

const _: usize = MAX_PLY;

fields! { Report:
    lines: Vec<Line>, depth: u32, selective_depth: u32, nodes: u64, elapsed: Duration,
    tablebase_hits: u64, hash_permille: u32,
}
implements! { Report: Clone, Debug, Default, Eq, Send, Sync }
functions! { Report:
    fn best_move(this: &Report) -> Option<Move>;
    fn nodes_per_second(this: &Report) -> u64;
}

fields! { Request:
    position: Position, earlier_keys: Vec<u64>, root_moves: Vec<Move>, multi_pv: usize,
    contempt: i32, evaluator: Evaluator, tablebases: Option<Arc<Tablebases>>,
    tie_break_seed: Option<u64>, move_overhead: Duration, expects_to_ponder: bool,
}
implements! { Request: Clone, Send, Sync }
functions! { Request:
    fn new(position: Position, evaluator: Evaluator) -> Request;
}

const _: usize = STACK_BYTES;

implements! { Score: Sized }

implements! { Searcher: Default, Send }
functions! { Searcher:
    fn new() -> Searcher;
    fn set_hash_megabytes(this: &mut Searcher, megabytes: usize) -> io::Result<()>;
    fn set_threads(this: &mut Searcher, threads: usize) -> io::Result<()>;
    fn clear(this: &mut Searcher);
    fn search(
        this: &mut Searcher, request: Request, signals: &Arc<Signals>,
        on_progress: &mut dyn FnMut(&Report)
    ) -> Report;
}

implements! { Signals: Debug, Default, Send, Sync }
functions! { Signals:
    fn start_clock(this: &Signals, limits: Limits);
    fn stop(this: &Signals);
    fn is_stopped(this: &Signals) -> bool;
    fn nodes(this: &Signals) -> u64;
}
