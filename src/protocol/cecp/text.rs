//! The lines that the engine sends under CECP.

use std::time::Duration;

use crate::chess::{Move, Outcome, Position, Variant};
use crate::engine::{Chances, Thinking, Value};
use crate::protocol::identity::short_name;
use crate::protocol::session::Context;
use crate::search::{Bound, MAX_PLY};

/// A mate in N moves is this plus N.
const MATE_SCORE: i32 = 100_000;

/// `debug=1` leads, because comments are safe only after it. `sigterm` is left at its default,
/// since python-chess complains about any other value.
const FEATURES: [&str; 3] = [
    "debug=1 ping=1 setboard=1 usermove=1 playother=1 san=0 colors=0 sigint=0 reuse=1",
    "time=1 nps=1 draw=1 analyze=1 exclude=1 pause=1 name=1 memory=1 smp=1",
    "variants=\"normal,fischerandom\" egt=\"syzygy\"",
];

pub(super) fn declare_features(context: &mut Context) {
    let output = &mut context.output;
    FEATURES.iter().for_each(|features| output.send(format_args!("feature {features}")));
    output.send(format_args!("feature myname=\"{}\"", short_name(context.engine.elo())));
    context.declarations.cecp().for_each(|option| output.send(option));
    output.send("feature done=1");
}

/// Coordinates, except for castling in Chess960, where only `O-O` suits every client.
pub(super) fn move_text(mv: Move, variant: Variant) -> String {
    if variant == Variant::Chess960 && mv.is_castling() {
        if mv.to() > mv.from() { "O-O" } else { "O-O-O" }.to_owned()
    } else {
        mv.coordinates(variant)
    }
}

pub(super) fn hint(mv: Move, context: &mut Context) {
    context.output.send(format_args!("Hint: {}", move_text(mv, context.engine.game().variant())));
}

pub(super) fn result(outcome: Outcome) -> String {
    format!("{} {{{outcome}}}", outcome.result())
}

/// The best line comes last, since clients take the last one for the engine's opinion.
///
/// XBoard and cutechess-cli take all that follows the nodes for moves, and show and save it as it
/// is. So a GUI gets SAN, and none of the protocol's optional numbers.
pub(super) fn show_thinking(thinking: &Thinking, is_for_gui: bool, context: &mut Context) {
    let Thinking { depth, selective_depth, nodes, nodes_per_second, tablebase_hits, .. } = thinking;
    let time = centiseconds(thinking.elapsed);
    let variant = context.engine.game().variant();
    let counts = format!("{selective_depth} {nodes_per_second} {tablebase_hits}\t");
    let counts = if is_for_gui { "" } else { &counts };
    for line in thinking.lines.iter().rev() {
        let write = |position: &mut Position, &mv| {
            let word = if is_for_gui { position.san(mv) } else { move_text(mv, variant) };
            *position = position.play(mv);
            Some(word)
        };
        let mut words: Vec<_> = line.moves.iter().scan(thinking.position, write).collect();
        if context.engine.shows_wdl() {
            let Chances { win, draw, loss } = line.chances;
            words.push(format!("{{wdl {win} {draw} {loss}}}"));
        }
        match line.bound {
            Bound::Exact => {}
            Bound::Lower => words.push("!".to_owned()),
            Bound::Upper => words.push("?".to_owned()),
        }
        context.output.send(format_args!(
            "{depth} {} {time} {nodes} {counts}{}",
            score(line.value),
            words.join(" "),
        ));
    }
}

/// The analysis of a finished game. It holds at every depth, and a client may be waiting for any.
pub(super) fn final_analysis(outcome: Outcome) -> String {
    match outcome.winner() {
        Some(_) => format!("{MAX_PLY} {} 0 0 (mated)", -MATE_SCORE),
        None => format!("{MAX_PLY} 0 0 0 (stalemated)"),
    }
}

/// The answer to `.`. Its `progress` is the depth, the moves left and in all, and any current one.
pub(super) fn status(elapsed: Duration, nodes: u64, progress: &str) -> String {
    format!("stat01: {} {nodes} {progress}", centiseconds(elapsed))
}

/// The answer to `bk`: indented lines, closed by an empty one.
pub(super) fn list_book_moves(context: &mut Context) {
    let moves = if context.has_position { context.engine.book_moves() } else { Vec::new() };
    let total: f64 = moves.iter().map(|entry| f64::from(entry.weight)).sum();
    for entry in &moves {
        let share = 100.0 * f64::from(entry.weight) / total.max(1.0);
        let san = context.position().san(entry.mv);
        context.output.send(format_args!(" {san:<7} {share:5.1}%"));
    }
    if moves.is_empty() {
        context.output.send(" no book moves");
    }
    context.output.send("");
}

fn score(value: Value) -> i32 {
    match value {
        Value::Centipawns(centipawns) => centipawns,
        Value::Mate(moves) if moves > 0 => MATE_SCORE + moves,
        Value::Mate(moves) => moves - MATE_SCORE,
    }
}

fn centiseconds(time: Duration) -> u128 {
    time.as_millis() / 10
}
