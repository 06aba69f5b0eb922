#!/usr/bin/env python3
"""Has a UCI engine win endings without tablebases, and lists the positions where it fails."""

import argparse
import random
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import chess.engine
import chess.syzygy
from tablebase_games import play_out, random_start

import chess

WON = 2
LONG_WIN_PLIES = 45
RANDOM_PLIES = 4
WEAKER = chess.engine.Limit(nodes=500)

# A starting position, and whether the engine passed from it.
Trial = tuple[str, bool]


@dataclass
class Examiner:
    engine: chess.engine.SimpleEngine
    opponent: chess.engine.SimpleEngine
    limit: chess.engine.Limit
    tables: chess.syzygy.Tablebase
    draw: random.Random

    def won_start(self, men: str, suits: Callable[[chess.Board], bool]) -> chess.Board:
        while True:
            board = random_start(men, self.draw)
            if self.tables.probe_wdl(board) == WON and suits(board):
                return board

    def queen_against_rook(self) -> Trial:
        """Mates in a win that is 23 moves or more from the capture."""
        board = self.won_start(
            "KQkr", lambda board: self.tables.probe_dtz(board) >= LONG_WIN_PLIES
        )
        result = play_out(board.copy(), self.engine, self.limit, self.tables)
        return board.fen(), result == "mated"

    def pawn_against_rook(self) -> Trial:
        """Keeps the win with its first move, where it has no capture."""
        board = self.won_start(
            "KPkr", lambda board: not any(board.generate_legal_captures())
        )
        fen, move = board.fen(), self.engine.play(board, self.limit, game=object()).move
        assert move, "a won position has a move"
        board.push(move)
        return fen, self.tables.probe_wdl(board) == -WON

    def announced_mate(self) -> Trial:
        """Brings a mate nearer with every move, once it has announced it to a weaker search."""
        while True:
            board, game, mates = chess.Board(), object(), list[int | None]()
            while board.ply() < RANDOM_PLIES and not board.is_game_over():
                board.push(self.draw.choice(list(board.legal_moves)))
            fen = board.fen()
            while not board.is_game_over() and not board.is_repetition():
                if board.turn == chess.BLACK:
                    move = self.opponent.play(board, WEAKER, game=game).move
                else:
                    info = self.engine.analyse(board, self.limit, game=game)
                    move, mate = info["pv"][0], info["score"].white().mate()
                    if mates or (mate or 0) > 0:
                        mates.append(mate)
                assert move, "the game is not over"
                board.push(move)
            if mates:
                return fen, draws_nearer(mates) and board.result() == "1-0"


def draws_nearer(mates: list[int | None]) -> bool:
    """None stands for an ordinary score."""
    moves = [mate for mate in mates if mate and mate > 0]
    return mates == sorted(set(moves), reverse=True)


def count_passes(name: str, trials: int, trial: Callable[[], Trial]) -> bool:
    failures = [fen for fen, passed in (trial() for _ in range(trials)) if not passed]
    print(f"{name}: {trials - len(failures)} of {trials}", flush=True)
    for fen in failures:
        print(f"  failed from {fen}")
    return not failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine")
    parser.add_argument(
        "syzygy", type=Path, help="a folder with the tables of four men"
    )
    parser.add_argument("--nodes", type=int, default=25_000, help="for each move")
    arguments = parser.parse_args()

    with (
        chess.syzygy.open_tablebase(str(arguments.syzygy)) as tables,
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as engine,
        chess.engine.SimpleEngine.popen_uci(arguments.engine) as opponent,
    ):
        # Rocada breaks ties at random, which would make a failure hard to repeat.
        for player in (engine, opponent):
            if "Seed" in player.options:
                player.configure({"Seed": 1})
        limit = chess.engine.Limit(nodes=arguments.nodes)
        examiner = Examiner(engine, opponent, limit, tables, random.Random(1))
        results = [
            count_passes("Queen against rook", 12, examiner.queen_against_rook),
            count_passes("Pawn against rook", 300, examiner.pawn_against_rook),
            count_passes("Announced mates", 33, examiner.announced_mate),
        ]
    sys.exit(0 if all(results) else 1)


if __name__ == "__main__":
    try:
        main()
    except (OSError, chess.engine.EngineError) as error:
        sys.exit(f"error: {error}")
    except chess.syzygy.MissingTableError as error:
        sys.exit(f"error: {error.args[0]}")
