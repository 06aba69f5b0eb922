"""Games of Rocada against itself, with no referee.

At a few milliseconds a move, a referee takes about as long as the players. Over CECP the engine
keeps its own clock and announces the result, so all that is left is to pass the moves on.
"""

import argparse
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from typing import Self

# A game is over once both players agree on such a score for this many plies.
WON_SCORE, WON_PLIES = 190, 4
DRAWN_SCORE, DRAWN_PLIES = 28, 6
FIRST_DRAWN_PLY = 16
FEWEST_NODES = 10_000
WHITE_LEADS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


class Player:
    def __init__(self, engine: str, nodes: int) -> None:
        """Its clock starts with `nodes`, and gains a hundredth of them with each move."""
        increment = nodes // 100
        self.clock = f"nps {increment}\nlevel 0 1:40 1"
        self.control = f"{nodes}+{increment} nodes"
        self.process = subprocess.Popen(
            [engine],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self.send("xboard\nprotover 2\nmemory 8")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate()

    def send(self, commands: str) -> None:
        print(commands, file=self.process.stdin)

    def receive(self) -> list[str]:
        assert self.process.stdout
        line = self.process.stdout.readline()
        if not line or line.startswith(("Error", "Illegal", "tellusererror")):
            raise ValueError(f"the engine failed: {line.strip() or 'it ended'}")
        return line.split()

    def set_options(self, settings: Iterable[str]) -> None:
        """Each is `NAME=VALUE`."""
        for setting in settings:
            self.send(f"option {setting}")

    def set_up(self, fen: str) -> None:
        self.send(f"new\nforce\nsetboard {fen}\n{self.clock}\npost\nping 1")
        while self.receive()[0] != "pong":
            pass

    def answer(self, command: str) -> tuple[str, int]:
        """Its move or the game's result, and its score."""
        self.send(command)
        score = 0
        while (words := self.receive())[0] not in ("move", *WHITE_LEADS):
            if words[0].isdigit():
                score = int(words[1])
        return words[words[0] == "move"], score


def play_game(first: Player, second: Player, fen: str) -> int:
    """1 if `first`, which moves first, wins; -1 if it loses."""
    first.set_up(fen)
    second.set_up(fen)
    second.send("playother")
    command, scores = "go", list[int]()
    while True:
        player, sign = (second, -1) if len(scores) % 2 else (first, 1)
        move, score = player.answer(command)
        if move in WHITE_LEADS:
            return WHITE_LEADS[move] * (1 if fen.split()[1] == "w" else -1)
        scores.append(sign * score)
        for winner in (1, -1):
            if (
                sum(winner * each >= WON_SCORE for each in scores[-WON_PLIES:])
                == WON_PLIES
            ):
                return winner
        if (
            len(scores) >= FIRST_DRAWN_PLY
            and max(map(abs, scores[-DRAWN_PLIES:])) <= DRAWN_SCORE
        ):
            return 0
        command = f"usermove {move}"


def play_pair(first: Player, second: Player, fen: str) -> int:
    """The wins less the losses of `first`, with each colour in turn."""
    return play_game(first, second, fen) - play_game(second, first, fen)


def read_openings(path: Path) -> list[str]:
    lines = path.read_text(encoding="utf-8-sig").splitlines()
    openings = [line.strip() for line in lines if line.strip()]
    if not openings:
        raise ValueError(f"{path} holds no opening")
    return openings


def clock_nodes(text: str) -> int:
    if int(text) < FEWEST_NODES:
        raise argparse.ArgumentTypeError(f"must be at least {FEWEST_NODES}")
    return int(text)


def add_table_arguments(
    parser: argparse.ArgumentParser, games: int, nodes: int
) -> None:
    parser.add_argument("openings", type=Path, help="a file with a FEN on each line")
    parser.add_argument("log", type=Path)
    parser.add_argument(
        "--games", type=int, default=games, help="counting those in the log"
    )
    parser.add_argument(
        "--nodes",
        type=clock_nodes,
        default=nodes,
        help="on each clock at the start; every move adds a hundredth of that",
    )
    parser.add_argument("--concurrency", type=int, default=os.cpu_count())


def run_tables(play: Callable[[threading.Event], None], count: int) -> None:
    """Runs `play` so many times at once. A fault or an interrupt sets its event."""
    is_stopped = threading.Event()
    with ThreadPoolExecutor(count) as pool:
        tables = [pool.submit(play, is_stopped) for _ in range(count)]
        try:
            for table in as_completed(tables):
                table.result()
        finally:
            is_stopped.set()


def run_script(main: Callable[[], None]) -> None:
    """Ends on bad input or an interrupt without a traceback."""
    try:
        main()
    except (OSError, ValueError) as error:
        sys.exit(f"{Path(sys.argv[0]).name}: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
