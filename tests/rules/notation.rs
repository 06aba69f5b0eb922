use proptest::prelude::*;
use rocada::chess::{IllegalMove, Position, Variant};

use crate::positions::{KIWIPETE, position, random_game};

const START: &str = Position::START_FEN;
const CASTLES: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq -";
const PROMOTES: &str = "3r4/4P3/8/8/8/8/k7/4K3 w - -";
const PAWN_OR_BISHOP: &str = "4k3/8/8/8/8/2n5/1P1B4/4K3 w - -";
const ONLY_BISHOP: &str = "4k3/8/8/8/8/2n5/3B4/4K3 w - -";
const ONLY_PAWN: &str = "4k3/8/8/8/8/2n5/1P6/4K3 w - -";
const KING_ON_F1: &str = "4k3/8/8/8/8/8/8/R4K1R w KQ -";

#[test]
fn every_spelling_with_one_meaning_is_read() {
    for (fen, san, spellings) in [
        (START, "e4", "e4,E4,e2e4,E2E4,e2-e4,Pe4,Pe2-e4, e4\t,e4!?"),
        (START, "b4", "b4,B4,b2b4,B2B4,B2b4"),
        (START, "Nf3", "Nf3,nf3,NF3,Ngf3,N1f3,Ng1f3,Ng1-f3,g1f3,Nf3+"),
        (CASTLES, "O-O", "O-O,0-0,o-o,OO,O-O+,e1g1,e1h1,Ke1-g1"),
        (CASTLES, "O-O-O", "O-O-O,0-0-0,e1c1,e1a1"),
        (KING_ON_F1, "O-O", "O-O,f1h1"),
        (KING_ON_F1, "O-O-O", "f1a1,f1c1"),
        (KING_ON_F1, "Kg1", "f1g1,Kg1"),
        ("4k3/8/8/8/8/8/8/6KR w K -", "O-O", "O-O,g1h1"),
        (PROMOTES, "e8=Q", "e8=Q,e8Q,e8q,e7e8q,e7e8=q,E7E8Q,e8(Q),e8/Q"),
        (PROMOTES, "exd8=B", "exd8=B,ed8b,e7d8b,e7xd8B"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6", "exd6", "exd6,ed6,e5d6,e5:d6,exd6e.p.,exd6 e.p.,exd6ep"),
        (PAWN_OR_BISHOP, "bxc3", "bxc3,bc3,b2c3,B2C3"),
        (PAWN_OR_BISHOP, "Bxc3", "Bxc3,Bc3,bdc3,B2xc3,d2c3"),
        (ONLY_BISHOP, "Bxc3", "bxc3,BXC3"),
        (ONLY_PAWN, "bxc3", "BXC3"),
        ("4k3/8/8/8/8/8/3B4/4K3 w - -", "Bb4", "bb4,BB4"),
        // The pinned knight is no rival.
        ("4k3/8/8/b7/8/2N5/8/4K1N1 w - -", "Ne2", "Ne2,Nge2"),
        ("6k1/8/8/8/Q6Q/8/8/K6Q w - -", "Qh4e4", "Qh4e4,h4e4"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8#", "Ra8,Ra8+,Ra8++,Ra8#"),
    ] {
        let position = position(fen);
        for text in spellings.split(',') {
            let read = position.parse_move(text).map(|mv| position.san(mv));
            assert_eq!(read.as_deref(), Ok(san), "{text} in {fen}");
        }
    }
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let in_check = "4k3/4r3/8/8/8/8/P7/R3K2R w KQ -";
    for (fen, text, reason) in [
        (START, "e3e4", "there is no piece on e3"),
        (START, "e7e5", "the piece on e7 belongs to the other side"),
        (START, "Bg1f3", "the piece on g1 is not a bishop"),
        (START, "Nd2", "d2 is taken by a piece of the same side"),
        (START, "d1d2", "d2 is taken by a piece of the same side"),
        (START, "Ne4", "no knight can move to e4"),
        (START, "e5", "no pawn can move to e5"),
        (START, "e2d3", "the pawn cannot move from e2 to d3"),
        (START, "f1c4", "the piece on e2 is in the way"),
        (START, "e2e4q", "only a pawn that reaches the last rank promotes"),
        (START, "O-O", "the piece on f1 is in the way"),
        (ONLY_PAWN, "c3", "no pawn can move to c3"),
        (ONLY_PAWN, "Bxc3", "no bishop can move to c3"),
        (ONLY_BISHOP, "b2c3", "there is no piece on b2"),
        (PAWN_OR_BISHOP, "BXC3", "ambiguous: the pieces on d2 and b2 can both move there"),
        ("1r2k3/8/8/8/8/2p5/1P1B4/1K6 w - -", "bxc3", "the pawn is pinned"),
        (
            "4k3/8/8/8/8/8/8/1N2KN2 w - -",
            "Nd2",
            "ambiguous: the pieces on b1 and f1 can both move there",
        ),
        ("4k3/4r3/8/8/8/8/4N3/4K3 w - -", "Nc3", "the knight is pinned"),
        ("4k3/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "no pawn can move to d6"),
        (in_check, "a3", "the king is in check"),
        (in_check, "Ke2", "the king would be in check"),
        (in_check, "O-O", "the king cannot castle out of check"),
        ("4kr2/8/8/8/8/8/8/4K2R w K -", "e1g1", "the king cannot castle through check on f1"),
        ("4k1r1/8/8/8/8/8/8/4K2R w K -", "O-O", "the king would be in check"),
        ("4k3/8/8/8/8/8/8/rRK5 w Q -", "O-O-O", "the king would be in check"),
        ("4k3/8/8/8/8/8/8/R3K2R w Q -", "e1h1", "there is no right to castle on that side"),
        ("4k3/p7/8/8/8/8/P7/4K3 w KQkq -", "e1g1", "there is no right to castle on that side"),
        (PROMOTES, "e7e8", "the promotion piece is missing: add q, r, b or n"),
        (PROMOTES, "e8=K", "a pawn cannot promote to a king"),
        ("7k/5Q2/6K1/8/8/8/8/8 b - -", "Kg8", "the game is over"),
    ] {
        let refusal = position(fen).parse_move(text).map_err(|error| error.to_string());
        assert_eq!(refusal, Err(reason.to_owned()), "{text} in {fen}");
    }
}

#[test]
fn junk_is_refused_whole() {
    let texts = ",+,e,4,e9,i4,e2e4e5,e2e4 e5,e2e4x,e4=,e2e4qq,xe4,2e4,ee4,NNf3,O-O-O-O,0000,é4,♘f3";
    for text in texts.split(',') {
        assert_eq!(Position::start().parse_move(text), Err(IllegalMove::Malformed), "{text}");
    }
}

#[test]
fn castling_coordinates_depend_on_the_variant() {
    let castling = position(CASTLES).parse_move("O-O").unwrap();
    assert_eq!(castling.coordinates(Variant::Standard), "e1g1");
    assert_eq!(castling.coordinates(Variant::Chess960), "e1h1");
}

#[test]
fn a_diagram_has_white_at_the_bottom() {
    let diagram = position(KIWIPETE).diagram();
    assert!(diagram.starts_with("8 r . . . k . . r\n7 p . p p q p b .\n"), "{diagram}");
    assert!(diagram.ends_with("\n1 R . . . K . . R\n  a b c d e f g h"), "{diagram}");
}

proptest! {
    #[test]
    fn every_move_survives_a_round_trip(game in random_game()) {
        for position in game.iter().step_by(8) {
            for mv in position.legal_moves() {
                let coordinates = [Variant::Standard, Variant::Chess960].map(|v| mv.coordinates(v));
                let capitals = coordinates[0].to_uppercase();
                for text in coordinates.into_iter().chain([capitals, position.san(mv)]) {
                    prop_assert_eq!(position.parse_move(&text), Ok(mv), "{} in {:?}", text, position);
                }
            }
        }
    }

    #[test]
    fn whatever_is_read_is_legal(
        game in random_game(),
        texts in prop::collection::vec("[NBRQKb]?[a-h]?[1-8]?x?[a-h][1-8][qk]?|\\PC{0,3}[1-8]?", 40),
    ) {
        let position = game[game.len() - 1];
        for mv in texts.iter().filter_map(|text| position.parse_move(text).ok()) {
            prop_assert!(position.legal_moves().contains(&mv));
        }
    }
}
