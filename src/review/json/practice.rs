//! Tries, puzzles and their steps as JSON.

use serde_json::{Value as Json, json};

use super::{read_line, score, side_name, step, steps, tenths};
use crate::chess::{Color, GameInstance, Move, Position, Variant};
use crate::review::{Attempt, Goal, Grade, Puzzle, Step};

const GOALS: [(Goal, &str); 4] = [
    (Goal::Find, "find"),
    (Goal::Punish, "punish"),
    (Goal::Improve, "improve"),
    (Goal::Solve, "solve"),
];

impl Attempt {
    /// Nothing in it gives the answer away. `variant` decides the coordinates of castling.
    pub fn to_json(&self, variant: Variant) -> Json {
        let review = &self.review;
        let refutation = if self.is_good() { &[] } else { review.refutation() };
        let mut fields = step(&review.position, review.played, variant);
        fields["good"] = self.is_good().into();
        fields["best"] = (self.grade == Grade::Best).into();
        fields["text"] = self.objection().into();
        fields["score"] = score(review.after.evaluation);
        fields["chances"] = tenths(review.after.evaluation.chances(Color::White)).into();
        fields["refutation"] = steps(&review.position.play(review.played), refutation, variant);
        fields
    }
}

impl Puzzle {
    /// All that [`from_json`](Self::from_json) needs to go on with it.
    pub fn to_json(&self) -> Json {
        let (position, variant) = (self.game.position(), self.game.variant());
        let sans = |moves: &[Move]| moves.iter().map(|&mv| position.san(mv)).collect::<Json>();
        let last = self.game.history().next_back().map(|(before, mv)| step(before, mv, variant));
        json!({
            "goal": GOALS.iter().find(|(goal, _)| *goal == self.goal).map(|(_, name)| name),
            "task": self.task,
            "ply": self.ply,
            "side": side_name(position.side_to_move()),
            "fen": position.to_fen(),
            "chess960": variant == Variant::Chess960,
            "last": last,
            "line": steps(position, &self.line, variant),
            "lesson": self.lesson,
            "accepted": sans(&self.accepted),
            "rejected": sans(&self.rejected),
            "start": self.game.start().to_fen(),
            "history": super::sans(self.game.start(), self.game.moves()),
        })
    }

    /// `None` if `json` is not what [`to_json`](Self::to_json) writes.
    pub fn from_json(json: &Json) -> Option<Self> {
        let variant = if json["chess960"] == true { Variant::Chess960 } else { Variant::Standard };
        let start = Position::from_fen(json["start"].as_str()?, variant).ok()?;
        let mut game = GameInstance::new(start, variant);
        read_line(&start, &json["history"])?.into_iter().try_for_each(|mv| game.play(mv)).ok()?;
        let position = *game.position();
        Some(Self {
            game,
            goal: GOALS.into_iter().find(|(_, name)| json["goal"] == *name)?.0,
            task: json["task"].as_str()?.to_owned(),
            line: read_line(&position, &json["line"]).filter(|line| !line.is_empty())?,
            lesson: json["lesson"].as_str().map(str::to_owned),
            ply: json["ply"].as_u64().map(|ply| ply as usize),
            accepted: super::read_moves(&position, &json["accepted"])?,
            rejected: super::read_moves(&position, &json["rejected"])?,
        })
    }
}

impl Step {
    /// The try, and `next`: the rest of the puzzle, whose `last` move is the reply.
    pub fn to_json(&self, variant: Variant) -> Json {
        json!({
            "try": self.attempt.to_json(variant),
            "solved": self.attempt.is_good() && self.next.is_none(),
            "next": self.next.as_ref().map(Puzzle::to_json),
        })
    }
}
