//! What holds for the search of any position.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use rocada::chess::{GameInstance, Position, Variant};
use rocada::engine::{Task, Value, Variation};
use rocada::search::Bound;

use crate::support::*;

/// Random moves leave many pieces hanging and many kings exposed, so mates are common.
fn random_game() -> impl Strategy<Value = GameInstance> {
    (0..960_u32, prop::collection::vec(any::<Index>(), 0..200)).prop_map(|(start, choices)| {
        let mut game = GameInstance::new(Position::chess960(start, start), Variant::Chess960);
        for choice in choices {
            game.play(*choice.get(&game.position().legal_moves())).unwrap();
            if !game.position().has_moves() {
                game.undo();
            }
        }
        game
    })
}

fn assert_sound(start: &Position, line: &Variation) {
    let end = line.moves.iter().fold(*start, |position, &mv| {
        assert!(position.is_legal(mv), "{line:?} from {start:?}");
        position.play(mv)
    });
    if line.bound == Bound::Exact && end.is_check() && !end.has_moves() {
        let plies = line.moves.len() as i32;
        let moves = if plies % 2 == 1 { (plies + 1) / 2 } else { -plies / 2 };
        assert_eq!(line.value, Value::Mate(moves), "{line:?} from {start:?}");
    }
}

proptest! {
    #[test]
    fn every_line_is_legal_and_one_that_mates_says_so(
        game in random_game(),
        threads in select(&["1", "2"][..]),
        lines in 1..4_usize,
        limits in prop_oneof![(1..6_u32).prop_map(depth), (1..4000_u64).prop_map(nodes)],
    ) {
        let start = *game.position();
        let mut engine = engine(Position::START_FEN, &[("Hash", "1"), ("Threads", threads)]);
        engine.new_game(game);
        let decision = engine.search_with_progress(Task::play(limits).with_lines(lines), |thinking| {
            thinking.lines.iter().for_each(|line| assert_sound(&start, line));
        });
        prop_assert!(decision.best_move.is_some_and(|mv| start.is_legal(mv)));
    }
}
