#!/usr/bin/env python3
"""Makes src/knowledge/openings/table.txt from Lichess's list, and judges each move by search.

The searches are limited by nodes and each starts afresh, so one engine always gives one table.
"""

import argparse
import functools
import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import calibration
import chess.engine

import chess

TABLE = calibration.ROOT / "src/knowledge/openings/table.txt"
HEADER = """\
# The names are Lichess's (github.com/lichess-org/chess-openings, CC0).
# scripts/calibrate/make_openings.py writes this file.
#
# Each row has an ECO code, a name, how many plies it shares with the row above, and its other moves.
# By Rocada's search, a plain move is sound, one with !? is playable, and one with ? is an error.
"""
ROW = re.compile(r"^([A-E]\d\d)[;\t]([^;\t]+)[;\t]([^;\t\n]+)", re.MULTILINE)

NODES = 20_000
# A position on this many lines is met often, so an error there would matter most.
MAIN_LINES = 10
MAIN_LINE_NODES = 200_000

# In centipawns, as the engine prints them.
SOUND_LOSS = 30
SOUND_DRIFT = 40
ERROR = 150
MATE = 10_000

Moves = tuple[str, ...]
Names = dict[Moves, tuple[str, str]]


def read_names(text: str) -> Names:
    return {
        tuple(word for word in pgn.split() if not word.endswith(".")): (eco, name)
        for eco, name, pgn in ROW.findall(text)
    }


def positions(names: Names) -> dict[Moves, str]:
    """The position after every start of every line, as EPD."""
    boards: dict[Moves, chess.Board] = {(): chess.Board()}
    for line in names:
        for moves in (line[: end + 1] for end in range(len(line))):
            if moves not in boards:
                boards[moves] = boards[moves[:-1]].copy(stack=False)
                boards[moves].push_san(moves[-1])
    return {moves: board.epd() for moves, board in boards.items()}


def mark(start: int, before: int, after: int) -> str:
    """From the mover's scores at the start of the game, before the move and after it."""
    if before - after >= ERROR and after <= -ERROR:
        return "?"
    return "" if before - after <= SOUND_LOSS and start - after <= SOUND_DRIFT else "!?"


def rows(names: Names, score: Callable[[str, int], int]) -> Iterator[str]:
    """`score` takes a position and a number of nodes, and is for the side to move."""
    epds = positions(names)
    lines = Counter(epds[line[:n]] for line in names for n in range(len(line) + 1))
    scores = {
        epd: score(epd, MAIN_LINE_NODES if count >= MAIN_LINES else NODES)
        for epd, count in lines.items()
    }

    def marked(line: Moves, ply: int) -> str:
        start, before, after = (scores[epds[line[:n]]] for n in (0, ply, ply + 1))
        return line[ply] + mark(-start if ply % 2 else start, before, -after)

    for above, line in itertools.pairwise([(), *sorted(names)]):
        shared = max(n for n in range(len(line)) if line[:n] == above[:n])
        moves = (marked(line, ply) for ply in range(shared, len(line)))
        yield "\t".join([*names[line], str(shared), " ".join(moves)]) + "\n"


def search(engine: chess.engine.SimpleEngine, epd: str, nodes: int) -> int:
    board, limit = chess.Board(epd), chess.engine.Limit(nodes=nodes)
    if board.is_checkmate():
        return -MATE
    info = engine.analyse(board, limit, game=object(), info=chess.engine.INFO_SCORE)
    return info["score"].relative.score(mate_score=MATE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "list", type=Path, help="rows of code, name and moves, with tabs or semicolons"
    )
    parser.add_argument("--engine", default=f"{calibration.ROOT}/target/release/rocada")
    arguments = parser.parse_args()
    names = read_names(arguments.list.read_text(encoding="utf-8-sig"))
    if not names:
        parser.error("the list has no row of ECO code, name and moves")

    with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
        engine.configure({"Hash": 1})
        table = "".join(rows(names, functools.partial(search, engine)))
    TABLE.write_text(HEADER + table, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
