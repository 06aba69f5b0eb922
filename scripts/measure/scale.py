#!/usr/bin/env python3
"""Measures the processor time and memory of several jobs, at a usual size and at ten times that.

Each run is held to 256 MB of data beyond its hash table, and the script fails if one does not
finish. It reports the costs and judges none. It needs python-chess and GNU time.
"""

import argparse
import itertools
import os
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import chess.pgn

SPARE_MEGABYTES = 256
ANNOTATE = ["annotate", "-", "--depth", "1"]


@dataclass
class Job:
    arguments: list[str]
    text: str
    # The output has `answer` this many times, if the job was done.
    answer: str
    answers: int = 1
    hash_megabytes: int = 16


def read_games(path: Path) -> list[chess.pgn.Game]:
    with path.open() as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def measure(engine: str, job: Job) -> tuple[float, float]:
    """The seconds of processor time and the peak megabytes."""
    limit = (job.hash_megabytes + SPARE_MEGABYTES) << 20
    with (
        tempfile.TemporaryFile("w+") as source,
        tempfile.NamedTemporaryFile("r") as costs,
    ):
        source.write(job.text)
        source.seek(0)
        # GNU time is small, where a fork of this process would count as the engine's own memory.
        run = subprocess.run(
            ["time", "-o", costs.name, "-f", "%U %S %M", engine, *job.arguments],
            stdin=source,
            stdout=subprocess.PIPE,
            text=True,
            check=False,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (limit, limit)),
        )
        is_refused = "Error" in run.stdout or "Illegal" in run.stdout
        if run.returncode or is_refused or run.stdout.count(job.answer) != job.answers:
            sys.exit(f"error: a job failed, ending with {run.stdout[-200:]!r}")
        user, system, kilobytes = map(float, costs.read().split())
    return user + system, kilobytes / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument(
        "long_game", type=Path, help="a PGN file with one very long game"
    )
    parser.add_argument("games", type=Path, help="a PGN file of ordinary games")
    arguments = parser.parse_args()
    moves = list(read_games(arguments.long_game)[0].mainline_moves())
    games = [f"{game}\n\n" for game in read_games(arguments.games)]

    def play(plies: int) -> Job:
        lines = "".join(f"usermove {move}\n" for move in moves[:plies])
        return Job([], f"force\n{lines}undo\nsd 5\ngo\nping 1\n", "pong 1")

    def annotate_game(plies: int) -> Job:
        return Job(ANNOTATE, " ".join(map(str, moves[:plies])), "[Annotator")

    def annotate_games(count: int) -> Job:
        text = "".join(itertools.islice(itertools.cycle(games), count))
        return Job(ANNOTATE, text, "[WhiteAccuracy", count)

    def many_tags(count: int) -> Job:
        tags = "".join(f'[Tag{number} "x"]\n' for number in range(count))
        return Job([*ANNOTATE, "--json"], f"{tags}\ne4 *", '"Tag', count)

    def many_scores(count: int) -> Job:
        comment = "[%eval 0.18,40] word " * count
        return Job([*ANNOTATE, "--replace"], f"e4 {{{comment}}} *", "[%eval")

    def many_variations(count: int) -> Job:
        arguments = [*ANNOTATE, "--html", os.devnull]
        return Job(arguments, f"e4 {'(d4)' * count} *", "(1. d4)", count)

    def use_hash(megabytes: int) -> Job:
        text = f"memory {megabytes}\n" + "new\nsd 12\ngo\n" * 3
        return Job([], text, "move ", 3, megabytes)

    jobs: list[tuple[str, int, Callable[[int], Job]]] = [
        ("Plies of a game over CECP", len(moves), play),
        ("Plies of a game to annotate", len(moves), annotate_game),
        ("Games to annotate", 1_000, annotate_games),
        ("Tags of a game, as JSON", 100_000, many_tags),
        ("Scores to replace in a comment", 100_000, many_scores),
        ("Variations on a page", 1_000_000, many_variations),
        ("Megabytes of hash", 4096, use_hash),
    ]
    print("| Job | Size | Seconds | Peak MB |\n|---|---|---|---|")
    for name, largest, job in jobs:
        for size in [largest // 10, largest]:
            seconds, megabytes = measure(arguments.engine, job(size))
            print(
                f"| {name} | {size:,} | {seconds:.2f} | {megabytes:.0f} |", flush=True
            )


if __name__ == "__main__":
    main()
