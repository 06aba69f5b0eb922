//! Replies that are no part of UCI, for the many scripts that expect them as Stockfish gives them.
//!
//! The forms are those that the Python package `stockfish` reads.

use crate::chess::perft::perft as count;
use crate::chess::{Piece, Square};
use crate::engine::{OptionError, OptionKind, OptionSpec, Value};
use crate::protocol::evaluation_text;
use crate::protocol::session::Context;

/// The package sets this before it asks for anything. No engine of today has such an option.
const SIGNATURE: &str = "Min Split Depth";

/// Takes Stockfish's options as well as ours.
pub(super) fn set_option(
    name: &str,
    value: &str,
    context: &mut Context,
) -> Result<(), OptionError> {
    let is = |other: &str| name.eq_ignore_ascii_case(other);
    context.mimics_stockfish |= is(SIGNATURE);
    if !context.mimics_stockfish {
        context.set_option(name, value)
    } else if is(SIGNATURE) || is("Slow Mover") {
        Ok(())
    } else {
        // The package reads no refusals, and would take the old value for the new.
        match (OptionSpec::find(name).map(|option| option.kind), value.parse::<i32>()) {
            (Some(OptionKind::Spin { min, max, .. }), Ok(number)) => {
                context.set_option(name, &number.clamp(min, max).to_string())
            }
            _ => context.set_option(name, value),
        }
    }
}

/// After a refused position this shows the last good one, from which the package tells a bad move.
pub(super) fn diagram(context: &mut Context) {
    let (position, rule) = (*context.position(), format!(" +{}", "---+".repeat(8)));
    let output = &mut context.output;
    output.send(&rule);
    for rank in (0..8).rev() {
        let letter = |file| position.piece_at(Square::new(file, rank)).map_or(' ', Piece::letter);
        let cells: String = (0..8).map(|file| format!(" {} |", letter(file))).collect();
        output.send(format_args!(" |{cells} {}", rank + 1));
        output.send(&rule);
    }
    output.send("   a   b   c   d   e   f   g   h");
    output.send(format_args!("Fen: {}", position.to_fen()));
    let checkers: String = position.checkers().into_iter().map(|it| format!(" {it}")).collect();
    output.send(format_args!("Checkers:{checkers}"));
}

pub(super) fn evaluation(context: &mut Context) {
    let evaluation = context.engine.static_evaluation();
    context.output.note(evaluation_text::report(&evaluation));
    if context.position().is_check() {
        return context.output.send("Final evaluation: none (in check)");
    }
    let pawns = Value::Centipawns(evaluation.value.centipawns());
    context.output.send(format_args!("Final evaluation: {pawns} (white side)"));
    context.output.send("");
}

pub(super) fn perft(depth: u32, line: &str, context: &mut Context) {
    let (position, variant) = (*context.position(), context.engine.variant());
    let mut total = 0;
    if context.require_position(line) {
        for mv in position.legal_moves() {
            let leaves = count(&position.play(mv), depth - 1);
            context.output.send(format_args!("{}: {leaves}", mv.coordinates(variant)));
            total += leaves;
        }
    }
    context.output.send("");
    context.output.send(format_args!("Nodes searched: {total}"));
    context.output.send("");
}
