import tempfile
import unittest
from pathlib import Path

from chess.pgn import Headers
from elo import pair_up, read_games, summary


def game(number, white, black, result, **tags):
    return Headers(Round=str(number), White=white, Black=black, Result=result, **tags)


class Pairing(unittest.TestCase):
    def test_games_that_end_out_of_order_find_their_partners(self):
        games = [
            game(1, "new", "old", "1-0"),
            game(2, "old", "new", "1-0"),
            game(1, "old", "new", "1/2-1/2"),
            game(2, "new", "old", "1/2-1/2"),
        ]
        self.assertEqual(pair_up(games), {("new", "old", "?"): [(1, 0.5), (0.5, 0)]})

    def test_a_stopped_match_loses_only_its_broken_pairs(self):
        games = [
            game(1, "new", "old", "0-1", FEN="first"),
            game(2, "new", "old", "0-1", FEN="second"),
            game(2, "old", "new", "*", FEN="second"),
            game(1, "old", "new", "0-1", FEN="third"),
            game(1, "new", "old", "1-0", FEN="third"),
        ]
        self.assertEqual(pair_up(games), {("old", "new", "?"): [(0, 0)]})

    def test_opponents_and_controls_are_kept_apart(self):
        matches = [("new", "a", "1+0"), ("new", "b", "1+0"), ("new", "a", "9+0")]
        games = [game(1, us, them, "1-0", TimeControl=tc) for us, them, tc in matches]
        games += [game(1, them, us, "1-0", TimeControl=tc) for us, them, tc in matches]
        self.assertEqual(pair_up(games), {match: [(1, 0)] for match in matches})

    def test_a_pair_may_span_two_files_saved_on_windows(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        paths = [folder / "first.pgn", folder / "second.pgn"]
        for path, (white, black) in zip(paths, ["ab", "ba"], strict=True):
            text = f'[White "{white}"]\n[Black "{black}"]\n[Result "0-1"]\n\n0-1\n'
            path.write_text(text, encoding="utf-8-sig", newline="\r\n")
        self.assertEqual(pair_up(read_games(paths)), {("a", "b", "?"): [(0, 1)]})


class Summary(unittest.TestCase):
    def test_results_that_the_openings_decide_narrow_the_interval(self):
        # The pairs' scores deviate by 0.125 and 0.375, so their mean's by a twentieth of that.
        even = [(1, 0)] * 300 + [(1, 0.5), (0.5, 0)] * 50
        uneven = [(1, 1), (0, 0), (1, 0)] * 100 + [(1, 0.5), (0.5, 0)] * 50
        results = "800 games, +350 =100 -350, 50.0%"
        self.assertEqual(summary(even), f"{results}, +0 +/- 9 Elo")
        self.assertEqual(summary(uneven), f"{results}, +0 +/- 26 Elo")

    def test_three_points_in_four_are_191_elo(self):
        self.assertIn("75.0%, +191 +/-", summary([(1, 1), (1, 0)] * 50))

    def test_the_ratio_leans_to_the_nearer_bound(self):
        # Half a point, with a standard error of 0.025, against the 0.5144 of 10 Elo.
        level = [(1, 0.5), (0.5, 0)] * 50
        self.assertIn("ratio -0.17", summary(level, (0, 10)))
        self.assertIn("ratio 0.17", summary(level, (-10, 0)))

    def test_a_sweep_or_equal_pairs_give_no_interval(self):
        for pairs in [(1, 1)] * 9, [(1, 0)] * 9, [(1, 1), (1, 1), (1, 0)]:
            self.assertIn("too few for an interval", summary(pairs, (0, 10)))
