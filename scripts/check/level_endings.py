#!/usr/bin/env python3
"""Has the levels play won endings from random positions, against the tablebases' defence."""

import argparse
import random
from collections import Counter
from pathlib import Path

import chess.engine
import chess.syzygy
from tablebase_games import play_out, random_start

import chess

RATINGS = [400, 900, 1400, 2000, 2600]
ENDINGS = {
    "Queen": "QKk",
    "Rook": "RKk",
    "Bishop and knight": "BNKk",
    "Queen against rook": "QKkr",
}
LOST = "Queens or rooks lost to a bare king"
# Leaves out the wins in which the rook falls at once.
FEWEST_PLIES_TO_A_CAPTURE = 20
# A level stops at its own number of nodes, long before this.
AMPLE = chess.engine.Limit(time=60)


def won_start(
    men: str, draw: random.Random, tables: chess.syzygy.Tablebase
) -> chess.Board:
    fewest = FEWEST_PLIES_TO_A_CAPTURE if "r" in men else 1
    while True:
        board = random_start(men, draw)
        if tables.probe_dtz(board) >= fewest:
            return board


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument(
        "syzygy", type=Path, help="a folder with the tables of four men"
    )
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    arguments = parser.parse_args()

    header = ["Rating", *ENDINGS, "Stalemates", LOST]
    print("|", " | ".join(header), "|\n|" + "---|" * len(header))
    draw = random.Random(1)
    with (
        chess.syzygy.open_tablebase(str(arguments.syzygy)) as tables,
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
    ):
        for elo in RATINGS:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Hash": 1})
            counts = Counter[str]()
            for ending, men in ENDINGS.items():
                for _ in range(arguments.games):
                    board = won_start(men, draw, tables)
                    counts[ending] += play_out(board, engine, AMPLE, tables) == "mated"
                    counts["Stalemates"] += board.is_stalemate()
                    counts[LOST] += len(men) == 3 and board.is_insufficient_material()
            cells = [elo, *(counts[column] for column in header[1:])]
            print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
