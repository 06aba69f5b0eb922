"""Plays rocada-uttt on a clock against itself at depth 4.

The referee has its own copy of the rules. Each opening is played with both sides, and the
openings alternate between the dialects of theaigames and Riddles.io.
"""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from matches import OPPONENT_DEPTH, Options, Tally, parse_options, stopwatch

OPENING_PLIES = 4
ROWS = [(0, 1, 2), (3, 4, 5), (6, 7, 8)]
LINES = [*ROWS, *zip(*ROWS, strict=True), (0, 4, 8), (2, 4, 6)]
# The symbols for the first player, the second player and nobody.
DIALECTS = {"theaigames": "120", "Riddles.io": "01."}
NOBODY = 2

Cell = tuple[int, int]  # column, row
CELLS = [(column, row) for row in range(9) for column in range(9)]


def board_of(cell: Cell) -> int:
    return cell[1] // 3 * 3 + cell[0] // 3


def place_in_board(cell: Cell) -> int:
    return cell[1] % 3 * 3 + cell[0] % 3


def line_owner(grid: list[int]) -> int:
    owners = (grid[a] for a, b, c in LINES if grid[a] == grid[b] == grid[c] != NOBODY)
    return next(owners, NOBODY)


@dataclass
class Game:
    boards: list[list[int]] = field(
        default_factory=lambda: [[NOBODY] * 9 for _ in range(9)]
    )
    moves: list[Cell] = field(default_factory=list)

    def owner(self, cell: Cell) -> int:
        return self.boards[board_of(cell)][place_in_board(cell)]

    def large_board(self) -> list[int]:
        return [line_owner(board) for board in self.boards]

    def legal_moves(self) -> list[Cell]:
        large = self.large_board()
        if line_owner(large) != NOBODY:
            return []
        free = [c for c in CELLS if self.owner(c) == large[board_of(c)] == NOBODY]
        target = place_in_board(self.moves[-1]) if self.moves else None
        return [cell for cell in free if board_of(cell) == target] or free

    def play(self, cell: Cell) -> None:
        if cell not in self.legal_moves():
            sys.exit(f"illegal move {cell} after {self.moves}")
        self.boards[board_of(cell)][place_in_board(cell)] = len(self.moves) % 2
        self.moves.append(cell)

    def request(self, symbols: str, milliseconds: int) -> str:
        playable = {board_of(cell) for cell in self.legal_moves()}
        cells = (symbols[self.owner(cell)] for cell in CELLS)
        boards = (
            "-1" if board in playable else symbols[owner]
            for board, owner in enumerate(self.large_board())
        )
        return (
            f"update game round {len(self.moves) // 2 + 1}\n"
            f"update game field {','.join(cells)}\n"
            f"update game macroboard {','.join(boards)}\n"
            f"action move {milliseconds}\n"
        )


@contextmanager
def start_bot(
    options: Options, symbols: str, side: int, milliseconds: int, *arguments: str
) -> Iterator[Callable[[str], Cell]]:
    """Yields a function that sends a request and returns the bot's move."""
    command = [str(options.engine), "--seed", str(options.seed), *arguments]
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.STDOUT, text=True
    ) as bot:

        def ask(request: str) -> Cell:
            assert bot.stdin and bot.stdout
            print(request, end="", file=bot.stdin, flush=True)
            match bot.stdout.readline().split():
                case ["place_move", column, row]:
                    return int(column), int(row)
                case answer:
                    sys.exit(f"expected a move, not {' '.join(answer)!r}")

        # The protocol has no handshake, so an untimed move shows that the bot has started.
        ask(
            f"settings timebank {milliseconds}\n"
            f"settings time_per_move {milliseconds}\n"
            f"settings player_names player{symbols[0]},player{symbols[1]}\n"
            f"settings your_bot player{symbols[side]}\n"
            f"settings your_botid {symbols[side]}\n" + Game().request(symbols, 0)
        )
        yield ask


def play(opening: int, side: int, tally: Tally) -> None:
    options = tally.options
    dialect, symbols = list(DIALECTS.items())[opening % len(DIALECTS)]
    game = Game()
    chooser = random.Random(f"{options.seed} {opening}")
    for _ in range(OPENING_PLIES):
        game.play(chooser.choice(game.legal_moves()))

    clock, ample = round(options.move_time * 1000), 60_000
    depth = f"--depth={OPPONENT_DEPTH}"
    with (
        start_bot(options, symbols, side, clock) as timed,
        start_bot(options, symbols, 1 - side, ample, depth) as fixed,
    ):
        while game.legal_moves():
            if len(game.moves) % 2 == side:
                request = game.request(symbols, clock)
                with stopwatch(tally.move_times):
                    cell = timed(request)
            else:
                cell = fixed(game.request(symbols, ample))
            game.play(cell)
    winner = line_owner(game.large_board())
    tally.add(
        0.5 if winner == NOBODY else float(winner == side),
        f"{'XO'[side]}, {dialect}, {len(game.moves)} plies",
    )


def main() -> int:
    tally = Tally(parse_options(__doc__, quick_games=4))
    for game in range(tally.options.games):
        play(game // 2, game % 2, tally)
    return tally.verdict()


if __name__ == "__main__":
    sys.exit(main())
