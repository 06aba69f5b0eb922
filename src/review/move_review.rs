//! Judging one move by the winning chances that it lost.

use std::time::Duration;

use super::analysis::deeper;
use super::{
    Evaluation, Finding, Phase, Praise, Reason, Solutions, Stance, Verdict, praise, reason,
};
use crate::chess::{Color, Move, Position, Role};
use crate::engine::{Engine, Value};
use crate::formats::pgn::Nag;
use crate::openings;
use crate::search::Limits;

/// A mate this short is marked when it is let slip, even if the game is still won.
const LONGEST_MISSED_MATE: u32 = 4;
/// One this short is marked even if a slower mate remains, or the game was lost anyway.
const PLAIN_MATE: u32 = 2;
/// A longer mate is no better than a lead of `DECISIVE_LEAD` centipawns.
const LONGEST_VISIBLE_MATE: u32 = 8;
const DECISIVE_LEAD: i32 = 500;
/// A piece that is left or missed is marked if the score falls by this many centipawns.
const LEAST_LOSS_WITH_A_PIECE: i32 = 100;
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
    /// `None` until it is examined, which the opponent's moves in the review of one player never are.
    pub(super) verdict: Option<Verdict>,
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
        Self::new(*engine.game().position(), played, Finding::new(engine, limits), after)
    }

    /// Another move in the same position: the first of `line`.
    pub(super) fn in_place_of_played(&self, mut line: Finding) -> Self {
        let (played, us) = (line.best_line.remove(0), self.mover());
        line.evaluation = match line.evaluation.mate_for(us) {
            Some(1) => Evaluation::Checkmate { winner: us },
            Some(moves) => Evaluation::for_side(Value::Mate(moves as i32 - 1), us),
            None => line.evaluation,
        };
        Self::new(self.position, played, self.before.clone(), line)
    }

    pub(super) fn new(position: Position, played: Move, before: Finding, after: Finding) -> Self {
        Self {
            position,
            played,
            before,
            after,
            reason: None,
            praise: None,
            solutions: None,
            verdict: None,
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
        let is_suspect = self.earned_verdict() >= Some(Verdict::Mistake)
            || self.mishandles_mate()
            || self.verdict_by_material().is_some();
        if is_suspect {
            if !is_after_deep {
                play(engine, self.played);
                self.after = Finding::new(engine, deeper(limits));
                engine.game_mut().undo();
            }
            self.before = Finding::new(engine, deeper(limits));
        }
        self.verdict = self.earned_verdict();
        if self.verdict.is_none() {
            self.praise = praise::find(engine, self, limits);
            return is_suspect;
        }
        self.before.extend(engine, limits);
        play(engine, self.played);
        self.after.extend(engine, limits);
        self.explain(engine, limits);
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

    /// Whether it follows a named opening, which excuses an inaccuracy.
    pub fn is_theory(&self) -> bool {
        openings::is_theory(&self.position, self.played)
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

    /// `None` for a sound move.
    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }

    /// The one rule by which a move of a game, a try and a solution are judged.
    pub(super) fn earned_verdict(&self) -> Option<Verdict> {
        let by_chances = Verdict::ALL.into_iter().rfind(|it| self.lost_chances() >= it.threshold());
        let by_chances = by_chances.filter(|&it| it > Verdict::Inaccuracy || !self.is_theory());
        let by_chances = by_chances.filter(|_| !self.turns_on_a_distant_mate());
        let by_mate = self.mishandles_mate().then_some(Verdict::Inaccuracy);
        by_chances.max(by_mate).max(self.verdict_by_material())
    }

    /// Whether one search saw a long mate, and the other only the lead that ends in one. The gap
    /// in the chances then says more of the searches than of the move.
    fn turns_on_a_distant_mate(&self) -> bool {
        let (us, before, after) = (self.mover(), self.before.evaluation, self.after.evaluation);
        [(us, before, after), (!us, after, before)].into_iter().any(|(winner, mate, lead)| {
            mate.mate_for(winner) > Some(LONGEST_VISIBLE_MATE)
                && lead.centipawns(winner) >= DECISIVE_LEAD
        })
    }

    /// In a game that is won or lost anyway, the chances hardly show even the loss of a queen.
    fn verdict_by_material(&self) -> Option<Verdict> {
        let us = self.mover();
        let [before, after] = [&self.before, &self.after].map(|it| it.evaluation);
        if self.is_blameless() || after.mate_for(us).is_some() || before.mate_for(!us).is_some() {
            return None;
        }
        let shows = before.centipawns(us) - after.centipawns(us) >= LEAST_LOSS_WITH_A_PIECE;
        // The winner may well give the queen to make things simple.
        let is_losing = after.centipawns(us) < -LEAST_LOSS_WITH_A_PIECE;
        match reason::plain_swing(&self.position, self.played, &self.before, &self.after)? {
            (Stance::Allows, Role::Queen) if shows || is_losing => Some(Verdict::Mistake),
            (Stance::Allows, _) | (_, Role::Queen | Role::Rook) if shows => {
                Some(Verdict::Inaccuracy)
            }
            _ => None,
        }
    }

    /// Whether it misses or allows a short mate, which the winning chances may hardly show.
    pub(super) fn mishandles_mate(&self) -> bool {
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
        if self.misses_something() {
            // Its line begins with the best move.
            return Some(format!("{verdict}. {}", self.reason.as_ref()?));
        }
        let has_objection = self.reason.is_some() || !self.refutation().is_empty();
        let why = if has_objection { self.objection() + " " } else { String::new() };
        Some(format!("{verdict}. {why}{} was best.", self.position.san(self.best_move()?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;

    #[test]
    fn a_distant_mate_is_no_better_than_a_decisive_lead() {
        use Value::{Centipawns, Mate};
        let position = Position::from_fen("7k/8/8/8/8/8/8/K7 w - -", Variant::Standard).unwrap();
        let [played, best] = ["Ka2", "Kb2"].map(|san| position.parse_move(san).unwrap());
        for (before, after, verdict) in [
            (Mate(21), Centipawns(645), None),
            (Mate(9), Centipawns(500), None),
            (Centipawns(-616), Mate(-21), None),
            (Mate(8), Centipawns(645), Some(Verdict::Inaccuracy)),
            (Centipawns(-616), Mate(-8), Some(Verdict::Inaccuracy)),
            (Mate(21), Centipawns(300), Some(Verdict::Blunder)),
            (Centipawns(-300), Mate(-21), Some(Verdict::Blunder)),
            (Mate(21), Mate(-21), Some(Verdict::Blunder)),
        ] {
            let finding =
                |value, best_line| Finding { evaluation: Evaluation::ForWhite(value), best_line };
            let review = MoveReview::new(
                position,
                played,
                finding(before, vec![best]),
                finding(after, vec![]),
            );
            assert_eq!(review.earned_verdict(), verdict, "from {before} to {after}");
        }
    }
}
