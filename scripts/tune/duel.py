#!/usr/bin/env python3
"""Plays two builds or settings of Rocada against each other, on clocks that count nodes.

The machine's load changes nothing for players with one thread. The results are added to a file as
PGN tags, which scripts/calibrate/elo.py reads. Run it again with the same file, and it carries on.
"""

import argparse
import random
import threading

from self_play import (
    WHITE_LEADS,
    Player,
    add_table_arguments,
    play_game,
    read_openings,
    run_script,
    run_tables,
)

RESULTS = {lead: result for result, lead in WHITE_LEADS.items()}


def seat(description: str, nodes: int) -> Player:
    engine, *options = description.split(",")
    player = Player(engine, nodes)
    player.set_options(options)
    return player


def record(mover: str, other: str, fen: str, lead: int, control: str) -> str:
    """A game without its moves. `lead` is that of `mover`, who moves first."""
    if fen.split()[1] != "w":
        mover, other, lead = other, mover, -lead
    tags = {"White": mover, "Black": other, "Result": RESULTS[lead], "FEN": fen}
    tags["TimeControl"] = control
    heading = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{heading}\n{RESULTS[lead]}\n\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "players",
        nargs=2,
        metavar="player",
        help="an engine, and options after commas: ./rocada,Threads=2",
    )
    add_table_arguments(parser, games=2000, nodes=2_400_000)
    arguments = parser.parse_args()
    names, log, nodes = arguments.players, arguments.log, arguments.nodes
    openings, lock = read_openings(arguments.openings), threading.Lock()
    earlier = log.read_text() if log.exists() else ""
    if earlier and not earlier.startswith('[White "'):
        raise ValueError(f"{log} is not the log of a duel")
    pairs = iter(range(earlier.count("[Result "), arguments.games, 2))

    def play(is_stopped: threading.Event) -> None:
        with seat(names[0], nodes) as first, seat(names[1], nodes) as second:
            for _ in pairs:
                fen = random.choice(openings)
                leads = play_game(first, second, fen), play_game(second, first, fen)
                games = [
                    record(names[0], names[1], fen, leads[0], first.control),
                    record(names[1], names[0], fen, leads[1], first.control),
                ]
                # The first player has White first, so that the Elo is given from its side.
                if fen.split()[1] != "w":
                    games.reverse()
                with lock, log.open("a") as file:
                    file.writelines(games)
                if is_stopped.is_set():
                    return

    run_tables(play, arguments.concurrency)


if __name__ == "__main__":
    run_script(main)
