"""The kernels' games against python-chess. See test_student.py for how to run them."""

import tempfile
import unittest
from pathlib import Path

import numpy as np
from games import Games
from layers import continued_state
from pool import generate
from student import TRIES, Student
from test_student import SHIPPED, TRAINER, device_for

import chess

WIDTH = int.from_bytes(SHIPPED.read_bytes()[12:16], "little")
GAMES = 64


def board_of(sample):
    """With every castling right that the men allow."""
    board, pieces = chess.Board(None), int.from_bytes(sample[8:24], "little")
    for square in chess.SquareSet(int.from_bytes(sample[:8], "little")):
        board.set_piece_at(square, chess.Piece(pieces % 16 // 2 + 1, pieces % 2 == 0))
        pieces //= 16
    board.set_castling_fen("KQkq")
    return board


def sample_of(men):
    board = chess.BaseBoard(men)
    pieces = sum(
        (2 * piece.piece_type - 1 - piece.color) << 4 * place
        for place, (_, piece) in enumerate(sorted(board.piece_map().items()))
    )
    kings = bytes([board.king(chess.WHITE), board.king(chess.BLACK), 0, 0])
    content = board.occupied.to_bytes(8, "little") + pieces.to_bytes(16, "little")
    return np.frombuffer(content + kings, np.uint8)


def moves_by_result(board):
    moves = {}
    for move in board.legal_moves:
        after = board.mirror()
        after.push(
            chess.Move(move.from_square ^ 56, move.to_square ^ 56, move.promotion)
        )
        moves[after.board_fen()] = move
    return moves


class GamesTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.device = device_for(WIDTH)
        cls.student = Student(
            cls.device, WIDTH, GAMES, continued_state(TRAINER, SHIPPED, WIDTH)
        )

    def tried(self, games):
        """For each game's last move: the positions after its trials, and the quiet ones after those."""
        trials, leaves = map(self.device.to_host, (games.trials, games.leaves))
        return [
            {
                board_of(trial).board_fen(): board_of(leaves[leaf]).board_fen()
                for trial in of_game
                for plies, leaf in [trial[28:36].view("<i4")]
                if plies
            }
            for of_game in trials.reshape(GAMES, TRIES, -1)
        ]

    def lines_from(self, men):
        games = Games(self.student, sample_of(men)[None].copy(), 1)
        games.play()
        games.play()
        moves = moves_by_result(board_of(sample_of(men)))
        return {moves[after].uci(): end for after, end in self.tried(games)[0].items()}

    def test_moves_are_legal_and_so_are_the_positions_kept(self):
        with tempfile.TemporaryDirectory() as folder:
            command = [TRAINER, "generate", "--starts"]
            starts = generate(command, Path(folder, "shard"), 1, 256)
        games, moves, kept = Games(self.student, starts, 1), 0, []
        games.play()
        for ply in range(160):
            before = self.device.to_host(games.games)
            samples = self.device.to_host(games.play())
            if ply % 20 == 0:
                kept += [(board_of(sample), sample) for sample in samples]
                for game, tried in zip(before, self.tried(games)):
                    legal = moves_by_result(board_of(game))
                    self.assertLessEqual(set(tried), set(legal))
                    moves += len(tried)
        self.assertGreater(moves, 8 * GAMES * 10)
        self.assertGreater(games.begun.item(), 2 * GAMES)
        self.assertGreater(len(kept), 8 * GAMES)
        for board, sample in kept:
            self.assertFalse(board.is_check() or board.was_into_check())
            self.assertEqual(bytes(sample_of(board.board_fen())), bytes(sample))

    def test_a_king_castles_but_not_through_check(self):
        moves = self.lines_from("1k1r4/8/8/8/8/8/P6P/R3K2R")
        self.assertIn("e1g1", moves)
        self.assertNotIn("e1c1", moves)

    def test_a_move_that_loses_more_than_a_pawn_is_not_tried(self):
        moves = self.lines_from("3r2k1/8/2p5/3p4/4N3/8/2P5/3R2K1")
        self.assertLessEqual({"c2c4", "e4c5"}, set(moves))
        self.assertNotIn("d1d5", moves)

    def test_a_move_is_judged_after_the_captures_that_it_allows(self):
        moves = self.lines_from("6k1/8/8/3p4/4N3/8/P7/6K1")
        self.assertEqual(moves["a2a3"], "6k1/8/8/8/4p3/P7/8/6K1")

    def test_the_student_takes_a_queen_that_hangs(self):
        start = sample_of("6k1/5ppp/8/3q4/8/2N5/5PPP/6K1")
        games = Games(self.student, start[None].copy(), 1)
        games.play()
        games.play()
        ends = {board_of(game).board_fen() for game in self.device.to_host(games.games)}
        self.assertEqual(ends, {"6k1/5ppp/8/8/3n4/8/5PPP/6K1"})
