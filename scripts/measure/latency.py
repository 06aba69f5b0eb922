#!/usr/bin/env python3
"""Measures how soon the engine starts, and how soon it answers an order to move now.

Run it on an idle machine. It reports times and judges none.
"""

import argparse
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager

# Past the first 100 ms of a search, in which a line counts as typed ahead.
THINKING_SECONDS = 0.15

Engine = subprocess.Popen[str]


@contextmanager
def running(*command: str) -> Iterator[Engine]:
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:
        try:
            yield engine
        finally:
            engine.kill()


def exchange(engine: Engine, lines: str, answer: str = "") -> None:
    """Sends `lines`, and then waits for a line that contains `answer`, if one is given."""
    assert engine.stdin and engine.stdout
    print(lines, file=engine.stdin, flush=True)
    if answer and not any(answer in line for line in engine.stdout):
        raise SystemExit(f"error: the engine ended without printing {answer!r}")


def start_up(command: str) -> float:
    began = time.perf_counter()
    with running(command) as engine:
        exchange(engine, "xboard\nprotover 2", "done=1")
        return time.perf_counter() - began


def interruption(command: str, search: str, order: str, answer: str) -> float:
    with running(command) as engine:
        exchange(engine, search)
        time.sleep(THINKING_SECONDS)
        began = time.perf_counter()
        exchange(engine, order, answer)
        return time.perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("--runs", type=int, default=50)
    arguments = parser.parse_args()
    if arguments.runs < 1:
        parser.error("--runs needs a number above zero")

    engine, runs = arguments.engine, range(arguments.runs)
    results = {
        "start to done=1": [start_up(engine) for _ in runs],
        "? to move": [
            interruption(engine, "new\nst 60\ngo", "?", "move ") for _ in runs
        ],
        "stop to bestmove": [
            interruption(engine, "uci\ngo infinite", "stop", "bestmove ") for _ in runs
        ],
    }
    for name, seconds in results.items():
        median, worst = 1000 * statistics.median(seconds), 1000 * max(seconds)
        print(f"{name}: median {median:.2f} ms, worst {worst:.2f} ms")


if __name__ == "__main__":
    main()
