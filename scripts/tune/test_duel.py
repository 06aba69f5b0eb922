"""ROCADA names the engine."""

import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ENGINE = os.environ["ROCADA"]
SCRIPTS = Path(__file__).resolve().parents[1]


def run(script, *arguments):
    command = [sys.executable, SCRIPTS / script, *arguments]
    return subprocess.run(command, check=False, capture_output=True, text=True)


class Duel(unittest.TestCase):
    def setUp(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.openings, self.log = folder / "openings.epd", folder / "log.pgn"

    def duel(self, fen, games, second=f"{ENGINE},Threads=1"):
        self.openings.write_text(fen)
        limits = ["--nodes", "10000", "--games", str(games)]
        return run("tune/duel.py", ENGINE, second, self.openings, self.log, *limits)

    def test_a_duel_carries_on_and_is_scored_from_the_first_players_side(self):
        self.duel("r3k3/8/8/8/8/8/5PPP/6K1 b - - 0 1", games=2)
        self.duel("6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", games=6)
        self.assertEqual(
            run("calibrate/elo.py", self.log).stdout,
            f"{ENGINE} against {ENGINE},Threads=1 at 10000+100 nodes: "
            "6 games, +3 =0 -3, 50.0%, too few for an interval\n",
        )
        lines = self.log.read_text().splitlines()
        results = [line for line in lines if line[:1].isdigit()]
        self.assertEqual(results, ["0-1"] * 2 + ["1-0"] * 4)

    def test_a_players_options_reach_it(self):
        failure = self.duel("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", 2, f"{ENGINE},Wings=2")
        self.assertIn("Wings", failure.stderr)
        self.assertFalse(self.log.exists())

    def test_a_file_of_another_kind_is_refused_and_kept(self):
        self.log.write_text("notes\n")
        failure = self.duel("4k3/8/8/8/8/8/8/R3K3 w - - 0 1", games=2)
        self.assertIn("not the log of a duel", failure.stderr)
        self.assertEqual(self.log.read_text(), "notes\n")
