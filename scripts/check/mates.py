#!/usr/bin/env python3
"""Searches mate problems with a UCI engine, and checks every mate that it announces.

Problems come from EPD lines with `bm #N` and from PGN games with the tag `Termination "mate in N"`.
A mate is false if it has the wrong sign, or if its line is illegal or does not end in that mate. One that
is shorter than the file's is listed too: it is false unless the file's mate is not the shortest.
"""

import argparse
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import chess.engine
import chess.pgn

import chess

Problem = tuple[chess.Board, int]


def read_problems(path: Path) -> Iterator[Problem]:
    """Each position with its moves to mate, which are negative if the side to move is mated."""
    with path.open(errors="replace") as file:
        if path.suffix == ".pgn":
            while tags := chess.pgn.read_headers(file):
                if mate := re.fullmatch(r"mate in (\d+)", tags.get("Termination", "")):
                    yield tags.board(), int(mate[1])
        else:
            for line in file:
                if problem := re.match(r"(.*) bm #(-?\d+);", line):
                    yield chess.Board(problem[1]), int(problem[2])


def fault(problem: Problem, announced: int, line: list[chess.Move]) -> str | None:
    board, known = problem
    if (announced > 0) != (known > 0):
        return "wrong sign"
    if abs(announced) < abs(known):
        return "too short"
    end = board.copy()
    for move in line:
        if not end.is_legal(move):
            return "illegal line"
        end.push(move)
    plies = 2 * abs(announced) - (announced > 0)
    if len(line) != plies or not end.is_checkmate():
        return "line and score disagree"
    return None


def check(
    engine: chess.engine.SimpleEngine, problem: Problem, limit: chess.engine.Limit
) -> Counter[str]:
    board, known = problem
    announced, faults = None, {}
    with engine.analysis(board, limit, game=object()) as search:
        for info in search:
            if "score" not in info or "lowerbound" in info or "upperbound" in info:
                continue
            announced = info["score"].relative.mate()
            if announced and (reason := fault(problem, announced, info.get("pv", []))):
                faults[reason] = announced
    for reason, moves in faults.items():
        print(f"{reason}: #{moves} for #{known} in {board.fen()}")
    return Counter(
        problems=1,
        found=announced is not None,
        shortest=announced == known,
        false=bool(faults),
    )


def summary(counts: Counter[str]) -> str:
    names = ["problems", "found", "shortest", "false"]
    return ", ".join(f"{counts[name]:d} {name}" for name in names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("files", nargs="+", type=Path)
    limits = parser.add_mutually_exclusive_group()
    limits.add_argument("--nodes", type=int, default=30_000)
    limits.add_argument("--time", type=float, help="in seconds, instead of the nodes")
    arguments = parser.parse_args()
    if arguments.time is None:
        limit = chess.engine.Limit(nodes=arguments.nodes)
    elif arguments.time > 0:
        limit = chess.engine.Limit(time=arguments.time)
    else:
        parser.error("--time must be above zero")

    total = Counter[str]()
    try:
        with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
            # Some engines take it off a fixed time, and others do not.
            if "Move Overhead" in engine.options:
                engine.configure({"Move Overhead": 0})
            for path in arguments.files:
                counts = Counter[str]()
                for problem in read_problems(path):
                    counts.update(check(engine, problem, limit))
                if not counts:
                    sys.exit(f"error: {path} holds no mate problems")
                print(f"{path.name}: {summary(counts)}", flush=True)
                total.update(counts)
    except (OSError, ValueError, chess.engine.EngineError) as error:
        sys.exit(f"error: {error}")
    print(f"All: {summary(total)}")
    sys.exit(1 if total["false"] else 0)


if __name__ == "__main__":
    main()
