//! What a search tells its front end.

use std::time::Duration;

use super::{Chances, Value};
use crate::chess::{Move, Position};
use crate::search::{Bound, Line, MateVerdict, Report};

/// The number of a search. Each of an engine's searches has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchId(pub(super) u64);

/// A message from a search, which only [`Engine::accept`](super::Engine::accept) can open.
#[derive(Clone, Debug)]
pub struct Event {
    /// The search that sent it.
    pub search: SearchId,
    pub(super) update: Update,
}

/// What an [`Event`] says.
#[derive(Clone, Debug)]
pub enum Update {
    /// Show every one: the last before `Finished` always leads with the move decided on.
    Progress(Thinking),
    /// Comes last, and exactly once.
    Finished(Decision),
}

/// The state of a search, in the units that users see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thinking {
    /// Where the lines start. When pondering, that is after the expected move.
    pub position: Position,
    /// Best first, and never empty.
    pub lines: Vec<Variation>,
    /// The plies of the last iteration that was finished, or of the one that a bound comes from.
    pub depth: u32,
    /// The furthest ply reached.
    #[doc(alias = "seldepth")]
    pub selective_depth: u32,
    /// The positions visited, by all threads.
    pub nodes: u64,
    /// The mean speed so far.
    #[doc(alias = "nps")]
    pub nodes_per_second: u64,
    /// Real time since the search began, pondering included.
    pub elapsed: Duration,
    /// The positions that the tablebases answered.
    #[doc(alias = "tbhits")]
    pub tablebase_hits: u64,
    /// How much of the transposition table this search has filled, in thousandths.
    #[doc(alias = "hashfull")]
    pub hash_permille: u32,
}

/// A move with the play expected to follow it, judged for the side that makes it.
#[doc(alias("PV", "principal variation"))]
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variation {
    /// Centipawns, or the moves to mate.
    pub value: Value,
    /// The same, as a share of wins, draws and losses.
    pub chances: Chances,
    /// Whether the value is exact.
    pub bound: Bound,
    /// Legal, and never empty. If the value is an exact mate, they end in it.
    pub moves: Vec<Move>,
}

/// The end of a search.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decision {
    /// `None` only if there was no move to search.
    pub best_move: Option<Move>,
    /// The reply expected to `best_move`.
    pub ponder_move: Option<Move>,
    /// The last progress reported. `None` for a book move, or with no move to search.
    pub thinking: Option<Thinking>,
    /// The engine would rather resign than play `best_move`.
    pub resigns: bool,
    /// The engine offers a draw along with `best_move`.
    pub offers_draw: bool,
    /// What was proved, if the limits asked for a mate and there was a move to search.
    pub mate: Option<MateVerdict>,
}

impl Thinking {
    /// `None` if the report has no line.
    pub(super) fn new(position: &Position, report: &Report) -> Option<Self> {
        (!report.lines.is_empty()).then(|| Self {
            position: *position,
            lines: report.lines.iter().map(|line| Variation::new(position, line)).collect(),
            depth: report.depth,
            selective_depth: report.selective_depth,
            nodes: report.nodes,
            nodes_per_second: report.nodes_per_second(),
            elapsed: report.elapsed,
            tablebase_hits: report.tablebase_hits,
            hash_permille: report.hash_permille,
        })
    }

    /// The principal variation.
    pub fn best(&self) -> &Variation {
        &self.lines[0]
    }
}

impl Variation {
    fn new(position: &Position, line: &Line) -> Self {
        Self {
            value: Value::new(line.score, position),
            chances: Chances::new(line.score, position),
            bound: line.bound,
            moves: line.moves.clone(),
        }
    }
}

impl Decision {
    pub(super) fn after(thinking: Option<Thinking>) -> Self {
        let moves = thinking.as_ref().map_or(&[][..], |thinking| &thinking.best().moves);
        let (best_move, ponder_move) = (moves.first().copied(), moves.get(1).copied());
        Self { best_move, ponder_move, thinking, ..Self::default() }
    }
}
