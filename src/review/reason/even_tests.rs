//! Reasons that rest on no lasting win of material, from amateurs' games.

use super::tests::why;
use crate::engine::Value::Centipawns;

#[test]
fn each_kind_is_named_unless_the_other_line_has_it_too() {
    let cases = [
        (
            "r3r1k1/p1q1p2p/6p1/1RBn4/2p5/5R2/2P3PP/4Q1K1 b - - 0 28",
            ("a6 Qe6+ Kh8 Bd4+ Nf6 Rxf6", Centipawns(-966)),
            ("e5 Qe4 Rad8 Bf2 Nb4 h3", Centipawns(30)),
            "It allows an attack on the king with a run of checks: 29. Qe6+ Kh8 30. Bd4+.",
        ),
        (
            "2rqk2r/1p2bppp/p3pn2/3pNbB1/3P4/2N5/PPP1QPPP/2KRR3 w k - 2 13",
            ("h3 Rxc3 bxc3 Qa5 Bxf6 gxf6 Nd3 Qxc3", Centipawns(-243)),
            ("g4 Bg6 h4 Qa5 f3 Rxc3 bxc3 O-O", Centipawns(0)),
            "It allows a strong sacrifice of the rook on c3: 13... Rxc3 14. bxc3.",
        ),
        (
            "8/5R1p/6p1/2pk4/8/8/1r4PP/5K2 b - - 0 32",
            ("Rb1+ Ke2 h5 Rd7+ Kc4 Rd6 g5 Rh6", Centipawns(139)),
            ("c4 Rxh7 c3 Rc7 Kd4 h3 Kd3 Rd7+", Centipawns(284)),
            "It misses the advance of the passed pawn to c3: 32... c4 33. Rxh7 c3.",
        ),
        (
            "r1bqkb1r/1pp1pp1p/p1n3p1/8/2BP4/2N1PNP1/PP3PP1/R2QK2R b KQkq - 0 9",
            ("Bd7 d5 Na7 Qd4 f6 Qd3 Nc8 O-O-O", Centipawns(-223)),
            ("Bg7 Qb3 e6 Bd3 O-O Be4 e5 dxe5", Centipawns(-21)),
            "It allows a pawn move that drives the knight away with gain of time: 10. d5 Na7.",
        ),
        (
            "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2",
            ("Qf3 dxe4 Qxe4 Nf6 Qe3 Bf5 Qb3 Nbd7", Centipawns(-101)),
            ("exd5 Nf6 d4 Nxd5 c4 Nf6 Nf3 Bg4", Centipawns(72)),
            "It allows a knight move that drives the queen away with gain of time: 2... dxe4 3. Qxe4 Nf6 4. Qe3.",
        ),
        (
            "r1bq1rk1/1p2ppbp/p2p1np1/2pPn1B1/P1P1P3/2N2P2/1P1Q2PP/R3KBNR w KQ - 1 10",
            ("Bh6 Bxh6 Qxh6 Bd7 Qd2 b5 f4 Nxc4", Centipawns(-61)),
            ("f4 Ned7 Nf3 Qa5 Ra3 Qb4 Bd3 Nb6", Centipawns(98)),
            "It misses a pawn move that drives the knight away with gain of time: 10. f4 Ned7.",
        ),
        (
            "r3k2r/ppp3pp/2n2n2/2B1q3/4p3/1BQ5/PPP2PPP/3R1RK1 w kq - 6 15",
            ("Qxe5+ Nxe5 Bd4 Ng6 f3 O-O-O Be6+ Kb8", Centipawns(254)),
            ("Qc4 Nd8 Rfe1 Rc8 Bd4 b5 Qc3 Qf5", Centipawns(608)),
            "It trades queens, which are better kept on: 15... Nxe5.",
        ),
        (
            "7k/7p/3p2p1/4p1Qb/1P1pPqP1/pBpP4/P7/6K1 w - - 3 36",
            ("Qd8+ Kg7 gxh5 Kh6 hxg6 c2 Bxc2 Qc1+", Centipawns(-152)),
            ("Qxf4 exf4 gxh5 Kg7 b5 Kf6 b6 f3", Centipawns(519)),
            "It misses a good trade of queens: 36. Qxf4 exf4.",
        ),
        (
            "rnbqkb1r/pppp1ppp/8/2n1P3/8/3B4/PPP2PPP/RNBQK1NR w KQkq - 2 5",
            ("b4 Nxd3+ Qxd3 Nc6 a3 d6 exd6 Bxd6", Centipawns(-186)),
            ("Nf3 d6 Bb5+ Nbd7 Qe2 Ne6 exd6 Bxd6", Centipawns(5)),
            "It gives up the pair of bishops: 5... Nxd3+ 6. Qxd3.",
        ),
        (
            "3B2k1/1p3pp1/5n1p/p2P4/Pp6/5N2/1P3PPP/2n3K1 w - - 0 25",
            ("Bxa5 Nxd5 Bd8 f6 Nd4 Kf8 a5 Ke8", Centipawns(-80)),
            ("Bxf6 gxf6 Nd2 Kf8 Kf1 Nd3 b3 Ke7", Centipawns(50)),
            "It misses a trade on f6 that leaves Black with doubled, isolated pawns: 25. Bxf6 gxf6.",
        ),
        (
            "2kr1b1r/ppp1pppp/3q4/3pn3/3P1P2/2P1P3/P1P1Q1PP/R1B2RK1 w - - 0 11",
            ("dxe5 Qc6 a4 e6 Bd2 a6 Be1 Be7", Centipawns(-153)),
            ("fxe5 Qe6 e4 dxe4 Qxe4 f6 Rb1 Qd5", Centipawns(68)),
            "It misses a better way to take on e5: 11. fxe5.",
        ),
        (
            "8/p7/1p4K1/2pk1p2/5P2/1P6/P6P/8 b - - 0 47",
            ("Kd4 h4 Ke4 h5 Kxf4 h6 Ke4 h7 f4 h8=Q f3 Qh1", Centipawns(-411)),
            ("b5 h4 c4 bxc4+ bxc4 h5 c3 h6 c2 h7 c1=Q h8=Q", Centipawns(2)),
            "It misses the way to promote in time: 47... b5 48. h4 c4 49. bxc4+ bxc4 50. h5 c3 51. h6 c2 52. h7 c1=Q.",
        ),
        (
            "r4rk1/pp1nppbp/6p1/q2p4/3P1P2/p1n1PN2/1NP3PP/R1B1QRK1 w - - 0 14",
            ("Nc4 dxc4 Bxa3 Qd5 Qxc3 a5 Bxe7 Rfe8 Bh4 a4 Qe1 f6", Centipawns(-239)),
            ("Nd1 Rfc8 Rxa3 Qd8 Nxc3 Nf6 Bd2 Ne4 Qb1 Nxd2 Nxd2 Qd6", Centipawns(327)),
            "It leaves the knight on c4 to be taken: 14... dxc4.",
        ),
        (
            "r4rk1/ppN2pp1/3pb1qp/2b1p3/2B1P3/P2P1n2/1PP2PPP/R2Q1R1K w - - 0 13",
            ("Nxa8 Nh4 Rg1 Bxf2 Bxe6 fxe6 Nc7 Rc8", Centipawns(-248)),
            ("Qxf3 Rac8 Nd5 Qg5 Qe2 a5 c3 a4", Centipawns(150)),
            "It misses the chance to take the knight on f3: 13. Qxf3.",
        ),
    ];
    for (fen, played, best, reason) in cases {
        assert_eq!(why(fen, played, best), reason);
    }

    let (fen, played, (_, score), _) = cases[3];
    assert_eq!(why(fen, played, ("Bg7 d5 Na7 Qd3", score)), "");
}

#[test]
fn a_tempo_is_no_reason_for_a_rout() {
    let fen = "rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2";
    let (played, best) = ("Qf3 dxe4 Qxe4 Nf6 Qe3 Nc6", "exd5 Nf6 d4 Nxd5 Nf3 g6");
    assert!(why(fen, (played, Centipawns(-100)), (best, Centipawns(70))).contains("gain of time"));
    assert!(!why(fen, (played, Centipawns(-600)), (best, Centipawns(70))).contains("gain of time"));
}
