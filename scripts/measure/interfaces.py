#!/usr/bin/env python3
"""Times each job through each interface, on a small input and a large one, and prints one table.

Every time is that of a whole process, from its start, and the least of a few turns. Run it on an
idle machine, after `cargo build --release --bins --examples` and `scripts/build-web`.
"""

import argparse
import re
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

from latency import exchange, running

ROOT = Path(__file__).resolve().parents[2]
ENGINE = f"{ROOT}/target/release/rocada"
# As in examples/many_positions.rs.
NODES = 50_000
SOLVED = ["8/8/8/4k3/8/8/8/KBN5 w - -", "8/8/3r4/4k3/8/8/8/KQ6 w - -"]

Job = Callable[[list[str]], object]


def conversation(command: str, greeting: str, order: str, answer: str) -> Job:
    def job(positions: list[str]) -> None:
        with running(*command.split()) as engine:
            exchange(engine, greeting)
            for position in positions:
                exchange(engine, order.format(position), answer)

    return job


def uci(command: str, limit: str = f"nodes {NODES}", options: str = "") -> Job:
    order = f"ucinewgame\nposition fen {{}} 0 1\ngo {limit}"
    return conversation(command, f"uci{options}", order, "bestmove")


def program(*command: str) -> Job:
    return lambda items: subprocess.run(
        command, input="\n".join(items).encode(), capture_output=True, check=True
    )


def seconds(job: Job, items: list[str], turns: int) -> float:
    times = []
    for _ in range(turns):
        began = time.perf_counter()
        job(items)
        times.append(time.perf_counter() - began)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public test data")
    parser.add_argument("--turns", type=int, default=3, choices=range(1, 10))
    parser.add_argument(
        "--peer",
        action="append",
        default=[],
        metavar="NAME=COMMAND",
        help="another UCI engine to give the same searches; repeatable",
    )
    arguments = parser.parse_args()

    def read(name: str) -> str:
        path: Path = arguments.data / name
        return path.read_text(encoding="utf-8")

    problems = read("suites/sts.epd").splitlines()[::30]
    positions = [" ".join(problem.split()[:4]) for problem in problems]
    games = re.split(r"(?=\[Result )", read("human/lichess-amateurs.pgn"))[5001:]
    usual_games = [game for game in games if "40. " in game and "45. " not in game]
    long_game = [read("pgn/long/murphy-longest.pgn")]
    limit, search = ("--nodes", str(NODES)), f"{NODES:,} nodes a position"
    cecp = f"new\nforce\nsetboard {{}} 0 1\nst 1\nnps {NODES}\ngo"
    rated = "\nsetoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 1500"
    clock, quick = (
        "wtime 60000 btime 60000",
        program(ENGINE, "annotate", "-", "--depth", "1"),
    )
    peers = [peer.partition("=") for peer in arguments.peer]

    rows: list[tuple[str, str, Job, list[str]]] = [
        (search, "CECP", conversation(ENGINE, "xboard", cecp, "move "), positions),
        (search, "UCI", uci(ENGINE), positions),
        (search, "`analyze`", program(ENGINE, "analyze", "-", *limit), positions),
        (search, "`epd`", program(ENGINE, "epd", "-", *limit), problems),
        (
            search,
            "The library",
            program(f"{ROOT}/target/release/examples/many_positions"),
            positions,
        ),
        (
            search,
            "The Worker's script, under Node",
            uci(f"node {ROOT}/web/dist/rocada.js"),
            positions,
        ),
        *(
            (search, f"{name}, on UCI", uci(command), positions)
            for name, _, command in peers
        ),
        (
            "A move at a rating of 1500",
            "UCI",
            uci(ENGINE, clock, rated),
            10 * positions,
        ),
        ("A move in a solved ending", "UCI", uci(ENGINE, clock), 50 * SOLVED),
        (
            "A game of 40 moves at the default limit",
            "`annotate`",
            program(ENGINE, "annotate", "-"),
            usual_games[:3],
        ),
        ("A game at depth 1", "`annotate`", quick, games[:1000]),
        ("The longest game at depth 1", "`annotate`", quick, long_game),
    ]
    print("| Job | Through | One, seconds | Many | Seconds |\n|---|---|--:|--:|--:|")
    for name, interface, job, items in rows:
        one, many = f"{seconds(job, items[:1], arguments.turns):.3f}", "|"
        if len(items) > 1:
            many = f"{len(items):,} | {seconds(job, items, arguments.turns):.2f}"
        print(f"| {name} | {interface} | {one} | {many} |", flush=True)


if __name__ == "__main__":
    main()
