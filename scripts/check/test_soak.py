import unittest

from soak import steady_growth


class SteadyGrowth(unittest.TestCase):
    def test_a_leak_counts_in_full(self):
        self.assertEqual(steady_growth([27 + game / 64 for game in range(129)]), 2)

    def test_growth_that_levels_off_counts_for_little(self):
        self.assertEqual(steady_growth([27, 28, 28.25, 28.25, 28.375]), 0.25)

    def test_one_long_game_late_in_the_run_is_no_leak(self):
        self.assertEqual(steady_growth([27, 27, 27, 27, 29]), 0)

    def test_a_step_does_not_hide_a_leak(self):
        self.assertEqual(steady_growth([27, 30, 30.5, 31, 31.5]), 2)

    def test_memory_that_is_given_back_is_no_leak(self):
        self.assertEqual(steady_growth([27, 29, 27, 27, 27, 29, 27]), 0)

    def test_a_table_borrowed_at_the_middle_does_not_hide_a_leak(self):
        self.assertEqual(steady_growth([27, 28, 29, 32, 30, 31, 32]), 4)

    def test_one_game_shows_nothing(self):
        self.assertEqual(steady_growth([27]), 0)
