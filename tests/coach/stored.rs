//! Reviews and puzzles that come back from JSON.

use rocada::chess::Color;
use rocada::engine::Engine;
use rocada::review::{Puzzle, Review};

use crate::{LOST_QUEEN, game, limits, reviewed};

#[test]
fn a_stored_review_gives_the_same_json_and_puzzles() {
    for pgn in [LOST_QUEEN, "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qe2 -- 5. Qh5 a6 6. Qxf7#"] {
        let (game, mut review) = reviewed(pgn);
        review.find_solutions(&mut Engine::new(), game.replay(), limits());
        let json = review.to_json(&game);
        let stored = Review::from_json(&game, &json).unwrap();
        assert_eq!(stored.to_json(&game), json);
        for side in Color::ALL {
            assert_eq!(stored.puzzles(&game, side), review.puzzles(&game, side));
            for puzzle in review.puzzles(&game, side) {
                assert_eq!(Puzzle::from_json(&puzzle.to_json()), Some(puzzle));
            }
        }
    }
}

#[test]
fn a_stored_review_may_hold_only_the_last_moves_but_not_those_of_another_game() {
    let (played, mut review) = reviewed("1. e4 e5 2. Nf3 Qh4");
    review.moves.drain(..2);
    let json = review.to_json(&played);
    let stored = Review::from_json(&played, &json).unwrap();
    assert_eq!(stored.retry(&played, 3).unwrap().game.position(), &review.moves[1].position);
    for other in ["1. e4 e5 2. Nc3 Qh4", "1. e4"] {
        assert!(Review::from_json(&game(other), &json).is_none());
    }
}
