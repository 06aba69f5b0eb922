//! A search's line may break off anywhere, and its score need not fit what the board shows.

use proptest::prelude::*;
use rand::prelude::*;

use super::{Prospects, Reason};
use crate::chess::{GameInstance, Move, Position, Variant};
use crate::engine::Value;
use crate::review::{Evaluation, Finding};

/// Up to `plies` moves, with more captures and checks than chance would give.
fn wild_line(mut position: Position, plies: usize, random: &mut SmallRng) -> Vec<Move> {
    let mut next = || {
        let wildness = |&mv: &Move| {
            1 + 8 * u32::from(position.is_noisy(mv)) + 8 * u32::from(position.play(mv).is_check())
        };
        let mv = *position.legal_moves().choose_weighted(random, wildness).ok()?;
        position = position.play(mv);
        Some(mv)
    };
    (0..plies).map_while(|_| next()).collect()
}

fn finding(position: &Position, random: &mut SmallRng) -> Finding {
    let value = match random.random_range(0..8) {
        0 => Value::Mate(*[-3, -1, 1, 2, 6].choose(random).unwrap()),
        1 => Value::Centipawns(0),
        _ => Value::Centipawns(random.random_range(-700..700)),
    };
    Finding {
        evaluation: Evaluation::for_side(value, position.side_to_move()),
        best_line: wild_line(*position, random.random_range(1..12), random),
    }
}

fn is_sound(reason: &Reason) -> bool {
    let play = |position: Position, &mv: &Move| position.is_legal(mv).then(|| position.play(mv));
    reason.line.iter().try_fold(reason.position, play).is_some()
        && reason.to_string().ends_with('.')
}

proptest! {
    #[test]
    fn whatever_the_lines_a_reason_is_a_sentence_with_legal_moves(seed: u64) {
        let random = &mut SmallRng::seed_from_u64(seed);
        let mut game = GameInstance::new(Position::start(), Variant::Standard);
        for mv in wild_line(Position::start(), 120, random) {
            let position = *game.position();
            let best = finding(&position, random);
            let [theirs, ours] = [position, position.play(best.best_line[0])].map(|position| {
                position.pass().filter(Position::has_moves).map(|passed| finding(&passed, random))
            });
            let merit = Reason::for_best_move(&game, &Prospects { best: best.clone(), theirs, ours });
            game.play(mv).unwrap();
            let error = Reason::for_error(&game, &best, &finding(game.position(), random));
            for reason in merit.iter().chain(&error) {
                prop_assert!(is_sound(reason), "{reason:?}");
            }
        }
    }
}
