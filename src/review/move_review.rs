//! Judging one move by the winning chances that it lost.

use std::time::Duration;

use super::analysis::deeper;
use super::{Finding, Phase, Praise, Reason, Solutions, Stance, Verdict, praise};
use crate::chess::{Color, Move, Position};
use crate::engine::Engine;
use crate::formats::pgn::{Line, Nag};
use crate::search::Limits;

/// A mate this short is marked when it is let slip, even if the game is still won.
const LONGEST_MISSED_MATE: u32 = 4;
/// One this short is marked even if a slower mate remains, or the game was lost anyway.
const PLAIN_MATE: u32 = 2;
/// The end of a principal variation is its least reliable part.
const PLIES_SHOWN: usize = 8;
const PLIES_OF_AN_ANSWER: usize = 3;

/// One move of a game, with the findings on both sides of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MoveReview {
    /// Before the move.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// What the engine would have played.
    pub before: Finding,
    /// The score once the move is made, and the best answer to it.
    pub after: Finding,
    /// Why the move has its [verdict](Self::verdict), if the board shows that.
    pub reason: Option<Reason>,
    /// For the few moves that deserve it.
    pub praise: Option<Praise>,
    /// What would have put it right: see [`Review::find_solutions`](super::Review::find_solutions).
    pub solutions: Option<Solutions>,
    /// The mover's clock after the move: see [`Review::read_clocks`](super::Review::read_clocks).
    pub clock: Option<Duration>,
    /// Whether that was little time.
    pub is_hurried: bool,
    /// Not so for the opponent's moves in the review of one player.
    is_judged: bool,
}

impl MoveReview {
    /// Judges the last move of the engine's game, which is left as it was.
    pub fn of_last_move(engine: &mut Engine, limits: Limits) -> Option<Self> {
        let played = *engine.game().moves().last()?;
        let after = Finding::new(engine, limits);
        let mut review = Self::take_back(engine, limits, after);
        review.examine(engine, limits, false);
        engine.game_mut().play(played).expect("the move was played before");
        Some(review)
    }

    /// Undoes the engine's last move, and searches the position before it.
    pub(super) fn take_back(engine: &mut Engine, limits: Limits, after: Finding) -> Self {
        let played = engine.game_mut().undo().expect("there is a move to review");
        let (position, before) = (*engine.game().position(), Finding::new(engine, limits));
        Self {
            position,
            played,
            before,
            after,
            reason: None,
            praise: None,
            solutions: None,
            is_judged: false,
            clock: None,
            is_hurried: false,
        }
    }

    /// Finds the praise or the reason. The engine stands before the move.
    ///
    /// A mistake is searched again, deeper, and the answer is whether that happened.
    pub(super) fn examine(
        &mut self,
        engine: &mut Engine,
        limits: Limits,
        is_after_deep: bool,
    ) -> bool {
        let play =
            |engine: &mut Engine, mv| engine.game_mut().play(mv).expect("it was played before");
        self.is_judged = true;
        let is_suspect = self.verdict() >= Some(Verdict::Mistake) || self.mishandles_mate();
        if is_suspect {
            if !is_after_deep {
                play(engine, self.played);
                self.after = Finding::new(engine, deeper(limits));
                engine.game_mut().undo();
            }
            self.before = Finding::new(engine, deeper(limits));
        }
        if self.verdict().is_none() {
            self.praise = praise::find(engine, self, limits);
            return is_suspect;
        }
        self.before.extend(engine, limits);
        play(engine, self.played);
        self.after.extend(engine, limits);
        self.reason = Reason::for_error(engine.game(), &self.before, &self.after);
        engine.game_mut().undo();
        is_suspect
    }

    /// The side that played the move.
    pub fn mover(&self) -> Color {
        self.position.side_to_move()
    }

    /// The part of the game that it was played in.
    pub fn phase(&self) -> Phase {
        Phase::of(&self.position)
    }

    /// The engine's choice.
    pub fn best_move(&self) -> Option<Move> {
        self.before.best_line.first().copied()
    }

    /// The engine's own choice loses nothing, whatever it sees afterwards, and nor does a pass.
    fn is_blameless(&self) -> bool {
        self.played == Move::NULL || self.best_move() == Some(self.played)
    }

    /// In percentage points.
    pub fn lost_chances(&self) -> f64 {
        let [before, after] =
            [&self.before, &self.after].map(|it| it.evaluation.chances(self.mover()));
        if self.is_blameless() { 0.0 } else { (before - after).max(0.0) }
    }

    /// A lead counts for ten pawns at most.
    pub fn lost_centipawns(&self) -> i32 {
        let [before, after] =
            [&self.before, &self.after].map(|it| it.evaluation.capped_centipawns(self.mover()));
        if self.is_blameless() { 0 } else { (before - after).max(0) }
    }

    /// From 100 down: it halves with each blunder's worth of chances lost.
    pub fn accuracy(&self) -> f64 {
        100.0 * 0.5_f64.powf(self.lost_chances() / Verdict::Blunder.threshold())
    }

    /// `None` for a sound move.
    pub fn verdict(&self) -> Option<Verdict> {
        let earned = Verdict::ALL.into_iter().rfind(|it| self.lost_chances() >= it.threshold());
        earned.or(self.mishandles_mate().then_some(Verdict::Inaccuracy)).filter(|_| self.is_judged)
    }

    /// Whether it misses or allows a short mate, which the winning chances may hardly show.
    fn mishandles_mate(&self) -> bool {
        let mates = |side| [&self.before, &self.after].map(|it| it.evaluation.mate_for(side));
        let misses = match mates(self.mover()) {
            [Some(had), None] => had <= LONGEST_MISSED_MATE,
            [Some(had), Some(left)] => had <= PLAIN_MATE && left >= had,
            [None, _] => false,
        };
        let allows = matches!(mates(!self.mover()), [None, Some(..=PLAIN_MATE)]);
        !self.is_blameless() && (misses || allows)
    }

    /// The glyph of its verdict or its praise.
    pub fn mark(&self) -> Option<Nag> {
        self.verdict().map(Verdict::nag).or(self.praise.map(Praise::nag))
    }

    /// The line of that move, or none.
    pub fn better_line(&self) -> &[Move] {
        let plies =
            self.verdict().map_or(0, |_| self.proof_length(Stance::Misses).unwrap_or(PLIES_SHOWN));
        &self.before.best_line[..plies.min(self.before.best_line.len())]
    }

    /// The opponent's answer to the move, if that is what is wrong with it.
    pub fn refutation(&self) -> &[Move] {
        let plies = match &self.reason {
            Some(_) => self.proof_length(Stance::Allows).unwrap_or(0),
            None if self.verdict() >= Some(Verdict::Mistake) => PLIES_OF_AN_ANSWER,
            None => 0,
        };
        &self.after.best_line[..plies.min(self.after.best_line.len())]
    }

    fn proof_length(&self, stance: Stance) -> Option<usize> {
        self.reason
            .as_ref()
            .filter(|reason| reason.stance == stance)
            .map(|reason| reason.line.len())
    }

    /// What to tell the player about a marked move:
    /// `Blunder. It leaves the queen to be taken: 3. Nxh4. Nc6 was best.`
    pub fn comment(&self) -> Option<String> {
        let Some(verdict) = self.verdict() else { return Some(format!("{}.", self.praise?)) };
        let why = match (&self.reason, self.refutation()) {
            (Some(reason), _) => format!("{reason} "),
            (None, []) => String::new(),
            (None, answer) => {
                let answer = Line::from_moves(answer).to_text(&self.position.play(self.played));
                format!("The strongest answer is {answer}. ")
            }
        };
        Some(format!("{verdict}. {why}{} was best.", self.position.san(self.best_move()?)))
    }
}
