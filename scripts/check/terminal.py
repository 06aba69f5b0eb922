#!/usr/bin/env python3
"""Runs `play` and `drill` on a pseudo-terminal, for what they do only with a person at the keys."""

import argparse
import os
import pty
import select
import tempfile
from pathlib import Path

# Only a hang takes this many seconds.
PATIENCE = 60
CTRL_C = "\x03"
QUESTION = "Discard it? [y/N]"
BEFORE_QH4 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R b KQkq - 1 2"


class Game:
    def __init__(self, engine: Path, *flags: str, command: str = "play") -> None:
        self.pid, self.terminal = pty.fork()
        if self.pid == 0:
            environment = {**os.environ, "TERM": "xterm"}
            os.execve(engine, [str(engine), command, *flags], environment)
        self.unread = b""

    def expect(self, text: str) -> None:
        while text.encode() not in self.unread:
            ready, _, _ = select.select([self.terminal], [], [], PATIENCE)
            assert ready, f"{text!r} does not come after {self.unread!r}"
            self.unread += os.read(self.terminal, 4096)
        self.unread = self.unread.partition(text.encode())[2]

    def type(self, keys: str) -> None:
        os.write(self.terminal, keys.encode())

    def answer(self, prompt: str, keys: str) -> None:
        """The line editor switches bracketed paste on once it reads the keys."""
        self.expect("\x1b[?2004h")
        self.expect(prompt)
        self.type(keys)

    def expect_exit(self) -> None:
        assert os.waitpid(self.pid, 0)[1] == 0


def an_unsaved_game_is_guarded(engine: Path, file: Path) -> None:
    game = Game(engine, "--option", "Human Pace=false")
    game.answer("1. ", f"save {file}\r")
    game.answer("1. ", "e4\r")
    for keys in ["quit\r", "new\r", "rematch\r", f"load {file}\r", CTRL_C]:
        game.answer("2. ", keys)
        game.answer(QUESTION, "\r")
    game.answer("2. ", "new\r")
    game.answer(QUESTION, "y\r")
    game.answer("1. ", "d4\r")
    game.answer("2. ", f"save {file}.2\r")
    game.answer("2. ", "quit\r")
    game.expect_exit()


def ctrl_c_asks_while_rocada_thinks(engine: Path) -> None:
    game = Game(engine, "--level", "20", "--time", "1000")
    game.answer("1. ", "e4\r")
    game.expect("a  b  c")
    game.type(CTRL_C)
    game.answer(QUESTION, "y\r")
    game.expect_exit()


def the_flag_falls_at_the_prompt(engine: Path) -> None:
    game = Game(engine, "--clock", "0.01")
    game.expect("Your time is up")
    game.type("\r")
    game.expect("White ran out of time")
    game.answer("> ", "quit\r")
    game.expect_exit()


def the_coach_offers_a_move_back(engine: Path) -> None:
    game = Game(engine, "--coach", "--black", "--depth", "4", "--fen", BEFORE_QH4)
    game.answer("2... ", "Qh4\r")
    game.answer("Take it back?", "\r")
    game.answer("2... ", "Qh4\r")
    game.answer("Take it back?", "n\r")
    game.answer("3... ", CTRL_C)
    game.answer(QUESTION, CTRL_C)
    game.expect_exit()


def a_failed_puzzle_is_asked_again(engine: Path, file: Path) -> None:
    file.write_text("6k1/5ppp/8/8/8/8/5PPP/R5K1 w - - bm Ra8#;\n")
    drill = Game(engine, str(file), command="drill")
    for keys, reply in [
        ("h3", "Not h3"),
        ("hint", "Move the rook on a1"),
        ("Ra8", "again"),
    ]:
        drill.answer("1. ", f"{keys}\r")
        drill.expect(reply)
    drill.answer("1. ", "Ra8\r")
    drill.expect("You solved 0 of 1 at the first try")
    drill.expect_exit()

    drill = Game(engine, str(file), command="drill")
    drill.answer("1. ", CTRL_C)
    drill.expect_exit()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path)
    engine = parser.parse_args().engine
    with tempfile.TemporaryDirectory() as folder:
        an_unsaved_game_is_guarded(engine, Path(folder, "game.pgn"))
        a_failed_puzzle_is_asked_again(engine, Path(folder, "puzzle.epd"))
    ctrl_c_asks_while_rocada_thinks(engine)
    the_flag_falls_at_the_prompt(engine)
    the_coach_offers_a_move_back(engine)
    print("play and drill behave at a terminal")


if __name__ == "__main__":
    main()
