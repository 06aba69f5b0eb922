//! The prover against brute force.

use rand::prelude::*;

use super::budget::Budget;
use super::prover::Prover;
use super::*;
use crate::chess::{Color, Move, Piece, Position, Setup, Variant};
use crate::eval::Evaluator;
use crate::search::{Line, Score};

fn position(fen: &str) -> Position {
    Position::from_fen(fen, Variant::Chess960).unwrap()
}

/// The rules and nothing else.
fn is_key(position: &Position, mv: Move, moves: u16) -> bool {
    let after = position.play(mv);
    let loses = |reply: &Move| {
        let next = after.play(*reply);
        next.halfmove_clock() < 100
            && next.legal_moves().iter().any(|&mv| is_key(&next, mv, moves - 1))
    };
    let goes_on = moves > 1 && after.halfmove_clock() < 100 && after.has_moves();
    after.is_mate() || goes_on && after.legal_moves().iter().all(loses)
}

/// White to move, with these men strewn at random and late in the fifty moves now and then.
fn strewn(men: &str, random: &mut StdRng) -> Position {
    loop {
        let halfmove_clock = *[0, 0, 95, 96, 97, 98].choose(random).unwrap();
        let mut setup = Setup { side_to_move: Color::White, halfmove_clock, ..Setup::EMPTY };
        for man in men.chars() {
            setup.board[random.random_range(0..64)] = Piece::from_letter(man);
        }
        if let Ok((position, _)) = setup.validate(Variant::Standard) {
            return position;
        }
    }
}

fn assert_mate_in_one_is_seen(position: &Position) -> bool {
    let expected = position.legal_moves().iter().any(|&mv| is_key(position, mv, 1));
    assert_eq!(position.has_mate_in_one(), expected, "{}", position.to_fen());
    expected
}

#[test]
fn mate_in_one_is_seen_in_every_kind_of_move() {
    for fen in [
        "4rkr1/4p1p1/8/8/8/8/6P1/5KR1 w G - 0 1",
        "5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1",
        "6nb/5Ppk/6pp/8/8/8/8/K7 w - - 0 1",
        "R1K4k/6pp/8/8/8/8/8/8 w - - 0 1",
        "6rk/7p/8/8/8/8/1N6/B3K3 w - - 0 1",
    ] {
        assert_mate_in_one_is_seen(&position(fen));
    }
    let random = &mut StdRng::seed_from_u64(1);
    let crowded = (0..30_000).map(|_| strewn("KQRRBBNNPPPPkqrbnpppp", random));
    assert!(crowded.filter(assert_mate_in_one_is_seen).count() > 500);
}

#[test]
fn the_keys_are_those_of_brute_force() {
    let random = &mut StdRng::seed_from_u64(2);
    let mut budget = Budget::default();
    budget.allow(u64::MAX);
    // One table for all, so that any entry that is misread has the chance to show.
    let mut prover = Prover::new(&[], 1, budget);
    for (men, moves, count) in [("KQRBNPPkrbnpp", 2, 400), ("KRRPkp", 3, 40), ("KQkr", 3, 20)] {
        let mut keys = 0;
        for position in (0..count).map(|_| strewn(men, random)) {
            for mv in position.legal_moves() {
                let is_proved = prover.is_lost(&position.play(mv), moves - 1).unwrap();
                assert_eq!(is_proved, is_key(&position, mv, moves), "{mv:?} {}", position.to_fen());
                keys += usize::from(is_proved);
            }
        }
        assert!(keys > 0, "{men}");
    }
}

#[test]
fn a_line_reaches_its_mate_wherever_it_was_cut_and_with_nothing_stored() {
    let root = position("kbK5/pp6/1P6/8/8/8/8/R7 w - - 0 1");
    let request = Request::new(root, Evaluator::Classical);
    let key = root.parse_move("Ra6").unwrap();
    let completed = |mv, plies| {
        let mut line = Line { score: Score::mate_in(plies), bound: Bound::Exact, moves: vec![mv] };
        let is_whole = MateLines::new(&request, &Searcher::new()).complete(&mut line, 0);
        let end = line.moves.iter().fold(root, |position, &mv| position.play(mv));
        is_whole.then(|| (line.moves.len(), end.is_mate()))
    };
    assert_eq!(completed(key, 3), Some((3, true)));
    // A search may announce a slower mate than there is.
    assert_eq!(completed(key, 5), Some((5, true)));
    assert_eq!(completed(key, 1), None);
}
