#!/usr/bin/env python3
"""Moves the anchors of src/human/handicap.rs, so that each rating errs as much as its people do.

An anchor takes the values of the rating at which Rocada's mean loss was that of the people at the
anchor's own rating. So the scale keeps its shape, and still rises.
"""

import argparse
import bisect
import math
import re
from pathlib import Path

import calibration

SOURCE = calibration.ROOT / "src/human/handicap.rs"
ANCHOR = re.compile(r"(?<=    anchor\()([\d_]+), ([\d_., ]+)(?=\),)")
ROW = re.compile(r"\| (\d+) \| (People|Rocada) \|.* ([\d.]+) ±")

Points = list[tuple[float, float]]


def along(points: Points, x: float) -> float:
    """The value at `x` on the line through the two sorted points round it, or the nearest two."""
    above = min(max(bisect.bisect(points, (x,)), 1), len(points) - 1)
    (x0, y0), (x1, y1) = points[above - 1 : above + 1]
    return y0 + (y1 - y0) * (x - x0) / (x1 - x0)


def refitted(source: str, table: str) -> str:
    rows = [
        (int(elo), who, math.log(float(loss))) for elo, who, loss in ROW.findall(table)
    ]
    people = {elo: loss for elo, who, loss in rows if who == "People"}
    ratings: Points = sorted((loss, elo) for elo, who, loss in rows if who == "Rocada")
    anchors = [(int(elo), values.split(", ")) for elo, values in ANCHOR.findall(source)]

    def value(column: int, elo: float) -> float:
        points: Points = [
            (at, math.log(float(values[column]))) for at, values in anchors
        ]
        return float(f"{math.exp(along(points, elo)):.3g}")

    def moved(anchor: re.Match[str]) -> str:
        if int(anchor[1]) not in people:
            return anchor[0]
        alike = along(ratings, people[int(anchor[1])])
        columns = range(len(anchor[2].split(", ")))
        return ", ".join([anchor[1], *(str(value(it, alike)) for it in columns)])

    return ANCHOR.sub(moved, source)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "table",
        type=Path,
        help="from `rocada-trainer human mistakes`, with today's anchors",
    )
    table = parser.parse_args().table.read_text(encoding="utf-8")
    if len(ROW.findall(table)) < 4:
        parser.error("the table needs the mean losses at two ratings or more")
    SOURCE.write_text(refitted(SOURCE.read_text(encoding="utf-8"), table), "utf-8")


if __name__ == "__main__":
    main()
