//! The lines that the engine sends under UCI.

use super::NULL_MOVE;
use crate::chess::Outcome;
use crate::engine::{Chances, Decision, Thinking, Value};
use crate::protocol::identity::long_name;
use crate::protocol::session::Context;
use crate::search::Bound;

pub(super) fn identify(context: &mut Context) {
    let output = &mut context.output;
    output.send(format_args!("id name {}", long_name(context.engine.elo())));
    output.send("id author the Rocada project");
    context.declarations.uci().for_each(|option| output.send(option));
    output.send("uciok");
}

pub(super) fn show_thinking(thinking: &Thinking, context: &mut Context) {
    let Thinking { depth, selective_depth, nodes, nodes_per_second, .. } = thinking;
    let counts = format!(
        "nodes {nodes} nps {nodes_per_second} hashfull {} tbhits {} time {}",
        thinking.hash_permille,
        thinking.tablebase_hits,
        thinking.elapsed.as_millis(),
    );
    let variant = context.engine.variant();
    for (rank, line) in (1..).zip(&thinking.lines) {
        let mut score = match line.value {
            Value::Centipawns(centipawns) => format!("cp {centipawns}"),
            Value::Mate(moves) => format!("mate {moves}"),
        };
        score += match line.bound {
            Bound::Exact => "",
            Bound::Lower => " lowerbound",
            Bound::Upper => " upperbound",
        };
        if context.engine.shows_wdl() {
            let Chances { win, draw, loss } = line.chances;
            score += &format!(" wdl {win} {draw} {loss}");
        }
        let moves: Vec<_> = line.moves.iter().map(|mv| mv.coordinates(variant)).collect();
        context.output.send(format_args!(
            "info depth {depth} seldepth {selective_depth} multipv {rank} score {score} {counts} pv {}",
            moves.join(" "),
        ));
    }
}

pub(super) fn game_over(outcome: Outcome, context: &mut Context) {
    context.output.note(format_args!("{} {{{outcome}}}", outcome.result()));
    let score = if outcome.winner().is_some() { "mate 0" } else { "cp 0" };
    context.output.send(format_args!("info depth 0 score {score}"));
}

pub(super) fn best_move(decision: &Decision, context: &mut Context) {
    // UCI has no commands for these, and wants a move in any case.
    if decision.resigns {
        context.output.note("resign");
    } else if decision.offers_draw {
        context.output.note("offer draw");
    }
    let variant = context.engine.variant();
    let no_move = if context.mimics_stockfish { "(none)" } else { NULL_MOVE };
    let best = decision.best_move.map_or(no_move.to_owned(), |mv| mv.coordinates(variant));
    match decision.ponder_move.map(|mv| mv.coordinates(variant)) {
        Some(reply) => context.output.send(format_args!("bestmove {best} ponder {reply}")),
        None => context.output.send(format_args!("bestmove {best}")),
    }
}
