//! The library's review, in the shape that the page shows.

use rocada::chess::{Color, Variant};
use rocada::engine::Engine;
use rocada::formats::pgn::{Game, Nag, Note};
use rocada::review::{MoveReview, Phase, Praise, Review, Summary, Verdict};
use rocada::search::Limits;
use serde_json::{Value, json};

use crate::Answer;
use crate::board::{color, score, step, steps};

/// For each position. Nodes, unlike time, give every device the same review.
const NODES: u64 = 60_000;

pub fn game(engine: &mut Engine, mut game: Game, show: &mut dyn FnMut(Value)) -> Value {
    let (mut done, total) = (0, game.main_line.plies.len());
    let mut review = Review::new(engine, game.replay(), Limits::nodes(NODES), || {
        done += 1;
        show(json!({ "done": done, "total": total }));
    });
    review.read_clocks(&game);
    // The user may go on editing the variations, so `edit::annotated` takes them from the game.
    for ply in &mut game.main_line.plies {
        ply.notes.retain(|note| !matches!(note, Note::Variation(_)));
    }
    review.annotate(&mut game);
    let moves: Vec<_> = review.moves.iter().map(|it| describe(it, game.variant)).collect();
    json!({
        "moves": moves,
        "white": summary(&review.summary(Color::White)),
        "black": summary(&review.summary(Color::Black)),
        "pgn": game.to_string(),
    })
}

/// Judges a second attempt as the first was judged.
pub fn last_move(engine: &mut Engine) -> Answer {
    let review = MoveReview::of_last_move(engine, Limits::nodes(NODES)).ok_or("no move is made")?;
    Ok(describe(&review, engine.game().variant()))
}

fn describe(review: &MoveReview, variant: Variant) -> Value {
    let position = &review.position;
    let refutation = match review.refutation() {
        [] => Vec::new(),
        moves => steps(&position.play(review.played), moves, variant),
    };
    json!({
        "move": step(position, review.played, variant),
        "side": color(review.mover()),
        "before": score(review.before.evaluation),
        "after": score(review.after.evaluation),
        "mark": review.mark().and_then(Nag::suffix),
        "comment": review.comment(),
        "claim": review.reason.as_ref().map(|reason| &reason.claim),
        "isBest": review.best_move() == Some(review.played),
        "isError": review.verdict().is_some(),
        "isHurried": review.is_hurried,
        "better": steps(position, review.better_line(), variant),
        "refutation": refutation,
    })
}

fn summary(summary: &Summary) -> Value {
    let errors = Verdict::ALL.map(|it| (it.nag(), summary.count(it)));
    let merits = Praise::ALL.map(|it| (it.nag(), summary.praised(it)));
    let counts = errors.into_iter().chain(merits);
    let marks: Value = counts.filter_map(|(nag, count)| Some((nag.suffix()?, count))).collect();
    let phases = Phase::ALL.map(|phase| (phase.to_string(), summary.accuracy_in(phase)));
    json!({
        "accuracy": summary.accuracy(),
        "averageLoss": summary.average_loss(),
        "phases": phases.into_iter().collect::<Value>(),
        "marks": marks,
    })
}
