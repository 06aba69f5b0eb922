//! The text of the `eval` command: what each evaluator makes of a position, without searching.

use crate::chess::{Color, Square};
use crate::engine::{StaticEvaluation, Value};
use crate::eval::classical::{Breakdown, Term};

pub(super) fn report(evaluation: &StaticEvaluation) -> String {
    let name = if evaluation.is_classical { "classical" } else { "network" };
    let mut lines = classical_terms(&evaluation.terms);
    lines.push(String::new());
    lines.extend(piece_worths(evaluation));
    lines.push(String::new());
    lines.push(format!("Network, for White: {}", pawns(evaluation.network)));
    lines.push(format!(
        "Final ({name}, on the scale of the search's output), for White: {}",
        evaluation.value
    ));
    if evaluation.position.is_check() {
        lines.push("The king is in check, so none of this means much.".to_owned());
    }
    lines.join("\n")
}

fn classical_terms(breakdown: &Breakdown) -> Vec<String> {
    let row = |name: &str, [white, black, lead]: [&str; 3]| {
        format!("{name:<18}{white:>8}{black:>8}{lead:>8}")
    };
    let mut lines = vec![
        format!("Classical terms, in pawns ({}% middlegame)", breakdown.middlegame_percent()),
        row("term", ["White", "Black", "lead"]),
    ];
    for term in Term::ALL {
        let [white, black] = Color::ALL.map(|color| pawns(breakdown.score(term, color)));
        let lead = pawns(breakdown.lead(term, Color::White));
        lines.push(row(&term.to_string(), [&white, &black, &lead]));
    }
    lines.push(row("total", ["", "", &pawns(breakdown.total(Color::White))]));
    lines
}

/// A board with each man's worth in place of the man.
fn piece_worths(evaluation: &StaticEvaluation) -> Vec<String> {
    let cell = |square| match (evaluation.position.piece_at(square), evaluation.piece_worth(square))
    {
        (Some(piece), Some(worth)) => format!("{}{}", piece.letter(), pawns(worth)),
        (Some(piece), None) => piece.letter().to_string(),
        (None, _) => ".".to_owned(),
    };
    let row = |label: char, cell: &dyn Fn(u8) -> String| {
        let cells: String = (0..8).map(|file| format!("{:^8}", cell(file))).collect();
        format!("{label} |{}", cells.trim_end())
    };
    let mut lines = vec!["What each piece is worth to its side, by the network".to_owned()];
    for rank in (0..8).rev() {
        lines.push(row(Square::new(0, rank).rank_digit(), &|file| cell(Square::new(file, rank))));
    }
    lines.push(row(' ', &|file| Square::new(file, 0).file_letter().to_string()));
    lines
}

fn pawns(centipawns: i32) -> String {
    Value::Centipawns(centipawns).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{GameInstance, Position, Variant};
    use crate::engine::Engine;
    use crate::eval::{Network, classical};

    #[test]
    fn the_report_takes_whites_side_whoever_is_to_move() {
        let fen = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 b - - 0 1";
        let position = Position::from_fen(fen, Variant::Standard).unwrap();
        let mut engine = Engine::new();
        *engine.game_mut() = GameInstance::new(position, Variant::Standard);
        let report = report(&engine.static_evaluation());
        let last_number = |start: &str| -> i32 {
            let line = report.lines().find(|line| line.starts_with(start)).unwrap();
            line.split_whitespace().last().unwrap().replace('.', "").parse().unwrap()
        };
        let network = Network::built_in();
        assert_eq!(last_number("total"), -classical::evaluate(&position));
        assert_eq!(last_number("Network"), -network.evaluate(&position));
        assert!(last_number("material") > 500 && last_number("Final") > 100, "{report}");
        let queen = network.piece_worth(&position, Square::from_name("d1").unwrap()).unwrap();
        assert!(report.contains(&format!("Q{:+.2}", f64::from(queen) / 100.0)), "{report}");
    }
}
