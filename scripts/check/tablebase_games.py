"""Random endings, which an engine must win as White while the tablebases defend."""

import random

import chess.engine
import chess.syzygy

import chess


def random_start(men: str, draw: random.Random) -> chess.Board:
    """`men` has their letters, as in a FEN."""
    while True:
        board = chess.Board(None)
        squares = draw.sample(chess.SQUARES, len(men))
        pieces = map(chess.Piece.from_symbol, men)
        board.set_piece_map(dict(zip(squares, pieces, strict=True)))
        if board.is_valid():
            return board


def best_defence(board: chess.Board, tables: chess.syzygy.Tablebase) -> chess.Move:
    """It puts off the next capture, pawn move or mate for as long as it can."""

    def merit(move: chess.Move) -> tuple[int, int]:
        after = board.copy(stack=False)
        after.push(move)
        return -tables.probe_wdl(after), tables.probe_dtz(after)

    return max(board.legal_moves, key=merit)


def play_out(
    board: chess.Board,
    engine: chess.engine.SimpleEngine,
    limit: chess.engine.Limit,
    tables: chess.syzygy.Tablebase,
) -> str:
    game = object()
    while not board.is_game_over():
        if board.is_repetition() or board.is_fifty_moves():
            return "shuffled"
        if board.turn == chess.BLACK:
            board.push(best_defence(board, tables))
        else:
            move = engine.play(board, limit, game=game).move
            assert move, "the game is not over"
            board.push(move)
    return "mated" if board.result() == "1-0" else "threw away"
