use proptest::prelude::*;
use rocada::chess::Color;
use rocada::eval::classical::{Term, breakdown, evaluate};

use crate::positions::{position, random_game, with_colors_swapped};

#[test]
fn each_term_prefers_what_it_stands_for() {
    for (term, better, worse) in [
        (Term::Material, "4k3/p7/8/8/8/8/P7/R3K3 w", "4k3/p7/8/8/8/8/P7/N3K3 w"),
        (Term::Placement, "4k3/8/8/8/4N3/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K2N w"),
        (Term::Mobility, "4k3/8/8/8/8/8/P7/B3K3 w", "4k3/8/8/8/8/8/1P6/B3K3 w"),
        (Term::SquareControl, "4k3/8/8/8/3PP3/8/8/4K3 w", "4k3/8/8/8/8/8/3PP3/4K3 w"),
        (Term::Protection, "4k3/8/8/8/4N3/3P4/8/4K3 w", "4k3/8/8/8/4N3/2P5/8/4K3 w"),
        (Term::HangingPieces, "k3r3/8/8/8/4N3/3P4/8/K7 w", "k3r3/8/8/8/4N3/2P5/8/K7 w"),
        (Term::KingSafety, "qr4k1/8/8/8/8/8/5PPP/Q5K1 w", "qr4k1/8/8/8/8/8/2PPP3/Q5K1 w"),
        (Term::KingSafety, "n5k1/8/8/q7/8/8/5PPP/5RK1 w", "6k1/8/8/8/6nq/8/5PPP/5RK1 w"),
        (Term::PawnStructure, "4k3/8/8/8/8/2P5/1P6/4K3 w", "4k3/8/8/8/8/1P6/1P6/4K3 w"),
        (Term::PassedPawns, "1n2k3/p7/8/4P3/8/8/8/4K3 w", "1n2k3/5p2/8/4P3/8/8/8/4K3 w"),
        (Term::PassedPawns, "1n2k3/8/7P/8/8/8/8/4K3 w", "1n2k3/8/8/8/7P/8/8/4K3 w"),
        (Term::PassedPawns, "8/8/8/P4k2/8/8/8/4K3 b", "8/8/8/P3k3/8/8/8/4K3 b"),
        (Term::Tempo, "4k3/8/8/8/8/8/8/4K3 w", "4k3/8/8/8/8/8/8/4K3 b"),
        (Term::Drawishness, "4kb2/8/8/8/8/8/PPP5/2B1K3 w", "2b1k3/8/8/8/8/8/PPP5/2B1K3 w"),
    ] {
        let lead = |fen| breakdown(&position(fen)).lead(term, Color::White);
        assert!(lead(better) > lead(worse), "{term}: {better} against {worse}");
    }
}

#[test]
fn the_king_hides_in_the_middlegame_and_comes_out_in_the_ending() {
    let placement = |fen| breakdown(&position(fen)).score(Term::Placement, Color::White);
    assert!(
        placement("rnbqkbnr/8/8/8/8/8/8/RNBQ2K1 w") > placement("rnbqkbnr/8/8/8/4K3/8/8/RNBQ4 w")
    );
    assert!(placement("4k3/8/8/8/8/8/8/6K1 w") < placement("4k3/8/8/8/4K3/8/8/8 w"));
}

#[test]
fn pieces_that_cannot_mate_are_no_lead() {
    assert_eq!(evaluate(&position("4k3/p7/8/8/8/8/8/2B1K3 w")), 0);
    assert_eq!(evaluate(&position("4k3/8/8/8/8/8/8/1N2K1N1 w")), 0);
    assert!(evaluate(&position("4kb2/8/8/8/8/8/8/R3K3 w")) < 80);
}

proptest! {
    #[test]
    fn every_term_treats_the_colors_alike(game in random_game()) {
        for position in game {
            let swapped = with_colors_swapped(&position);
            prop_assert_eq!(evaluate(&position), evaluate(&swapped));
            let (terms, swapped_terms) = (breakdown(&position), breakdown(&swapped));
            for term in Term::ALL {
                prop_assert_eq!(terms.score(term, Color::White), swapped_terms.score(term, Color::Black));
            }
        }
    }
}
