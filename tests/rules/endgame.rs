use rocada::internal::lone_king;

use crate::positions::{position, with_colors_swapped};

fn score(fen: &str) -> Option<i32> {
    let score = lone_king(&position(fen));
    assert_eq!(lone_king(&with_colors_swapped(&position(fen))), score, "{fen}, swapped");
    score
}

#[test]
fn only_a_forced_mate_of_a_bare_king_is_scored() {
    for pieces in ["Q7", "R7", "BB6", "BN6", "NNN5", "QQQQ1QQQ"] {
        let won = score(&format!("4k3/8/8/8/8/8/4K3/{pieces} w")).unwrap();
        assert!((2000..5000).contains(&won), "{pieces}: {won}");
        assert_eq!(score(&format!("4k3/8/8/8/8/8/4K3/{pieces} b")), Some(-won));
        assert_eq!(score(&format!("4k3/4p3/8/8/8/8/4K3/{pieces} w")), None);
    }
    for men in ["8", "P7", "B7", "NN6", "B1B5", "BP6"] {
        assert_eq!(score(&format!("4k3/8/8/8/8/8/{men}/4K3 w")), None, "{men}");
    }
}

#[test]
fn stalemate_is_worth_nothing() {
    assert_eq!(score("7k/5Q2/6K1/8/8/8/8/8 b"), Some(0));
}

#[test]
fn bishop_and_knight_want_the_corner_of_the_bishops_color() {
    assert!(score("7k/8/8/8/8/8/8/2BNK3 w") > score("k7/8/8/8/8/8/8/2BNK3 w"));
    assert!(score("7k/8/8/8/8/8/8/1B1NK3 w") < score("k7/8/8/8/8/8/8/1B1NK3 w"));
}
