#!/usr/bin/env python3
"""Has the levels mate a bare king that defends itself by the tablebases, from random positions."""

import argparse
import random
from collections import Counter
from pathlib import Path

import calibration
import chess.engine
import chess.syzygy

import chess

RATINGS = [400, 700, 1000, 1300, 1600, 2000]
# A level stops at its own number of nodes, long before this.
AMPLE = chess.engine.Limit(time=60)


def random_start(man: chess.PieceType, draw: random.Random) -> chess.Board:
    men = [chess.Piece(man, chess.WHITE), *map(chess.Piece.from_symbol, "Kk")]
    while True:
        board = chess.Board(None)
        board.set_piece_map(dict(zip(draw.sample(chess.SQUARES, 3), men, strict=True)))
        if board.is_valid():
            return board


def best_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    """With three men and no pawn, the distance to zeroing is the distance to mate."""

    def merit(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=merit)


def play_out(
    board: chess.Board,
    engine: chess.engine.SimpleEngine,
    tables: chess.syzygy.Tablebase,
) -> str:
    game = object()
    while not board.is_game_over():
        if board.is_repetition() or board.is_fifty_moves():
            return "shuffled"
        if board.turn == chess.BLACK:
            board.push(best_defence(board, tables))
        else:
            move = engine.play(board, AMPLE, game=game).move
            assert move, "the game is not over"
            board.push(move)
    return "mated" if board.is_checkmate() else "threw away"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("syzygy", type=Path, help="a folder with KQvK and KRvK")
    parser.add_argument(
        "--engine", type=Path, default=calibration.ROOT / "target/release/rocada"
    )
    parser.add_argument("--games", type=int, default=50, help="of each kind")
    arguments = parser.parse_args()

    rows = []
    draw = random.Random(1)
    with (
        chess.syzygy.open_tablebase(str(arguments.syzygy)) as tables,
        chess.engine.SimpleEngine.popen_uci(str(arguments.engine)) as engine,
    ):
        for elo in RATINGS:
            engine.configure({"UCI_LimitStrength": True, "UCI_Elo": elo, "Hash": 1})
            queen, rook = (
                Counter(
                    play_out(random_start(man, draw), engine, tables)
                    for _ in range(arguments.games)
                )
                for man in (chess.QUEEN, chess.ROOK)
            )
            both = queen + rook
            counts = queen["mated"], rook["mated"], both["threw away"], both["shuffled"]
            rows.append([str(number) for number in (elo, *counts)])
    header = ["Rating", "Mates with a queen", "Mates with a rook"]
    header += ["Stalemate, or the piece lost", "Fifty moves, or repetition"]
    print(calibration.table(header, rows))


if __name__ == "__main__":
    main()
