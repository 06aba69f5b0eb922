import unittest

from fit_levels import refitted

SOURCE = """
    anchor(500, 1.0, 25.0),
    anchor(1000, 0.5, 100.0),
    anchor(2000, 0.125, 1_600.0),
"""


def table(*losses):
    names = [(elo, who) for elo in (1000, 2000) for who in ("People", "Rocada")]
    rows = zip(names, losses, strict=True)
    return "\n".join(f"| {elo} | {who} | 9 | {it} ± 0.1 |" for (elo, who), it in rows)


class Anchors(unittest.TestCase):
    def test_levels_that_err_as_people_do_stay(self):
        self.assertEqual(refitted(SOURCE, table(8, 8, 2, 2)), SOURCE.replace("_", ""))

    def test_levels_that_err_too_little_take_the_values_of_lower_ratings(self):
        anchors = refitted(SOURCE, table(16, 8, 4, 2)).split()
        expected = "anchor(500, 1.0, 25.0), anchor(1000, 1.0, 25.0), anchor(2000, 0.25, 400.0),"
        self.assertEqual(" ".join(anchors), expected)
