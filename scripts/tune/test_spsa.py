"""ROCADA names the engine, which needs no `tuning` feature."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from self_play import Player, play_game, play_pair
from spsa import Parameter, Tuning

ENGINE = Path(os.environ["ROCADA"])
PARAMETERS = [Parameter("margin", 100, 0, 200, 10), Parameter("depth", 4, 4, 8, 1)]


class Games(unittest.TestCase):
    def setUp(self):
        self.players = [self.enterContext(Player(ENGINE, 10_000)) for _ in range(2)]

    def test_the_result_is_that_of_the_side_that_moves_first(self):
        for fen, lead in [
            ("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", 1),
            ("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", 1),
            ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/4K3 w kq - 0 1", -1),
            ("8/8/3k4/8/8/3K4/8/R7 b - - 99 80", 0),
        ]:
            self.assertEqual(play_game(*self.players, fen), lead, fen)

    def test_each_player_of_a_pair_gets_the_better_side_once(self):
        self.assertEqual(
            play_pair(*self.players, "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"), 0
        )

    def test_a_refused_opening_or_option_is_an_error(self):
        with self.assertRaisesRegex(ValueError, "the engine failed"):
            play_game(*self.players, "8/8/8/8/8/8/8/8 w - - 0 1")
        self.players[1].set_options(["no_such_margin=1"])
        with self.assertRaisesRegex(ValueError, "no_such_margin"):
            self.players[1].set_up("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1")


class Values(unittest.TestCase):
    def setUp(self):
        self.log = Path(self.enterContext(tempfile.TemporaryDirectory())) / "log"
        self.tuning = Tuning(PARAMETERS, self.log)

    def test_players_stand_on_both_sides_of_a_value_and_within_its_range(self):
        self.assertEqual(self.tuning.shifted("++", 1), [115, 5])
        self.assertEqual(self.tuning.shifted("++", -1), [85, 4])

    def test_widening_leaves_a_step_of_one_ply_alone(self):
        widened = [each.widened(2).moved(each.default, 1) for each in PARAMETERS]
        self.assertEqual(widened, [130, 5])

    def test_values_move_towards_the_winner_and_the_log_restores_them(self):
        self.tuning.record("+-", -2)
        self.assertAlmostEqual(self.tuning.values[0], 99.91)
        self.assertAlmostEqual(self.tuning.values[1], 4.006)
        resumed = Tuning(PARAMETERS, self.log)
        self.assertEqual((resumed.values, resumed.pairs), (self.tuning.values, 1))

    def test_a_foreign_or_damaged_log_is_refused_and_kept(self):
        damaged = self.log.read_text() + "+ 1\n"
        self.log.write_text(damaged)
        with self.assertRaisesRegex(ValueError, "not a log of these parameters"):
            Tuning(PARAMETERS[:1], self.log)
        with self.assertRaisesRegex(ValueError, "line 2"):
            Tuning(PARAMETERS, self.log)
        self.assertEqual(self.log.read_text(), damaged)

    def test_an_ordinary_build_in_the_current_folder_is_found_and_refused(self):
        script = Path(__file__).resolve().with_name("spsa.py")
        command = [sys.executable, script, f"./{ENGINE.name}", "openings", self.log]
        run = subprocess.run(
            command, cwd=ENGINE.parent, check=False, capture_output=True, text=True
        )
        self.assertIn(f"./{ENGINE.name} was not built with --features", run.stderr)
