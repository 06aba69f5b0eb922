import unittest

from make_openings import mark, read_names, rows

LIST = "eco\tname\tpgn\nC20\tOpen Game\t1. e4 e5\nC20;Walk;1. e4 e5 2. Ke2\nB00;First;1. e4\n"


class Table(unittest.TestCase):
    def test_rows_share_their_first_moves_and_mark_the_others(self):
        table = rows(read_names(LIST), lambda epd, _: 200 if "PPPPKPPP" in epd else 0)
        expected = "B00\tFirst\t0\te4\nC20\tOpen Game\t1\te5\nC20\tWalk\t2\tKe2?\n"
        self.assertEqual("".join(table), expected)

    def test_small_losses_that_add_up_are_not_sound(self):
        self.assertEqual([mark(30, 30, 10), mark(30, 0, -20)], ["", "!?"])

    def test_a_move_that_only_gives_up_a_lead_is_no_error(self):
        self.assertEqual([mark(30, 250, 50), mark(30, 0, -200)], ["!?", "?"])
