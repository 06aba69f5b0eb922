#!/usr/bin/env python3
"""Tunes the parameters of a build with the `tuning` feature by SPSA, and prints their values.

In each pair of games, every parameter is raised for one player and lowered for the other, and all
move a little towards the winner's. Clocks count nodes, so the machine's load changes nothing.
Run it again with the same log, and it carries on.
"""

import argparse
import json
import random
import re
import subprocess
import threading
from functools import partial
from pathlib import Path
from typing import NamedTuple

from self_play import (
    Player,
    add_table_arguments,
    play_pair,
    read_openings,
    run_script,
    run_tables,
)

# How far the players stand from the current value, in the parameter's steps.
REACH = 1.5
# The share of that distance by which a won game moves a value, and the pairs that halve it.
RATE = 0.003
HALVING_PAIRS = 10_000


class Parameter(NamedTuple):
    name: str
    default: int
    least: int
    most: int
    step: int

    def widened(self, factor: int) -> "Parameter":
        return self._replace(step=self.step * factor) if self.step > 1 else self

    def moved(self, value: float, reaches: float) -> float:
        # Steps of one are plies, which are coarse enough as they are.
        reach = REACH * self.step if self.step > 1 else 1
        return min(max(value + reaches * reach, self.least), self.most)


def parameters_of(engine: str, skipped: str) -> list[Parameter]:
    listing = subprocess.run(
        [engine, "spsa"], check=False, capture_output=True, text=True
    )
    if listing.returncode:
        raise ValueError(f"{engine} was not built with --features tuning")
    rows = [line.split(", ") for line in listing.stdout.splitlines()]
    parameters = [Parameter(row[0], *map(int, row[2:6])) for row in rows]
    return [each for each in parameters if not re.fullmatch(skipped, each.name)]


class Tuning:
    """The values so far. The log has the parameters, then a line for each pair of games."""

    def __init__(self, parameters: list[Parameter], log: Path) -> None:
        self.parameters, self.log, self.pairs = parameters, log, 0
        self.values = [float(parameter.default) for parameter in parameters]
        self.lock = threading.Lock()
        heading = json.dumps(parameters)
        if not log.exists():
            log.write_text(heading + "\n")
        first, *pairs = log.read_text().splitlines() or [""]
        if first != heading:
            raise ValueError(
                f"{log} is not a log of these parameters, defaults and steps"
            )
        for number, pair in enumerate(pairs, 2):
            if not (
                found := re.fullmatch(rf"([-+]{{{len(parameters)}}}) (-?[012])", pair)
            ):
                raise ValueError(f"line {number} of {log} is not a pair of games")
            self.learn(found[1], int(found[2]))

    def learn(self, signs: str, lead: int) -> None:
        """`lead` is the wins less the losses of the player that had these `signs`."""
        self.values = self.shifted(
            signs, lead * RATE / (1 + self.pairs / HALVING_PAIRS)
        )
        self.pairs += 1

    def shifted(self, signs: str, reaches: float) -> list[float]:
        return [
            parameter.moved(value, reaches if sign == "+" else -reaches)
            for parameter, value, sign in zip(
                self.parameters, self.values, signs, strict=True
            )
        ]

    def options(self, values: list[float]) -> list[str]:
        named = zip(self.parameters, values)
        return [f"{each.name}={round(value)}" for each, value in named]

    def record(self, signs: str, lead: int) -> None:
        with self.lock, self.log.open("a") as log:
            log.write(f"{signs} {lead}\n")
            self.learn(signs, lead)


def tune(
    tuning: Tuning,
    openings: list[str],
    arguments: argparse.Namespace,
    is_stopped: threading.Event,
) -> None:
    with (
        Player(arguments.engine, arguments.nodes) as first,
        Player(arguments.engine, arguments.nodes) as second,
    ):
        while 2 * tuning.pairs < arguments.games and not is_stopped.is_set():
            signs = "".join(random.choices("+-", k=len(tuning.parameters)))
            first.set_options(tuning.options(tuning.shifted(signs, 1)))
            second.set_options(tuning.options(tuning.shifted(signs, -1)))
            tuning.record(signs, play_pair(first, second, random.choice(openings)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    add_table_arguments(parser, games=60_000, nodes=300_000)
    parser.add_argument(
        "--skip", default="", help="a regular expression for names to leave alone"
    )
    parser.add_argument(
        "--widen",
        type=int,
        default=1,
        choices=range(1, 5),
        help="multiplies the steps, which finds large errors in fewer games",
    )
    arguments = parser.parse_args()

    parameters = parameters_of(arguments.engine, arguments.skip)
    parameters = [parameter.widened(arguments.widen) for parameter in parameters]
    tuning = Tuning(parameters, arguments.log)
    openings = read_openings(arguments.openings)
    run_tables(partial(tune, tuning, openings, arguments), arguments.concurrency)
    for option in tuning.options(tuning.values):
        print(option.replace("=", " = "))


if __name__ == "__main__":
    run_script(main)
