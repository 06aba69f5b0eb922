"""What the two match scripts share: their options, the stopwatch and the verdict."""

import argparse
import gc
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

OPPONENT_DEPTH = 4
PASS_MARK = 0.9


@dataclass
class Options:
    engine: Path
    quick: bool
    games: int
    move_time: float
    seed: int


def parse_options(description: str | None, quick_games: int) -> Options:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("engine", type=Path, help="the program to test")
    parser.add_argument(
        "--quick",
        action="store_true",
        help="play a few fast games and judge only their legality, not time or score",
    )
    parser.add_argument("--games", type=int, help="default: 60")
    parser.add_argument("--move-time", type=float, help="in seconds; default: 0.05")
    parser.add_argument("--seed", type=int, default=1, help="picks the openings")
    given = parser.parse_args()
    games, move_time = (quick_games, 0.005) if given.quick else (60, 0.05)
    games = games if given.games is None else given.games
    move_time = move_time if given.move_time is None else given.move_time
    if not given.engine.is_file():
        parser.error(f"there is no program at {given.engine}")
    if games < 1 or not move_time > 0:
        parser.error("--games and --move-time must be above zero")
    return Options(given.engine.resolve(), given.quick, games, move_time, given.seed)


@contextmanager
def stopwatch(times: list[float]) -> Iterator[None]:
    """Appends the duration of the block, without charging it for garbage collection."""
    gc.disable()
    started = time.perf_counter()
    try:
        yield
        times.append(time.perf_counter() - started)
    finally:
        gc.enable()


@dataclass
class Tally:
    """The results of the timed engine. An illegal move ends the match before this."""

    options: Options
    points: list[float] = field(default_factory=list)
    move_times: list[float] = field(default_factory=list)

    def add(self, points: float, description: str) -> None:
        self.points.append(points)
        result = {0.0: "loss", 0.5: "draw", 1.0: "win"}[points]
        print(f"game {len(self.points)}: {result} ({description})", flush=True)

    def verdict(self) -> int:
        """Prints the totals and returns the exit status."""
        wins, draws, losses = (self.points.count(points) for points in (1, 0.5, 0))
        score = sum(self.points) / len(self.points)
        late = sum(taken > self.options.move_time for taken in self.move_times)
        print(
            f"+{wins} ={draws} -{losses} ({score:.1%}), no illegal move, "
            f"{late} of {len(self.move_times)} moves late, "
            f"slowest {max(self.move_times) * 1000:.1f} ms"
        )
        return 0 if self.options.quick or (score >= PASS_MARK and late == 0) else 1
