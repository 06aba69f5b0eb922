#!/usr/bin/env python3
"""Times a UCI engine's `go mate N` on mate problems, in processor seconds. It needs Linux.

A problem is solved if the engine announces a mate that is short enough before its time is up.
"""

import argparse
import os
import sys
import threading
from pathlib import Path

import chess.engine
from mates import Problem, read_problems


def processor_seconds(engine: chess.engine.SimpleEngine) -> float:
    status = Path(f"/proc/{engine.transport.get_pid()}/stat").read_text()
    user, system = status.rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def solve(
    engine: chess.engine.SimpleEngine, problem: Problem, most_seconds: float
) -> tuple[bool, float]:
    """Whether the problem was solved, and the time that the search took."""
    board, moves = problem
    began, is_over = processor_seconds(engine), threading.Event()
    with engine.analysis(
        board, chess.engine.Limit(mate=moves), game=object()
    ) as search:

        def stop_in_time() -> None:
            while not is_over.wait(0.05):
                if processor_seconds(engine) - began >= most_seconds:
                    search.stop()

        threading.Thread(target=stop_in_time, daemon=True).start()
        search.wait()
        is_over.set()
        found = search.info["score"].relative.mate() or 0
    return 0 < found <= moves, processor_seconds(engine) - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--time", type=float, default=10, help="for each problem")
    parser.add_argument(
        "--sample", type=int, help="of each file, only this many, evenly spaced"
    )
    arguments = parser.parse_args()
    try:
        with chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine:
            for path in arguments.files:
                problems = [it for it in read_problems(path) if it[1] > 0]
                if not problems:
                    sys.exit(f"error: {path} holds no mate to give")
                count = min(max(arguments.sample or len(problems), 1), len(problems))
                sample = [problems[n * len(problems) // count] for n in range(count)]
                results = [solve(engine, it, arguments.time) for it in sample]
                times = [seconds for _, seconds in results]
                print(
                    f"{path.name}: solved {sum(solved for solved, _ in results)} of {count}"
                    f" in {sum(times):.1f} s, the slowest in {max(times):.2f} s",
                    flush=True,
                )
    except (OSError, ValueError, chess.engine.EngineError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
