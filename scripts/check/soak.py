#!/usr/bin/env python3
"""Plays Rocada on CECP against itself on UCI under many conditions, and watches its memory.

It fails on a crash, a stall, an illegal move, a false claim, memory that leaks or passes its limit,
and, unless the machine is overloaded, a loss on time. It needs cutechess-cli, and Linux for /proc.
"""

import argparse
import glob
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -\n"
HASH_MEGABYTES = 16
# The network is in memory twice: in the program, and arranged for the kernels.
NETWORK_MEGABYTES = (ROOT / "nets/rocada.nnue").stat().st_size / 2**20
# The rest is the program, the tables of two threads, and the table that completes a mate's line.
MOST_MEGABYTES = HASH_MEGABYTES + 2 * NETWORK_MEGABYTES + 29
MOST_LEAKED_MEGABYTES = 1.0
# Far more, and many games end on time before they have tested much play.
OVERLOAD = 3


@dataclass
class Condition:
    name: str
    games: int
    openings: Path
    control: str = "tc=1+0.01"
    cecp: list[str] = field(default_factory=list)
    uci: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)
    cores_per_game: int = 1


def conditions(data: Path, start: Path) -> list[Condition]:
    openings = data / "openings/balanced.epd"
    tables = data / "syzygy/tables"
    book = ["option.OwnBook=true", f"option.BookFile={data / 'books/gnuchess.bin'}"]
    return [
        Condition("1+0.01", 100, openings),
        Condition("40 moves in 2 s", 30, openings, "tc=40/2"),
        Condition("1 s for the game", 160, openings, "tc=1"),
        Condition("0.05 s a move", 30, openings, "st=0.05"),
        Condition(
            "Ponder", 20, openings, cecp=["ponder"], uci=["ponder"], cores_per_game=2
        ),
        Condition(
            "Two threads",
            20,
            openings,
            cecp=["option.cores=2"],
            uci=["option.Threads=2"],
            cores_per_game=2,
        ),
        Condition(
            "Chess960",
            50,
            data / "openings/chess960.epd",
            flags=["-variant", "fischerandom"],
        ),
        Condition(
            "Tablebases",
            50,
            openings,
            cecp=[f"option.egtpath syzygy={tables}"],
            uci=[f"option.SyzygyPath={tables}"],
        ),
        Condition("Book", 40, start, cecp=book, uci=book),
    ]


class MemoryWatch:
    """The megabytes of the engines that a process has started, after each game."""

    def __init__(self, ancestor: int) -> None:
        self.ancestor = ancestor
        self.peak = 0.0
        self.heaps: dict[int, list[float]] = {}

    def sample(self) -> None:
        for engine in descendants(self.ancestor):
            status = read_proc(Path(f"/proc/{engine}/status"))
            sizes = dict(re.findall(r"(VmHWM|RssAnon):\s*(\d+)", status))
            if "rocada" in status and sizes and has_searched(engine):
                self.peak = max(self.peak, int(sizes["VmHWM"]) / 1024)
                heap = int(sizes["RssAnon"]) / 1024
                self.heaps.setdefault(engine, []).append(heap)

    def growth(self) -> float:
        return max((max(heaps) - heaps[0] for heaps in self.heaps.values()), default=0)

    def leak(self) -> float:
        return max(map(steady_growth, self.heaps.values()), default=0)


def steady_growth(heaps: list[float]) -> float:
    """Twice the growth in the half of the games that has less.

    A leak grows in both. Buffers and stacks level off, once they fit the longest game and line.
    Only what is never given back counts, since a sample may catch a table that one search borrows.
    """
    first, middle, last = (min(heaps[start:]) for start in (0, len(heaps) // 2, -1))
    return 2 * min(middle - first, last - middle)


def has_searched(engine: int) -> bool:
    """Games overlap, so a sample may catch an engine before its first move."""
    fields = read_proc(Path(f"/proc/{engine}/stat")).split()
    return bool(fields) and int(fields[13]) >= 0.1 * os.sysconf("SC_CLK_TCK")


def read_proc(path: Path) -> str:
    try:
        return path.read_text()
    except OSError:
        return ""


def descendants(process: int) -> list[int]:
    # Unlike Path.glob, this survives a process that ends meanwhile.
    lists = map(Path, glob.glob(f"/proc/{process}/task/*/children"))
    children = [int(child) for path in lists for child in read_proc(path).split()]
    return children + [heir for child in children for heir in descendants(child)]


def play(condition: Condition, arguments: argparse.Namespace) -> bool:
    """Prints a row of results, and returns whether they are sound."""
    cores = os.cpu_count() or 1
    concurrency = max(1, cores // condition.cores_per_game)
    if arguments.overload:
        concurrency *= OVERLOAD
    player = [arguments.engine, condition.control]
    command: list[str | Path] = [
        *(ROOT / "scripts/match", "--pgn", arguments.pgn),
        *("--games", str(max(2, round(condition.games * arguments.scale)))),
        condition.openings,
        ",".join([*player, "name=cecp", *condition.cecp]),
        ",".join([*player, "name=uci", "proto=uci", *condition.uci]),
        *("-concurrency", str(concurrency), *condition.flags),
    ]
    games, faults, late = 0, [], 0
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as match:
        assert match.stdout
        memory = MemoryWatch(match.pid)
        for line in match.stdout:
            if line.startswith("Finished game"):
                games += 1
                memory.sample()
            elif "FAULT: time forfeit" in line:
                late += int(line.split()[0])
            elif re.search("FAULT|Unfinished|Warning|^match: (?!some games)", line):
                faults.append(line.strip())
    if games == 0:
        sys.exit("\n".join([f"error: no game was played of {condition.name}", *faults]))

    row = [condition.name, games, len(faults), late]
    row += [f"{size:.1f}" for size in (memory.peak, memory.growth(), memory.leak())]
    print("|", " | ".join(map(str, row)), "|", *faults, flush=True)
    return (
        not faults
        and (arguments.overload or late == 0)
        and 0 < memory.peak <= MOST_MEGABYTES
        and memory.leak() <= MOST_LEAKED_MEGABYTES
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of public test data")
    parser.add_argument("--engine", default=f"{ROOT}/target/release/rocada")
    parser.add_argument("--scale", type=float, default=1, help="times 500 games")
    parser.add_argument(
        "--overload", action="store_true", help=f"play {OVERLOAD} games on each core"
    )
    parser.add_argument("--pgn", type=Path, default=Path("soak.pgn"))
    parser.add_argument("--only", default="", help="a part of a condition's name")
    arguments = parser.parse_args()

    print("| Condition | Games | Faults | Late | Peak MB | Growth MB | Steady MB |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        start = Path(folder) / "start.epd"
        start.write_text(START)
        results = [
            play(condition, arguments)
            for condition in conditions(arguments.data.resolve(), start)
            if arguments.only in condition.name
        ]
    if not results:
        parser.error(f"no condition has {arguments.only!r} in its name")
    if not all(results):
        sys.exit(f"error: the soak failed; its games are in {arguments.pgn}")


if __name__ == "__main__":
    main()
