#!/usr/bin/env python3
"""Counts the marks in the output of `rocada annotate --json`, and how many have a reason.

It can also print a seeded sample of the explained blunders, to be read against the board.
"""

import argparse
import json
import random
from pathlib import Path
from typing import Any

import calibration

import chess

Move = dict[str, Any]
ERRORS = ["??", "?", "?!"]


def is_concrete(move: Move) -> bool:
    return bool(move["reason"] and move["reason"]["concrete"])


def print_counts(moves: list[Move]) -> None:
    rows = []
    for mark in ERRORS:
        marked = [move for move in moves if move["mark"] == mark]
        concrete = sum(map(is_concrete, marked))
        share = concrete / max(len(marked), 1)
        rows.append([f"`{mark}`", f"{len(marked):,}", f"{concrete:,}, or {share:.1%}"])
    header = ["Mark", f"Of {len(moves):,} moves", "With a concrete reason"]
    print(calibration.table(header, rows))


def print_puzzles(games: list[list[Move]]) -> None:
    with_error = sum(any(move["mark"] in ERRORS for move in game) for game in games)
    print(
        f"\n{with_error} of the {len(games)} games have an error, and so a puzzle for `drill`."
    )


def print_sample(moves: list[Move], size: int) -> None:
    blunders = [move for move in moves if move["mark"] == "??" and is_concrete(move)]
    sample = random.Random(1).sample(blunders, min(size, len(blunders)))
    for number, move in enumerate(sample, 1):
        print(f"\n{number}. After {move['san']}: {move['fen']}")
        print(chess.Board(move["fen"]))
        print(move["best"]["score"], "->", move["score"], move["comment"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reviews", type=Path, help="a JSON object on each line")
    parser.add_argument("--sample", type=int, default=0, help="blunders to print")
    args = parser.parse_args()

    with args.reviews.open(encoding="utf-8") as file:
        games = [json.loads(line).get("moves", []) for line in file]
    moves = [move for game in games for move in game]
    print_counts(moves)
    print_puzzles(games)
    print_sample(moves, args.sample)


if __name__ == "__main__":
    main()
