"""What the calibrations share: games with no clock, and tables for the manual."""

import argparse
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", default=f"{ROOT}/target/release/rocada")
    parser.add_argument("--concurrency", type=int, default=1, help="games at a time")


def play(
    arguments: argparse.Namespace,
    games: int,
    openings: Path,
    players: list[str],
    rules: str,
    pgn: Path,
) -> None:
    """Adds games to `pgn`. Each player is its settings. With no clock, load changes nothing."""
    command: list[str | Path] = [ROOT / "scripts/match", "--tc", "inf", "--pgn", pgn]
    command += ["--games", str(games), openings]
    command += [f"{arguments.engine},proto=uci,{player}" for player in players]
    command += ["-concurrency", str(arguments.concurrency), *rules.split()]
    if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode:
        sys.exit("error: a match went wrong")


def table(header: list[str], rows: list[list[str]]) -> str:
    """A table in Markdown."""
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])
