"""What fit_wdl.py and level_ladder.py share: playing games, and putting results in place."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
MANUAL = ROOT / "docs/calibration.md"


def add_common_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--engine", default=f"{ROOT}/target/release/rocada")
    parser.add_argument(
        "--openings", type=Path, help="an EPD file of starting positions"
    )
    parser.add_argument("--concurrency", type=int, default=1, help="games at a time")
    parser.add_argument(
        "--update",
        action="store_true",
        help="write the results into the source and the docs",
    )


def play(
    arguments: argparse.Namespace, players: list[list[str]], rules: list[str]
) -> str:
    """Runs cutechess-cli with no clock, so that load changes nothing, and returns its output."""
    command = ["cutechess-cli"]
    for player in players:
        command += ["-engine", *player]
    command += [
        "-each",
        "proto=uci",
        "tc=inf",
        "-concurrency",
        str(arguments.concurrency),
    ]
    if arguments.openings:
        command += [
            "-openings",
            f"file={arguments.openings}",
            "format=epd",
            "order=random",
        ]
    try:
        return subprocess.run(
            command + rules, check=True, stdout=subprocess.PIPE, text=True
        ).stdout
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"cutechess-cli failed: {error}")


def replace(path: Path, pattern: str, text: str) -> None:
    """Puts `text` in place of the first match of `pattern` in a file."""
    updated, count = re.subn(
        pattern, lambda _: text, path.read_text(), count=1, flags=re.DOTALL
    )
    if count == 0:
        sys.exit(f"{path} has nothing that matches {pattern}")
    path.write_text(updated)


def replace_in_manual(section: str, text: str) -> None:
    start, end = f"<!-- {section} -->", f"<!-- end of {section} -->"
    replace(MANUAL, f"{start}.*?{end}", f"{start}\n{text}\n{end}")


def table(header: list[str], rows: list[list[str]]) -> str:
    """A table in Markdown."""
    lines = ["| " + " | ".join(row) + " |" for row in [header, *rows]]
    return "\n".join([lines[0], "|" + "---|" * len(header), *lines[1:]])
