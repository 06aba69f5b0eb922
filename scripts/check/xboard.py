#!/usr/bin/env python3
"""Works the real XBoard with its keyboard, and checks what it shows and saves.

Run it under a display of its own: xvfb-run -a scripts/check/xboard.py ENGINE. It needs xdotool.
Prints one line for each check, and exits with 1 if any failed.
"""

import argparse
import io
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import chess.pgn

T = TypeVar("T")

# Only a hang takes this long.
PATIENCE_SECONDS = 60
ENVIRONMENT = {**os.environ, "PATH": os.environ["PATH"] + ":/usr/games"}
ENGINE_MOVES_FIRST = ("-mode", "MachineWhite", "-depth", "4")
QUEEN_HANGS = "4k3/8/8/3q4/8/2N5/P7/4K3 w - - 0 1"
QUEEN_UP = "4k3/pppp4/8/8/8/8/PPPP4/3QK3 w - - 0 1"
BISHOP_AGAINST_KNIGHT = "4kb2/8/8/8/8/8/8/4KN2 w - - 0 1"


def wait_for(what: str, look: Callable[[], T | None]) -> T:
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise AssertionError(f"never saw {what}")
        time.sleep(0.05)
    return seen


def xdotool(*words: str) -> str:
    return subprocess.run(
        ["xdotool", *words], capture_output=True, text=True, check=False
    ).stdout


def read(path: Path) -> str:
    return path.read_text(errors="replace") if path.exists() else ""


@dataclass
class XBoard:
    """A running XBoard, whose log has every line to and from the engine."""

    folder: Path
    log_read: int = 0

    def hears(self, pattern: str) -> re.Match[str]:
        """The next line of the log that has `pattern`."""
        expression = re.compile(pattern, re.MULTILINE)
        found = wait_for(
            pattern, lambda: expression.search(read(self.folder / "log"), self.log_read)
        )
        self.log_read = found.end()
        return found

    def window(self, title: str) -> str:
        search = ["search", "--onlyvisible", "--name", title]
        return wait_for(f"a window {title}", lambda: xdotool(*search).split())[0]

    def press(self, *keys: str) -> None:
        board = self.window("Rocada|start")
        xdotool("windowfocus", "--sync", board, "key", "--delay", "100", *keys)

    def saved_game(self) -> str:
        return wait_for("a saved game", lambda: read(self.folder / "saved.pgn"))


@contextmanager
def xboard(engine: str, *flags: str, start: str = "") -> Iterator[XBoard]:
    """XBoard with its default settings, at `start`, which is a FEN or the moves of a game."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "start").write_text(start + "\n")
        load = ["-lpf" if "/" in start else "-lgf", "start"] if start else []
        command = ["xboard", "-fcp", engine, *load, "-sgf", "saved.pgn", *flags]
        command += ["-debug", "-nameOfDebugFile", "log", "-soundMove", ""]
        with subprocess.Popen(
            command,
            cwd=folder,
            env={**ENVIRONMENT, "HOME": name},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        ) as process:
            try:
                running = XBoard(folder)
                running.hears("accepted done")
                yield running
            finally:
                os.killpg(process.pid, signal.SIGKILL)


def saves_an_analysed_game_with_clean_moves(engine: str) -> None:
    flags = ["-mode", "AnalyzeFile", "-timeDelay", "0.5"]
    with xboard(engine, *flags, start="1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *") as gui:
        gui.hears(">first : exit")
        gui.press("ctrl+q")
        text = gui.saved_game()
    game = chess.pgn.read_game(io.StringIO(text))
    assert game and not game.errors, text
    variations = re.findall(r"\(([^)]*)\)", text)
    assert variations, text
    san = r"O-O(-O)?|[KQRBN][a-h1-8]{0,2}x?[a-h][1-8]|([a-h]x)?[a-h][1-8](=[QRBN])?"
    # A last ! or ? is the protocol's mark of a bound.
    for word in " ".join(it.rstrip("!?") for it in variations).split():
        assert re.fullmatch(f"({san})[+#]?", word), text


def shows_the_current_move_in_analysis(engine: str) -> None:
    with xboard(engine, "-mode", "Analysis") as gui:
        left = gui.hears(r"<first : stat01: \d+ \d+ \d+ (\d+) 20 \S+$")[1]
        assert int(left) < 20, left


def gives_a_hint_with_its_reason(engine: str) -> None:
    with xboard(engine, start=QUEEN_HANGS) as gui:
        gui.hears("pong")
        # Hint has no shortcut, and is the seventh item of the menu Engine.
        gui.press("alt+n", "Home", *["Down"] * 6, "Return")
        gui.hears(r"<first : telluser Try Nxd5\. .*queen")
        gui.window("^Note$")


def declines_a_draw_with_a_word(engine: str) -> None:
    with xboard(engine, *ENGINE_MOVES_FIRST, start=QUEEN_UP) as gui:
        gui.hears("<first : move")
        gui.press("F6")
        gui.hears("<first : tellopponent Rocada declines")
        gui.window("^Note$")


def accepts_a_dead_draw_at_once(engine: str) -> None:
    with xboard(engine, *ENGINE_MOVES_FIRST, start=BISHOP_AGAINST_KNIGHT) as gui:
        gui.hears("<first : move")
        gui.press("F6")
        assert "{Draw agreed} 1/2-1/2" in gui.saved_game(), gui.saved_game()


def saves_its_rating_in_its_name(engine: str) -> None:
    with xboard(engine, "-firstOptions", "UCI_Elo=800") as gui:
        gui.window(r"\(800 Elo\)")
        gui.press("ctrl+w")
        gui.hears("<first : move")
        gui.press("F9")
        white = re.search(r'\[White "(.*)"', gui.saved_game())
        assert white and white[1].endswith(" (800 Elo)"), gui.saved_game()


def pauses_and_resumes(engine: str) -> None:
    with xboard(engine, "-st", "60", "-timeDelay", "0", start="1. e4 e5 *") as gui:
        gui.hears("pong 2")
        gui.press("ctrl+w")
        gui.hears(r"<first : 5 ")
        gui.press("Pause")
        gui.hears(">first : pause")
        gui.press("Pause")
        gui.hears(">first : resume")
        gui.hears(r"<first : 1 ")
        gui.press("ctrl+m")
        gui.hears("<first : move")


CHECKS: list[Callable[[str], None]] = [
    saves_an_analysed_game_with_clean_moves,
    shows_the_current_move_in_analysis,
    gives_a_hint_with_its_reason,
    declines_a_draw_with_a_word,
    accepts_a_dead_draw_at_once,
    saves_its_rating_in_its_name,
    pauses_and_resumes,
]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", type=Path, help="the path of the rocada binary")
    engine = parser.parse_args().engine
    if not engine.is_file():
        parser.error(f"there is no engine at {engine}")
    for program in ["xboard", "xdotool"]:
        if not shutil.which(program, path=ENVIRONMENT["PATH"]):
            parser.error(f"cannot find {program}")

    failures = 0
    for check in CHECKS:
        try:
            check(str(engine.resolve()))
            verdict = "ok"
        except AssertionError as error:
            verdict, failures = f"FAILED: {error}", failures + 1
        print(f"{check.__name__.replace('_', ' ')}: {verdict}", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
