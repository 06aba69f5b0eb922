//! What a line of a test suite asks for.

use serde_json::{Value as Json, json};
use thiserror::Error;

use crate::chess::{IllegalMove, Language, Move, Position};
use crate::cli::files::positions::{Row, RowError};
use crate::engine::Value;
use crate::formats::epd::Record;
use crate::formats::excerpt;

#[derive(Debug, Error)]
pub enum ProblemError {
    #[error(transparent)]
    Line(#[from] RowError),
    #[error("the position has no legal move")]
    NoMove,
    #[error("there is nothing to solve: the line has no bm, am or dm")]
    NoQuestion,
    #[error("a puzzle needs the opponent's move and then the solution")]
    NoSolution,
    #[error("cannot play {0}: {1}")]
    IllegalMove(String, IllegalMove),
    #[error("{0} is not a number of moves to mate")]
    MateDistance(String),
}

/// What the engine found.
#[derive(Clone, Copy)]
pub struct Answer {
    pub mv: Move,
    pub value: Value,
    pub depth: u32,
    pub nodes: u64,
}

#[derive(Debug)]
pub struct Problem {
    pub position: Position,
    pub name: String,
    pub best_moves: Vec<Move>,
    pub moves_to_avoid: Vec<Move>,
    line_number: u64,
    id: Option<String>,
    /// Negative if the side to move is the one mated, and zero if neither is.
    moves_to_mate: Option<i32>,
    points: Vec<(Move, u32)>,
}

impl Problem {
    pub fn new(row: &Row, line_number: u64, language: Language) -> Result<Self, ProblemError> {
        let (record, position) = (&row.pasted.record, *row.pasted.game.position());
        let (position, solutions) = match &row.puzzle_moves {
            Some(moves) => read_puzzle(&position, moves, language)?,
            None => (position, Vec::new()),
        };
        if !position.has_moves() {
            return Err(ProblemError::NoMove);
        }
        let read_move = |text| read_move(&position, text, language);
        let read_distance = |text: &str| {
            let moves = text.trim_start_matches('#').parse();
            moves.map_err(|_| ProblemError::MateDistance(excerpt(text)))
        };
        let (mates, best): (Vec<_>, Vec<_>) =
            words(record, "bm").partition(|it| it.starts_with('#'));
        let distance = mates.first().copied().or(record.operand("dm"));

        let problem = Self {
            position,
            name: record.operand("id").map_or(format!("line {line_number}"), in_one_line),
            line_number,
            id: record.operand("id").map(str::to_owned),
            best_moves: best
                .into_iter()
                .map(read_move)
                .chain(solutions.into_iter().map(Ok))
                .collect::<Result<_, _>>()?,
            moves_to_avoid: words(record, "am").map(read_move).collect::<Result<_, _>>()?,
            moves_to_mate: distance.map(read_distance).transpose()?,
            points: read_points(record, language).unwrap_or_default(),
        };
        if problem.demands().is_empty() { Err(ProblemError::NoQuestion) } else { Ok(problem) }
    }

    pub fn mate_to_give(&self) -> Option<u32> {
        self.moves_to_mate.and_then(|moves| moves.try_into().ok()).filter(|&moves| moves > 0)
    }

    /// A faster mate counts: suites give the fastest that their authors knew.
    pub fn is_solved_by(&self, answer: Answer) -> bool {
        let found_mate = if let Value::Mate(moves) = answer.value { moves } else { 0 };
        let mate_fits = |moves: i32| {
            found_mate.signum() == moves.signum()
                && found_mate.unsigned_abs() <= moves.unsigned_abs()
        };
        (self.best_moves.is_empty() || self.best_moves.contains(&answer.mv))
            && !self.moves_to_avoid.contains(&answer.mv)
            && self.moves_to_mate.is_none_or(mate_fits)
    }

    pub fn most_points(&self) -> u32 {
        self.points.iter().map(|&(_, points)| points).max().unwrap_or(0)
    }

    pub fn points_for(&self, mv: Move) -> u32 {
        self.points.iter().find(|&&(scored, _)| scored == mv).map_or(0, |&(_, points)| points)
    }

    pub fn describe_miss(&self, answer: Answer) -> String {
        let (found, demands) = (self.position.san(answer.mv), self.demands().join(", "));
        format!("{}: found {found} ({}), expected {demands}", self.name, answer.value)
    }

    /// With the names that `analyze` gives its fields.
    pub fn to_json(&self, answer: Answer) -> Json {
        let (unit, score) = match answer.value {
            Value::Centipawns(centipawns) => ("cp", centipawns),
            Value::Mate(moves) => ("mate", moves),
        };
        let mut record = json!({
            "line": self.line_number,
            "fen": self.position.to_fen(),
            "solved": self.is_solved_by(answer),
            "expected": self.demands().join(", "),
            "move": answer.mv.coordinates(self.position.variant()),
            "san": self.position.san(answer.mv),
            unit: score,
            "depth": answer.depth,
            "nodes": answer.nodes,
        });
        if let Some(id) = &self.id {
            record["id"] = id.as_str().into();
        }
        if !self.points.is_empty() {
            record["points"] = self.points_for(answer.mv).into();
            record["most_points"] = self.most_points().into();
        }
        record
    }

    fn demands(&self) -> Vec<String> {
        let list = |moves: &[Move]| {
            let names: Vec<_> = moves.iter().map(|&mv| self.position.san(mv)).collect();
            (!names.is_empty()).then(|| names.join(" or "))
        };
        let mate = self.moves_to_mate.map(|moves| match moves {
            0 => "no mate".to_owned(),
            _ => Value::Mate(moves).to_string(),
        });
        let avoid = list(&self.moves_to_avoid).map(|moves| format!("anything but {moves}"));
        [list(&self.best_moves), avoid, mate].into_iter().flatten().collect()
    }
}

fn in_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn read_move(position: &Position, text: &str, language: Language) -> Result<Move, ProblemError> {
    let mv = position.parse_move_in(text, language);
    mv.map_err(|why| ProblemError::IllegalMove(excerpt(text), why))
}

/// The position after the opponent's move, and its solutions. As on Lichess, any mate will do.
fn read_puzzle(
    before: &Position,
    moves: &str,
    language: Language,
) -> Result<(Position, Vec<Move>), ProblemError> {
    let mut moves = moves.split_whitespace();
    let (first, second) = moves.next().zip(moves.next()).ok_or(ProblemError::NoSolution)?;
    let position = before.play(read_move(before, first, language)?);
    let solution = read_move(&position, second, language)?;
    let mates = |after: Position| after.is_mate();
    let moves = position.legal_moves().into_iter();
    Ok((position, moves.filter(|&mv| mv == solution || mates(position.play(mv))).collect()))
}

/// The operands of `opcode`, even if they share one pair of quotes or have commas between them.
fn words<'a>(record: &'a Record, opcode: &str) -> impl Iterator<Item = &'a str> {
    let words = record.operands(opcode).iter().flat_map(|operand| operand.split([' ', ',']));
    words.filter(|word| !word.is_empty())
}

/// Points come as `c0 "f5=10, Bf2=3"`, or as moves in `c7` or `c9` with their numbers in `c8`.
/// Any other use of these comments is no error.
fn read_points(record: &Record, language: Language) -> Option<Vec<(Move, u32)>> {
    let read = |(text, points): (&str, &str)| {
        Some((record.position.parse_move_in(text, language).ok()?, points.parse().ok()?))
    };
    let moves_opcode = if record.operand("c9").is_some() { "c9" } else { "c7" };
    match record.operand("c8") {
        Some(_) => words(record, moves_opcode).zip(words(record, "c8")).map(read).collect(),
        None => words(record, "c0").map(|pair| read(pair.rsplit_once('=')?)).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Variant;
    use crate::formats::Pasted;

    fn problem(operations: &str) -> Result<Problem, ProblemError> {
        let line = format!("k7/6P1/1K6/8/8/8/8/7R w - - {operations}");
        let pasted = Pasted::parse(&line, Variant::Standard, Language::ENGLISH).unwrap();
        Problem::new(&Row { pasted, puzzle_moves: None }, 1, Language::ENGLISH)
    }

    fn solves(operations: &str, found: &str, value: Value) -> bool {
        let problem = problem(operations).unwrap();
        let mv = problem.position.parse_move(found).unwrap();
        problem.is_solved_by(Answer { mv, value, depth: 1, nodes: 1 })
    }

    #[test]
    fn every_demand_must_be_met() {
        let level = Value::Centipawns(0);
        assert!(solves("bm Rh2, Rh8#;", "Rh8", level));
        assert!(!solves("bm Rh2;", "Rh8", level));
        assert!(solves("am Rh2;", "Rh8", level));
        assert!(!solves("am Rh8;", "Rh8", level));
        assert!(!solves("bm Rh8; dm 1;", "Rh8", level));
    }

    #[test]
    fn a_mate_must_be_for_the_right_side_and_fast_enough() {
        assert!(solves("bm #3; 00:00;", "Rh8", Value::Mate(2)));
        assert!(!solves("bm #3;", "Rh8", Value::Mate(4)));
        assert!(!solves("dm 3;", "Rh8", Value::Mate(-2)));
        assert!(solves("bm #-2;", "Rh8", Value::Mate(-2)));
        assert!(!solves("bm #-2;", "Rh8", Value::Centipawns(-900)));
        assert!(!solves("dm 0;", "Rh8", Value::Mate(5)));
    }

    #[test]
    fn points_are_read_in_both_spellings() {
        for points in [r#"c0 "Rh8#=10, g8=Q#=7";"#, r#"c8 "10 7"; c9 "h1h8 g7g8q";"#] {
            let problem = problem(&format!("bm Rh8; {points}")).unwrap();
            let promotion = problem.position.parse_move("g8=Q").unwrap();
            assert_eq!((problem.points_for(promotion), problem.most_points()), (7, 10));
        }
        assert_eq!(problem(r#"bm Rh8; c0 "a remark";"#).unwrap().most_points(), 0);
    }

    #[test]
    fn a_line_that_cannot_be_judged_is_refused() {
        assert!(matches!(problem("id 1;"), Err(ProblemError::NoQuestion)));
        assert!(matches!(problem("dm x;"), Err(ProblemError::MateDistance(it)) if it == "x"));
        assert!(matches!(problem("bm Qa1;"), Err(ProblemError::IllegalMove(..))));
    }
}
