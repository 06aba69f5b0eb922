import contextlib
import io
import unittest

from endings import count_passes, draws_nearer


class Verdicts(unittest.TestCase):
    def test_a_mate_may_come_nearer_by_any_number_of_moves(self):
        self.assertTrue(draws_nearer([9, 8, 3, 2, 1]))

    def test_a_mate_that_stalls_recedes_vanishes_or_changes_sides_fails(self):
        for mates in [[3, 3, 1], [3, 4, 1], [3, None, 1], [3, 2, None], [3, -2]]:
            self.assertFalse(draws_nearer(mates), mates)

    def test_one_failure_fails_the_check_and_names_its_position(self):
        trials = iter([("first", True), ("second", False), ("third", True)])
        with contextlib.redirect_stdout(io.StringIO()) as report:
            self.assertFalse(count_passes("Mates", 3, lambda: next(trials)))
        self.assertEqual(report.getvalue(), "Mates: 2 of 3\n  failed from second\n")
