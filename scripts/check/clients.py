#!/usr/bin/env python3
"""Drive the engine through python-chess, the client under lichess-bot, on CECP and UCI.

Prints one line for each check, and exits with 1 if any failed.
"""

import argparse
import asyncio
import logging
import sys
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from pathlib import Path

import chess.engine
import chess.polyglot
from chess.engine import INFO_ALL, Limit, Mate, PlayResult

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
MATE_IN_TWO = "7k/8/5K2/8/8/8/8/R7 w - - 0 1"
HIDDEN_MATE_IN_THREE = "3K4/pp3B2/qrk5/bp2B3/1p1P4/1P6/5P2/8 w - - 0 1"
MATED = "R5k1/5ppp/8/8/8/8/8/4K3 b - - 1 1"
HOPELESS = "6k1/8/8/8/8/8/PPP5/KQR5 b - - 0 40"
BLOCKED = "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - - 0 60"
CASTLING_MATES_960 = "4rkr1/4p1p1/8/8/8/8/6P1/5KR1 w G - 0 1"
QUEEN_AGAINST_ROOK = "8/8/8/3kr3/8/8/8/KQ6 w - - 0 1"
SECONDS_PER_CHECK = 60


@dataclass
class Client:
    """A fresh engine process, and what a check needs to know about it."""

    engine: chess.engine.Protocol
    data: Path | None

    @property
    def is_uci(self) -> bool:
        return isinstance(self.engine, chess.engine.UciProtocol)

    async def configure(self, options: dict[str, str | int | bool]) -> None:
        """Sets options by their UCI names."""
        commands = {
            "Hash": "memory",
            "Threads": "cores",
            "SyzygyPath": "egtpath syzygy",
        }
        if not self.is_uci:
            options = {
                commands.get(name, name.replace(" ", "")): to
                for name, to in options.items()
            }
        await self.engine.configure(options)

    async def play(self, board: chess.Board, limit: Limit) -> PlayResult:
        return await self.engine.play(board, limit, info=INFO_ALL)

    async def play_on(self, board: chess.Board, limit: Limit, plies: int) -> None:
        """Has the engine play both sides. python-chess refuses an illegal move."""
        while board.ply() < plies and not board.is_game_over():
            board.push(move_of(await self.play(board, limit)))


class Skipped(Exception):
    """The check does not apply."""


class Complaints(logging.Handler):
    """Collects the warnings with which python-chess meets output that it cannot read."""

    def __init__(self) -> None:
        super().__init__(logging.WARNING)
        self.messages: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        message = record.getMessage()
        # It sends "." to end an analysis, and does not know the protocol's answer to that.
        if "'stat01: " not in message:
            self.messages.append(message)


def expect(condition: bool, seen: object) -> None:
    if not condition:
        raise AssertionError(f"unexpected: {seen}")


def move_of(result: PlayResult) -> chess.Move:
    if not result.move:
        raise AssertionError(f"no move: {result}")
    return result.move


def data_of(client: Client) -> Path:
    if client.data is None:
        raise Skipped("needs the public test data")
    return client.data


async def plays_a_game_and_takes_moves_back(client: Client) -> None:
    board = chess.Board()
    await client.play_on(board, Limit(depth=2), plies=120)
    for _ in range(3):
        board.pop()
    await client.play_on(board, Limit(depth=2), plies=board.ply() + 1)


async def obeys_limits(client: Client) -> None:
    board = chess.Board()
    move_of(await client.play(board, Limit(time=0.05)))
    info = (await client.play(board, Limit(depth=5, time=SECONDS_PER_CHECK))).info
    expect(info["depth"] == 5, info)
    info = (await client.play(board, Limit(depth=99, nodes=5000))).info
    expect(1000 < info["nodes"] < 10_000, info)


async def plays_on_a_clock_and_ponders(client: Client) -> None:
    board = chess.Board()
    clock, increment = 2.0, 0.02
    for turn in range(8):
        limit = Limit(
            white_clock=clock, black_clock=2, white_inc=increment, black_inc=increment
        )
        started = time.monotonic()
        result = await client.engine.play(board, limit, ponder=True)
        clock += increment - (time.monotonic() - started)
        board.push(move_of(result))
        if board.is_game_over():
            break
        expect(turn > 0 or result.ponder is not None, result)
        is_hit = turn % 2 == 0
        board.push(
            result.ponder if is_hit and result.ponder else next(iter(board.legal_moves))
        )
        if board.is_game_over():
            break
    move_of(await client.play(chess.Board(), Limit(white_clock=0, black_clock=0)))


async def analyses(client: Client) -> None:
    info = await client.engine.analyse(chess.Board(MATE_IN_TWO), Limit(depth=12))
    expect(info["score"].white() == Mate(2) and len(info["pv"]) == 3, info)
    info = await client.engine.analyse(chess.Board(MATED), Limit(depth=3))
    expect(info["score"].relative == Mate(0), info)

    board, quiet = chess.Board(MATE_IN_ONE), chess.Move.from_uci("e1d1")
    info = await client.engine.analyse(board, Limit(depth=3), root_moves=[quiet])
    expect(info["pv"][0] == quiet, info)
    info = await client.engine.analyse(board, Limit(depth=3))
    expect(info["score"].white() == Mate(1), info)


async def proves_mates(client: Client) -> None:
    if not client.is_uci:
        raise Skipped("CECP cannot ask for a mate")
    info = await client.engine.analyse(chess.Board(HIDDEN_MATE_IN_THREE), Limit(mate=3))
    expect(info["score"].white() == Mate(3) and len(info["pv"]) == 5, info)
    info = await client.engine.analyse(chess.Board(HIDDEN_MATE_IN_THREE), Limit(mate=2))
    expect(info["string"] == "there is no mate in 2", info)


async def reads_the_thinking_that_a_gui_gets(client: Client) -> None:
    if client.is_uci:
        raise Skipped("UCI has one form of it")
    client.engine.send_line("accepted ping")
    info = (await client.play(chess.Board(MATE_IN_TWO), Limit(depth=4))).info
    expect(info["depth"] == 4 and info["score"].white() == Mate(2), info)
    expect(info["nodes"] > 0 and len(info["pv"]) == 3 and "nps" not in info, info)


async def plays_chess960(client: Client) -> None:
    board = chess.Board(CASTLING_MATES_960, chess960=True)
    move = move_of(await client.play(board, Limit(depth=3)))
    expect(board.san(move) == "O-O#", move)
    board = chess.Board(
        "1r1k1r1r/pppppppp/8/8/8/8/PPPPPPPP/1R1K1R1R w FBfb - 0 1", chess960=True
    )
    board.push_san("O-O-O")
    await client.play_on(board, Limit(depth=2), plies=20)


async def takes_the_options_of_lichess_bot(client: Client) -> None:
    await client.configure(
        {
            "Move Overhead": 100,
            "Threads": 2,
            "Hash": 32,
            "SyzygyPath": "./syzygy/",
            "UCI_ShowWDL": True,
        }
    )
    info = (await client.play(chess.Board(), Limit(depth=6))).info
    expect(len(info["pv"]) > 1 and ("wdl" in info) == client.is_uci, info)


async def shows_several_lines(client: Client) -> None:
    board = chess.Board()
    if client.is_uci:
        lines = await client.engine.analyse(board, Limit(depth=5), multipv=4)
    else:
        # python-chess will not set this option over CECP, but it reads the lines.
        client.engine.send_line("option MultiPV=4")
        analysis = await client.engine.analysis(board, Limit(depth=6))
        lines = [line async for line in analysis if line.get("depth") == 5][::-1]
    scores = [line["score"].white() for line in lines]
    expect(len({line["pv"][0] for line in lines}) == 4, lines)
    expect(scores == sorted(scores, reverse=True), scores)


async def plays_weaker_on_request(client: Client) -> None:
    async def nodes_with(options: dict[str, str | int | bool]) -> int:
        await client.configure(options)
        await client.engine.configure(
            {"Clear Hash" if client.is_uci else "ClearHash": None}
        )
        return (await client.play(chess.Board(), Limit(depth=10))).info["nodes"]

    full = await nodes_with({"Level": 20})
    expect(await nodes_with({"Level": 1}) < full / 2, "Level")
    lowest = client.engine.options["UCI_Elo"].min or 0
    by_elo = await nodes_with(
        {"Level": 20, "UCI_LimitStrength": True, "UCI_Elo": lowest}
    )
    expect(by_elo < full / 2, "UCI_Elo")


async def matches_its_opponent(client: Client) -> None:
    async def nodes_against(rating: int | None) -> int:
        opponent = chess.engine.Opponent("Guest", None, rating, False)
        result = await client.engine.play(
            chess.Board(), Limit(depth=10), info=INFO_ALL, opponent=opponent
        )
        return result.info["nodes"]

    await client.configure({"Match Opponent": True})
    full = await nodes_against(None)
    expect(await nodes_against(400) < full / 2, "Match Opponent")
    if client.is_uci:
        await client.configure({"Skill Level": 0})
        expect(await nodes_against(None) < full / 2, "Skill Level")


async def scores_a_draw_by_contempt(client: Client) -> None:
    await client.configure({"Contempt": 50})
    info = (
        await client.play(chess.Board("7k/8/8/8/8/8/8/KR6 w - - 99 90"), Limit(depth=3))
    ).info
    expect(abs(info["score"].white().score(mate_score=10_000) + 50) <= 2, info)


async def resigns_and_agrees_draws(client: Client) -> None:
    limit = Limit(depth=3)
    result = await client.engine.play(chess.Board(HOPELESS), limit, draw_offered=True)
    # UCI does not pass the offer on.
    expect(result.draw_offered != client.is_uci and not result.resigned, result)
    await client.configure({"Offer Draws": True, "Draw Moves": 1, "Draw Score": 500})
    result = await client.play(chess.Board(BLOCKED), limit)
    has_offered = result.draw_offered or result.info.get("string") == "offer draw"
    expect(has_offered and result.move is not None, result)
    await client.configure({"Resign": True, "Resign Moves": 1})
    result = await client.play(chess.Board(HOPELESS), limit)
    expect(result.resigned or result.info.get("string") == "resign", result)


async def plays_from_a_book(client: Client) -> None:
    path = data_of(client) / "books" / "gnuchess.bin"
    await client.configure(
        {"BookFile": str(path), "OwnBook": True, "Book Choice": "Best"}
    )
    board = chess.Board()
    with chess.polyglot.open_reader(path) as book:
        for _ in range(6):
            weights = {entry.move: entry.weight for entry in book.find_all(board)}
            result = await client.play(board, Limit(depth=1))
            expect(weights.get(move_of(result)) == max(weights.values()), result)
            expect("nodes" not in result.info, result)
            board.push(move_of(result))


async def wins_from_the_tablebases(client: Client) -> None:
    await client.configure({"SyzygyPath": str(data_of(client) / "syzygy" / "tables")})
    board, limit = chess.Board(QUEEN_AGAINST_ROOK), Limit(nodes=500)
    info = (await client.play(board, limit)).info
    expect(info["tbhits"] > 0, info)
    await client.play_on(board, limit, plies=200)
    expect(board.is_checkmate(), board.fen())


Check = Callable[[Client], Awaitable[None]]
CHECKS: list[Check] = [
    plays_a_game_and_takes_moves_back,
    obeys_limits,
    plays_on_a_clock_and_ponders,
    analyses,
    proves_mates,
    reads_the_thinking_that_a_gui_gets,
    plays_chess960,
    takes_the_options_of_lichess_bot,
    shows_several_lines,
    plays_weaker_on_request,
    matches_its_opponent,
    scores_a_draw_by_contempt,
    resigns_and_agrees_draws,
    plays_from_a_book,
    wins_from_the_tablebases,
]


async def run(check: Check, protocol: str, command: str, data: Path | None) -> None:
    start = chess.engine.popen_uci if protocol == "uci" else chess.engine.popen_xboard
    transport, engine = await start(command)
    try:
        await check(Client(engine, data))
        await engine.quit()
        expect(await engine.returncode == 0, "the exit status")
    finally:
        transport.close()


async def run_all(command: str, data: Path | None) -> bool:
    complaints = Complaints()
    logging.getLogger("chess.engine").addHandler(complaints)
    all_passed = True
    for protocol in ["cecp", "uci"]:
        for check in CHECKS:
            complaints.messages.clear()
            try:
                await asyncio.wait_for(
                    run(check, protocol, command, data), SECONDS_PER_CHECK
                )
                expect(not complaints.messages, complaints.messages)
                verdict = "ok"
            except Skipped as reason:
                verdict = f"skipped: {reason}"
            except (
                AssertionError,
                KeyError,
                TimeoutError,
                chess.engine.EngineError,
            ) as error:
                verdict, all_passed = f"FAILED: {error!r}", False
            print(
                f"{protocol:4} {check.__name__.replace('_', ' ')}: {verdict}",
                flush=True,
            )
    return all_passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the path of the rocada binary")
    parser.add_argument(
        "data", type=Path, nargs="?", help="a folder with books/ and syzygy/tables/"
    )
    arguments = parser.parse_args()
    if not arguments.engine.is_file():
        parser.error(f"there is no engine at {arguments.engine}")
    return (
        0
        if asyncio.run(run_all(str(arguments.engine.resolve()), arguments.data))
        else 1
    )


if __name__ == "__main__":
    sys.exit(main())
