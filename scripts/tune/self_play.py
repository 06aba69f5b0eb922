"""Games of Rocada against itself, with no referee.

At a few milliseconds a move, a referee takes about as long as the players. Over CECP the engine
keeps its own clock and announces the result, so all that is left is to pass the moves on.
"""

import subprocess
from typing import Self

# A game is over once both players agree on such a score for this many plies.
WON_SCORE, WON_PLIES = 300, 4
DRAWN_SCORE, DRAWN_PLIES = 10, 12
FIRST_DRAWN_PLY = 40
WHITE_LEADS = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}


class Player:
    def __init__(self, engine: str, nodes: int) -> None:
        """Its clock starts with `nodes`, and gains a hundredth of them with each move."""
        self.clock = f"nps {nodes // 100}\nlevel 0 1:40 1"
        self.process = subprocess.Popen(
            [engine],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            bufsize=1,
        )
        self.send("xboard\nprotover 2\nmemory 4")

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

    def set_options(self, options: dict[str, int]) -> None:
        self.send(
            "\n".join(f"option {name}={value}" for name, value in options.items())
        )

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
