//! Advice for the side to move.

use std::cmp::Reverse;

use super::analysis::{analyse, analyse_among, shallower};
use super::reason::Prospects;
use super::{Evaluation, Finding, Reason, Stance, purpose};
use crate::chess::{GameInstance, Move, Position};
use crate::engine::{Engine, Thinking, Value, Variation};
use crate::eval::classical::{self, Term};
use crate::search::Limits;

const CANDIDATES: usize = 3;
/// A free move that gains fewer centipawns than this is no threat.
const SMALLEST_THREAT: i32 = 100;
/// Nor is a term below this many worth a mention.
const SMALLEST_IMBALANCE: i32 = 15;

/// The best move in the engine's position, if there is a move.
pub fn hint(engine: &mut Engine, limits: Limits) -> Option<Move> {
    analyse(engine, limits, 1).map(|thinking| thinking.best().moves[0])
}

/// The best move, and why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Advice {
    /// The move.
    pub best: Move,
    /// What it wins or prevents, if the board shows that.
    pub reason: Option<Reason>,
    /// The position, and the capture that led to it.
    context: (Position, Option<Move>),
}

impl Advice {
    /// For the engine's position, if there is a move. It takes three searches.
    pub fn new(engine: &mut Engine, limits: Limits) -> Option<Self> {
        let moves = engine.game().position().legal_moves();
        Self::among(engine, limits, &moves)
    }

    /// For the best of `moves`, if one of them is legal.
    pub fn among(engine: &mut Engine, limits: Limits, moves: &[Move]) -> Option<Self> {
        let thinking = analyse_among(engine, limits, 1, moves)?;
        let threat = Threat::find(engine, limits, thinking.best().value);
        let reason = merit(engine, limits, &thinking, threat.as_ref());
        Some(Self {
            best: thinking.best().moves[0],
            reason,
            context: (thinking.position, captured_last(engine.game())),
        })
    }

    /// A sentence about the move, which does not name it again.
    pub fn explanation(&self) -> String {
        let (position, previous) = &self.context;
        match &self.reason {
            Some(reason) if reason.theme.is_concrete() => reason.after_its_move(),
            positional => {
                let purpose = purpose::of(position, *previous, self.best);
                let claim = purpose.or_else(|| Some(positional.as_ref()?.claim.clone()));
                claim.unwrap_or("Of all your moves, it leads to the best position".into()) + "."
            }
        }
    }

    /// The move, and what follows if that is its point.
    pub(super) fn forcing_line(&self) -> Vec<Move> {
        let reason = self.reason.as_ref();
        let tactic = reason.filter(|it| it.stance == Stance::Achieves && it.theme.is_tactic());
        tactic.map_or_else(|| vec![self.best], |reason| reason.line.clone())
    }
}

fn captured_last(game: &GameInstance) -> Option<Move> {
    let (before, mv) = game.history().next_back()?;
    (mv != Move::NULL && before.victim(mv).is_some()).then_some(mv)
}

fn merit(
    engine: &mut Engine,
    limits: Limits,
    thinking: &Thinking,
    threat: Option<&Threat>,
) -> Option<Reason> {
    let mut best = Finding::from_thinking(thinking);
    best.extend(engine, limits);
    let theirs = threat.and_then(Threat::finding);
    engine.game_mut().play(best.best_line[0]).expect("the best move is legal");
    let is_over = engine.game().outcome().is_some();
    let ours = if is_over {
        None
    } else {
        Threat::find(engine, shallower(limits), -thinking.best().value)
    };
    engine.game_mut().undo();
    let ours = ours.as_ref().and_then(Threat::finding);
    Reason::for_best_move(engine.game(), &Prospects { best, theirs, ours })
}

/// What matters in a position. Every value is from the side to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The best few moves, each with its line.
    pub candidates: Thinking,
    /// What the best of them wins or prevents, if the board shows that.
    pub reason: Option<Reason>,
    /// What the opponent would do with a free move, if it is serious.
    pub threat: Option<Threat>,
    /// The lead in centipawns in each term that a player can see on the board, largest first.
    /// Small ones are left out.
    pub imbalances: Vec<(Term, i32)>,
}

impl Explanation {
    /// Explains the engine's position, if there is a move.
    pub fn new(engine: &mut Engine, limits: Limits) -> Option<Self> {
        let candidates = analyse(engine, limits, CANDIDATES)?;
        let threat = Threat::find(engine, limits, candidates.best().value);
        let reason = merit(engine, limits, &candidates, threat.as_ref());
        Some(Self { reason, threat, imbalances: imbalances(&candidates.position), candidates })
    }
}

/// What the side to move has to parry.
#[derive(Clone, Debug)]
pub enum Threat {
    /// Its king is attacked, which comes before anything else.
    Check,
    /// What would follow if it could pass.
    AfterPassing {
        /// The position with the opponent to move.
        position: Box<Position>,
        /// The opponent's best line, valued from the opponent's side.
        line: Variation,
    },
}

impl Threat {
    fn finding(&self) -> Option<Finding> {
        let Self::AfterPassing { position, line } = self else { return None };
        let evaluation = Evaluation::for_side(line.value, position.side_to_move());
        Some(Finding { evaluation, best_line: line.moves.clone() })
    }

    fn find(engine: &mut Engine, limits: Limits, value_now: Value) -> Option<Self> {
        if engine.game_mut().pass().is_err() {
            return Some(Self::Check);
        }
        let thinking = analyse(engine, limits, 1);
        engine.game_mut().undo();
        let thinking = thinking?;
        let line = thinking.best().clone();
        let is_serious = matches!(line.value, Value::Mate(1..))
            || line.value.centipawns() + value_now.centipawns() >= SMALLEST_THREAT;
        is_serious.then(|| Self::AfterPassing { position: Box::new(thinking.position), line })
    }
}

/// How large a lead is, whoever has it, in the steps that chess books use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assessment {
    /// `=`
    Level,
    /// `⩲` or `⩱`
    SlightlyBetter,
    /// `±` or `∓`
    ClearlyBetter,
    /// `+-` or `-+`
    Winning,
}

impl Assessment {
    /// The step that `value` falls in. A mate is winning.
    pub fn of(value: Value) -> Self {
        match value.centipawns().abs() {
            ..35 => Self::Level,
            35..80 => Self::SlightlyBetter,
            80..200 => Self::ClearlyBetter,
            200.. => Self::Winning,
        }
    }
}

fn imbalances(position: &Position) -> Vec<(Term, i32)> {
    let breakdown = classical::breakdown(position);
    let mut leads: Vec<_> = Term::ALL
        .into_iter()
        .filter(|term| !matches!(term, Term::Tempo | Term::Drawishness))
        .map(|term| (term, breakdown.lead(term, position.side_to_move())))
        .filter(|(_, lead)| lead.abs() >= SMALLEST_IMBALANCE)
        .collect();
    leads.sort_by_key(|(_, lead)| Reverse(lead.abs()));
    leads
}
