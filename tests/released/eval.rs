use std::fmt::{Debug, Display};
use std::ops::{Add, Neg, Sub};
use std::sync::Arc;

use rocada::chess::{Color, Position};
use rocada::eval::classical::{Breakdown, Term};
use rocada::eval::{Evaluator, MAX_PLY, Network, NetworkError, Score};

implements! { Breakdown: Copy, Debug, Eq, Send, Sync }
functions! { Breakdown:
    fn score(this: &Breakdown, term: Term, color: Color) -> i32;
    fn lead(this: &Breakdown, term: Term, color: Color) -> i32;
    fn total(this: &Breakdown, color: Color) -> i32;
    fn middlegame_percent(this: &Breakdown) -> i32;
}

variants! { Term:
    Material, Placement, Mobility, SquareControl, Protection, HangingPieces, KingSafety,
    PawnStructure, PassedPawns, Tempo, Drawishness,
}
implements! { Term: Copy, Debug, Display, Eq, Send, Sync }
const _: [Term; 11] = Term::ALL;

free_functions! { rocada::eval::classical:
    fn breakdown(position: &Position) -> Breakdown;
    fn evaluate(position: &Position) -> i32;
}

free_functions! { rocada::eval::endgame:
    fn lone_king(position: &Position) -> Option<i32>;
}

variants! { Evaluator: Classical, Network(Arc<Network>) }
implements! { Evaluator: Clone, Send, Sync }
functions! { Evaluator:
    fn evaluate(this: &Evaluator, position: &Position) -> Score;
}

const _: usize = MAX_PLY;

implements! { Network: Sized }

implements! { NetworkError: Sized }

implements! { Score:
    Add<i32, Output = Score>, Copy, Debug, Default, Neg<Output = Score>, Ord, Send,
    Sub<Output = i32>, Sub<i32, Output = Score>, Sync,
}
const _: Score = Score::DRAW;
functions! { Score:
    fn from_centipawns(centipawns: i32) -> Score;
    fn moves_to_mate(this: Score) -> Option<i32>;
}
const_functions! { Score:
    fn mate_in(plies: usize) -> Score;
    fn mated_in(plies: usize) -> Score;
    fn tablebase_win_in(plies: usize) -> Score;
    fn value(this: Score) -> i32;
    fn is_win(this: Score) -> bool;
    fn is_loss(this: Score) -> bool;
    fn is_decisive(this: Score) -> bool;
}
