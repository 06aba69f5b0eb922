//! Advice in words, from the side of the player.

use crate::chess::{Color, Position};
use crate::cli::console::Console;
use crate::engine::{Engine, Value, Variation};
use crate::eval::classical::Term;
use crate::formats::pgn::Line;
use crate::review::{Advice, Assessment, Explanation, MoveReview, Review, Threat, Verdict};
use crate::search::Limits;

const PLIES_SHOWN: usize = 6;
const IMBALANCES_SHOWN: usize = 3;
const HAS_A_MOVE: &str = "advice is only asked for where there is a move";

pub fn hint(engine: &mut Engine, limits: Limits) -> String {
    let advice = Advice::new(engine, limits).expect(HAS_A_MOVE);
    format!("Try {}. {}", engine.game().position().san(advice.best), advice.explanation())
}

/// The coach's word on the last move, if that was a blunder.
pub fn warning(engine: &mut Engine, limits: Limits) -> Option<String> {
    let review = MoveReview::of_last_move(engine, limits)?;
    let san = review.position.san(review.played);
    (review.verdict() == Some(Verdict::Blunder))
        .then(|| format!("Careful: {san} is a blunder. {}", review.objection()))
}

/// A line for each of the player's marked moves, and one for how each side did.
pub fn review(engine: &mut Engine, limits: Limits, player: Color) -> Vec<String> {
    let game = engine.game().clone();
    let console = Console::new(|| Some(game.moves().len() as u64));
    let progress = console.progress();
    let review = Review::new(engine, game, limits, || progress.inc(1));
    let comment = |review: &MoveReview| {
        let played = Line::from_moves(&[review.played]).to_text(&review.position);
        Some(format!("{played}: {}", review.comment()?))
    };
    let summaries = [("You", player), ("Rocada", !player)]
        .map(|(name, side)| format!("{name}: {}", review.summary(side)));
    review.moves_of(player).filter_map(comment).chain(summaries).collect()
}

pub fn explain(engine: &mut Engine, limits: Limits) -> String {
    let explanation = Explanation::new(engine, limits).expect(HAS_A_MOVE);
    let candidates = &explanation.candidates;
    let (position, value) = (candidates.position, candidates.best().value);
    let mut lines =
        vec![format!("{} ({value}).", assessment(value)), "Your best moves:".to_owned()];
    for line in &candidates.lines {
        let san = position.san(line.moves[0]);
        lines.push(format!("  {san:<7} {:>6}  {}", line.value, beginning(line, &position)));
    }
    if let Some(reason) = &explanation.reason {
        let best = position.san(candidates.best().moves[0]);
        lines.push(format!("Why {best}? {}", reason.after_its_move()));
    }
    lines.push(threat(explanation.threat.as_ref()));
    lines.extend(imbalances(&explanation.imbalances));
    lines.join("\n")
}

fn beginning(line: &Variation, position: &Position) -> String {
    Line::from_moves(&line.moves[..line.moves.len().min(PLIES_SHOWN)]).to_text(position)
}

fn assessment(value: Value) -> String {
    let centipawns = match value {
        Value::Mate(moves) if moves > 0 => return format!("You can mate in {moves}"),
        Value::Mate(moves) => return format!("Rocada can mate in {}", -moves),
        Value::Centipawns(centipawns) => centipawns,
    };
    let degree = match Assessment::of(value) {
        Assessment::Level => return "The position is about level".to_owned(),
        Assessment::SlightlyBetter => "slightly better",
        Assessment::ClearlyBetter => "clearly better",
        Assessment::Winning => "winning",
    };
    format!("{} {degree}", if centipawns > 0 { "You are" } else { "Rocada is" })
}

fn threat(threat: Option<&Threat>) -> String {
    match threat {
        Some(Threat::Check) => "You are in check, which comes before any other threat.".to_owned(),
        Some(Threat::AfterPassing { position, line }) => {
            let moves = beginning(line, position);
            format!("The threat, if you could pass: {moves} ({}).", -line.value)
        }
        None => "Rocada has no serious threat.".to_owned(),
    }
}

fn imbalances(leads: &[(Term, i32)]) -> Vec<String> {
    if leads.is_empty() {
        return vec!["Neither side leads in material, activity, king safety or pawns.".to_owned()];
    }
    let sentences = leads.iter().take(IMBALANCES_SHOWN).map(|&(term, lead)| {
        let owner = if lead > 0 { "You have" } else { "Rocada has" };
        format!("{owner} {} ({}).", advantage(term), Value::Centipawns(lead))
    });
    sentences.collect()
}

/// What it means to lead in a term.
fn advantage(term: Term) -> &'static str {
    match term {
        Term::Material => "more material",
        Term::Placement => "the better placed pieces",
        Term::Mobility => "the more active pieces",
        Term::SquareControl => "control of more squares",
        Term::Protection => "the better protected pieces",
        Term::HangingPieces => "fewer pieces under attack",
        Term::KingSafety => "the safer king",
        Term::PawnStructure => "the sounder pawns",
        Term::PassedPawns => "the more dangerous passed pawns",
        Term::Tempo => "the move",
        Term::Drawishness => "the better drawing chances",
    }
}
