#!/usr/bin/env python3
"""Has the levels mate a bare king that defends itself by the tablebases, from random positions."""

import argparse
import random
from collections import Counter
from pathlib import Path

import chess.engine
import chess.syzygy
from tablebase_games import play_out, random_start

RATINGS = [400, 700, 1000, 1300, 1600, 2000]
# A level stops at its own number of nodes, long before this.
AMPLE = chess.engine.Limit(time=60)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument("syzygy", type=Path, help="a folder with KQvK and KRvK")
    parser.add_argument("--games", type=int, default=50, help="of each kind")
    arguments = parser.parse_args()

    print("| Rating | Mates with a queen | Mates with a rook", end=" ")
    print("| Stalemate, or the piece lost | Fifty moves, or repetition |")
    print("|---|---|---|---|---|")
    draw = random.Random(1)
    with (
        chess.syzygy.open_tablebase(str(arguments.syzygy)) as tables,
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
    ):
        for elo in RATINGS:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Hash": 1})
            queen, rook = (
                Counter(
                    play_out(random_start(men, draw), engine, AMPLE, tables)
                    for _ in range(arguments.games)
                )
                for men in ("QKk", "RKk")
            )
            both = queen + rook
            counts = queen["mated"], rook["mated"], both["threw away"], both["shuffled"]
            print("|", " | ".join(map(str, (elo, *counts))), "|")


if __name__ == "__main__":
    main()
