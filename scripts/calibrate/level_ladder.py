#!/usr/bin/env python3
"""Plays each level against the one below it, and fails unless every step rises.

A step that shows no lead, as a small one can by chance, gets four times as many games again.
"""

import argparse
import re
import sys
import tempfile
from pathlib import Path

import calibration
from elo import Pair, interval, pair_up, read_games, results

import chess

FULL_STRENGTH = 20
# Only level 20 reaches this limit, but without one cutechess-cli would ask for an endless search.
FULL_STRENGTH_NODES = 12_000
# From this level up a smaller lead ends a game, and so does a dead draw. Lower ones may yet err.
SURE_WINNER = 15


def rises(pairs: list[Pair]) -> bool:
    return sum(map(sum, pairs)) > len(pairs)


def play_match(arguments: argparse.Namespace, level: int, games: int) -> list[Pair]:
    """The level's points against the one below."""
    won = 400 if level >= SURE_WINNER else 1000
    rules = f"-maxmoves 150 -resign movecount=3 score={won} twosided=true"
    if level >= SURE_WINNER:
        rules += " -draw movenumber=40 movecount=10 score=5"
    players = [
        f"name={number},option.Level={number},option.Hash=1,nodes={FULL_STRENGTH_NODES}"
        for number in (level, level - 1)
    ]
    with tempfile.TemporaryDirectory() as folder:
        start, pgn = Path(folder, "start.epd"), Path(folder, "games.pgn")
        start.write_text(f"{chess.Board().epd()}\n")
        calibration.play(arguments, games, start, players, rules, pgn)
        [((player, _, _), pairs)] = pair_up(read_games([pgn])).items()
    return pairs if player == str(level) else [(1 - a, 1 - b) for a, b in pairs]


def ratings() -> list[str]:
    """What the source calls each level."""
    source = (calibration.ROOT / "src/engine/level.rs").read_text(encoding="utf-8")
    table = source.partition("LIMITED_LEVELS] = [")[2].partition("]")[0]
    return [*re.findall(r"\d+", table), "none"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games in each match")
    parser.add_argument(
        "--levels",
        type=int,
        nargs="+",
        default=range(2, FULL_STRENGTH + 1),
        choices=range(2, FULL_STRENGTH + 1),
        metavar="LEVEL",
        help="play only the matches of these levels",
    )
    calibration.add_common_arguments(parser)
    arguments = parser.parse_args()

    elos, flat = ratings(), []
    rows = [["1", elos[0], "", ""]]
    for level in arguments.levels:
        pairs = play_match(arguments, level, arguments.games)
        if not rises(pairs):
            pairs += play_match(arguments, level, 4 * arguments.games)
        lead = interval(pairs)
        shown = "{:+.0f} +/- {:.0f}".format(*lead) if lead else "too one-sided to tell"
        rows.append([str(level), elos[level - 1], results(pairs), shown])
        print(*rows[-1], file=sys.stderr, flush=True)
        if not rises(pairs):
            flat.append(level)
    header = ["Level", "`UCI_Elo`", "Against the level below", "Lead in Elo"]
    print(calibration.table(header, rows))
    if flat:
        sys.exit(f"error: these levels did not beat the one below: {flat}")


if __name__ == "__main__":
    main()
