"""Plays rocada-draughts on a clock against itself at depth 4.

pydraughts is both the Hub client and the referee. Each opening is played with both colours.
"""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from draughts import BLACK, WHITE, Board  # type: ignore[import-untyped, unused-ignore]
from draughts.engine import HubEngine  # type: ignore[import-untyped, unused-ignore]
from matches import OPPONENT_DEPTH, Options, Tally, parse_options, stopwatch

START = "W" + "b" * 20 + "e" * 10 + "w" * 20


@contextmanager
def start_engine(options: Options) -> Iterator[HubEngine]:
    engine = HubEngine([str(options.engine), "hub", "--seed", str(options.seed)])
    try:
        engine.configure({"variant": "normal", "threads": "1"})
        engine.init()
        engine.ping()
        yield engine
    finally:
        engine.p.communicate("quit\n", timeout=10)


def push(board: Board, hub_move: str) -> None:
    """Plays a move, or ends the match if the referee does not allow it."""

    def squares(move: str) -> tuple[list[str], set[str]]:
        parts = move.replace("-", "x").split("x")
        return parts[:2], set(parts[2:])

    for legal in board.legal_moves():
        if squares(legal.hub_move) == squares(hub_move):
            board.push(legal)
            return
    sys.exit(f"illegal move {hub_move} in {board.fen}")


def openings(seed: int) -> list[list[str]]:
    """Every pair of first moves, shuffled, except those that leave a capture."""
    board = Board()
    found = []
    for first in board.legal_moves():
        board.push(first)
        for second in board.legal_moves():
            board.push(second)
            if not board.legal_moves()[0].has_captures:
                found.append([first.hub_move, second.hub_move])
            board.pop()
        board.pop()
    random.Random(seed).shuffle(found)
    return found


def play(
    timed: HubEngine, fixed: HubEngine, opening: list[str], colour: int, tally: Tally
) -> None:
    board = Board()
    for move in opening:
        push(board, move)
    while (winner := board.winner()) is None:
        moves = " ".join(played.hub_move for played in board.move_stack)
        if board.turn == colour:
            with stopwatch(tally.move_times):
                move, _ = timed.go(START, moves, movetime=tally.options.move_time)
        else:
            move, _ = fixed.go(START, moves, depth=OPPONENT_DEPTH)
        push(board, move)
    side = "White" if colour == WHITE else "Black"
    tally.add(
        0.5 if winner == 0 else float(winner == colour),
        f"{side} after {' '.join(opening)}, {len(board.move_stack)} plies",
    )


def main() -> int:
    options = parse_options(__doc__, quick_games=2)
    tally = Tally(options)
    book = openings(options.seed)
    with start_engine(options) as timed, start_engine(options) as fixed:
        for game in range(options.games):
            colour = BLACK if game % 2 else WHITE
            play(timed, fixed, book[game // 2 % len(book)], colour, tally)
    return tally.verdict()


if __name__ == "__main__":
    sys.exit(main())
