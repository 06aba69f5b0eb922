#!/usr/bin/env python3
"""Prints the Elo of each match in PGN files from scripts/match, with its 95% interval.

An opening's two games count as one sample, since an opening that favours a side moves both results.
A game without its partner is left out, so a match that was stopped can go on in the same file.
"""

import argparse
import math
import statistics
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import chess.pgn

WHITE_POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}

# A player, its opponent and the time control.
Match = tuple[str, str, str]
# That player's points with each colour.
Pair = tuple[float, float]


def read_games(paths: list[Path]) -> Iterator[chess.pgn.Headers]:
    for path in paths:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            while (game := chess.pgn.read_headers(file)) is not None:
                yield game


def pair_up(games: Iterable[chess.pgn.Headers]) -> dict[Match, list[Pair]]:
    """Each match is from the side of whoever has White first in its first pair."""
    matches: dict[Match, list[Pair]] = defaultdict(list)
    waiting: dict[tuple[Match, str, str], float] = {}
    for game in games:
        points = WHITE_POINTS.get(game.get("Result", "*"))
        if points is None:
            continue
        white, black, control = (
            game.get(tag, "?") for tag in ("White", "Black", "TimeControl")
        )
        match, mirrored = (white, black, control), (black, white, control)
        opening = (game.get("Round", "?"), game.get("FEN", ""))
        earlier = waiting.pop((mirrored, *opening), None)
        if earlier is None:
            waiting[match, *opening] = points
        elif match in matches:
            matches[match].append((points, 1 - earlier))
        else:
            matches[mirrored].append((earlier, 1 - points))
    return matches


def elo(score: float) -> float:
    return 400 * math.log10(score / (1 - score))


def results(pairs: list[Pair]) -> str:
    counts = Counter(points for pair in pairs for points in pair)
    return f"+{counts[1]} ={counts[0.5]} -{counts[0]}"


def mean_and_variance(pairs: list[Pair]) -> tuple[float, float]:
    """The score, and the variance of that estimate."""
    scores = [sum(pair) / 2 for pair in pairs]
    return statistics.fmean(scores), statistics.pvariance(scores) / len(scores)


def interval(pairs: list[Pair]) -> tuple[float, float] | None:
    """The Elo and half of its 95% interval, if the games give one."""
    score, variance = mean_and_variance(pairs)
    margin = 1.96 * math.sqrt(variance)
    if not 0 < margin < min(score, 1 - score):
        return None
    return elo(score), (elo(score + margin) - elo(score - margin)) / 2


def summary(pairs: list[Pair], sprt: tuple[float, float] | None = None) -> str:
    score, variance = mean_and_variance(pairs)
    text = f"{2 * len(pairs)} games, {results(pairs)}, {score:.1%}"
    if not (lead := interval(pairs)):
        return f"{text}, too few for an interval"
    text += ", {:+.0f} +/- {:.0f} Elo".format(*lead)
    if sprt:
        low, high = (1 / (1 + 10 ** (-bound / 400)) for bound in sprt)
        ratio = (high - low) * (2 * score - low - high) / (2 * variance)
        text += f", log-likelihood ratio {ratio:.2f}"
    return text


def bounds(text: str) -> tuple[float, float]:
    low, high = map(float, text.split(","))
    return low, high


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    parser.add_argument(
        "--sprt",
        type=bounds,
        metavar="ELO0,ELO1",
        help="add the ratio, which accepts ELO1 above 2.94 and ELO0 below -2.94",
    )
    arguments = parser.parse_args()
    matches = pair_up(read_games(arguments.files))
    if not matches:
        sys.exit("error: no round has two finished games with the colours swapped")
    for (player, opponent, control), pairs in matches.items():
        print(
            f"{player} against {opponent} at {control}: {summary(pairs, arguments.sprt)}"
        )


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"error: {error}")
