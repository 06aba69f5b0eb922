#!/usr/bin/env python3
"""Measures the levels against each other and against Stockfish's UCI_Elo, and rates them."""

import argparse
import math
import re
import sys
import textwrap
from typing import NamedTuple

import calibration

FULL_STRENGTH = 20
# Only level 20 reaches this limit, but without one cutechess-cli would ask for an endless search.
FULL_STRENGTH_NODES = 20_000
# Stockfish's UCI_Elo, the depth at which it then picks its move, and the levels that it meets.
ANCHORS = [(1350, 1, (8, 9)), (1700, 4, (10, 11)), (2000, 7, (12, 13))]
# From this level up a game is stopped once both sides agree that it is won. Lower ones may yet err.
SURE_WINNER = 12
# How much one step of the ladder is expected to differ from the next, in Elo.
STEP_VARIATION = 40
LOGITS_PER_ELO = math.log(10) / 400


class Player(NamedTuple):
    """One of our levels, or else Stockfish at `elo`."""

    level: int = 0
    elo: int = 0
    depth: int = 0

    def command(self, arguments: argparse.Namespace) -> list[str]:
        if self.level:
            return [
                f"cmd={arguments.engine}",
                f"name=level{self.level}",
                f"option.Level={self.level}",
                "option.Hash=2",
                f"nodes={FULL_STRENGTH_NODES}",
            ]
        options = ["option.UCI_LimitStrength=true", f"option.UCI_Elo={self.elo}"]
        return [
            f"cmd={arguments.stockfish}",
            "name=stockfish",
            f"depth={self.depth}",
            *options,
        ]


class Match(NamedTuple):
    level: int
    opponent: Player
    wins: int
    losses: int
    draws: int

    def games(self) -> int:
        return self.wins + self.losses + self.draws

    def points(self) -> float:
        return self.wins + self.draws / 2

    def __str__(self) -> str:
        return f"+{self.wins} ={self.draws} -{self.losses}"


def play_match(
    arguments: argparse.Namespace, level: int, opponent: Player, games: int
) -> Match:
    players = [Player(level).command(arguments), opponent.command(arguments)]
    rules = [
        "-games",
        "2",
        "-rounds",
        str(max(games // 2, 1)),
        "-repeat",
        "-maxmoves",
        "150",
    ]
    if level >= SURE_WINNER:
        rules += ["-resign", "movecount=3", "score=500", "twosided=true"]
        rules += ["-draw", "movenumber=50", "movecount=10", "score=5"]
    output = calibration.play(arguments, players, rules)
    scores = re.findall(r"Score of .*: (\d+) - (\d+) - (\d+)", output)
    if not scores or re.search("disconnects|stalls|illegal", output):
        sys.exit(f"the match of level {level} went wrong:\n{output}")
    match = Match(level, opponent, *map(int, scores[-1]))
    name = f"level {opponent.level}" if opponent.level else f"Stockfish {opponent.elo}"
    print(f"level {level} against {name}: {match}", file=sys.stderr)
    return match


def play_ladder(arguments: argparse.Namespace) -> list[Match]:
    pairings = [(level, Player(level - 2)) for level in range(3, FULL_STRENGTH + 1)]
    for elo, depth, levels in ANCHORS:
        pairings += [(level, Player(elo=elo, depth=depth)) for level in levels]
    return [
        play_match(arguments, level, other, arguments.games)
        for level, other in pairings
    ]


def rate(matches: list[Match]) -> dict[int, float]:
    """The most likely ratings, given Stockfish's and that the ladder bends only gently.

    The bend is what ties the odd levels to the even ones, and evens out the luck of short matches.
    """
    ratings = {level: 150.0 * level for level in range(1, FULL_STRENGTH + 1)}
    for _ in range(20_000):
        slopes = dict.fromkeys(ratings, 0.0)
        for match in matches:
            other = match.opponent
            lead = ratings[match.level] - (
                ratings[other.level] if other.level else other.elo
            )
            expected = 1 / (1 + math.exp(-lead * LOGITS_PER_ELO))
            # One imaginary draw keeps a clean sweep from meaning an endless lead.
            surplus = match.points() + 0.5 - (match.games() + 1) * expected
            slopes[match.level] += surplus * LOGITS_PER_ELO
            if other.level:
                slopes[other.level] -= surplus * LOGITS_PER_ELO
        for level in range(2, FULL_STRENGTH):
            bend = ratings[level - 1] - 2 * ratings[level] + ratings[level + 1]
            for neighbour, weight in ((level - 1, 1), (level, -2), (level + 1, 1)):
                slopes[neighbour] -= weight * bend / STEP_VARIATION**2
        # The step stays below the inverse of the greatest curvature, so that it cannot overshoot.
        most_games = max(match.games() + 1 for match in matches)
        step = 1 / (16 / STEP_VARIATION**2 + 2 * most_games * LOGITS_PER_ELO**2)
        ratings = {
            level: rating + step * slopes[level] for level, rating in ratings.items()
        }
    return ratings


def labels(ratings: dict[int, float]) -> list[int]:
    """The ratings of the limited levels: rounded, positive and strictly rising."""
    rounded = [0]
    for level in range(1, FULL_STRENGTH):
        rounded.append(max(10 * round(ratings[level] / 10), rounded[-1] + 10))
    return rounded[1:]


def as_rust(elos: list[int]) -> str:
    numbers = " ".join(f"{elo}," for elo in elos)
    body = textwrap.fill(numbers, 99, initial_indent="    ", subsequent_indent="    ")
    return f"const ELO: [i32; LIMITED_LEVELS] = [\n{body}\n];"


def as_table(matches: list[Match], elos: list[int]) -> str:
    rows = []
    for level, elo in enumerate([*map(str, elos), "none"], start=1):
        own = [match for match in matches if match.level == level]
        below = [str(match) for match in own if match.opponent.level]
        anchors = [
            f"{match.opponent.elo}: {match}" for match in own if match.opponent.elo
        ]
        rows.append([str(level), elo, ", ".join(below), ", ".join(anchors)])
    header = [
        "Level",
        "Elo",
        "Against two levels below",
        "Against Stockfish at `UCI_Elo`",
    ]
    return calibration.table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=20, help="games in each match")
    parser.add_argument("--stockfish", default="/usr/games/stockfish")
    calibration.add_common_arguments(parser)
    arguments = parser.parse_args()

    matches = play_ladder(arguments)
    elos = labels(rate(matches))
    print(f"{as_rust(elos)}\n\n{as_table(matches, elos)}")
    for match in matches:
        if match.opponent.level and match.wins <= match.losses:
            print(
                f"level {match.level} did not beat the one two below it",
                file=sys.stderr,
            )
    if arguments.update:
        root = calibration.ROOT
        calibration.replace(
            root / "src/engine/level.rs", r"const ELO: .*?\n\];", as_rust(elos)
        )
        calibration.replace_in_manual("ladder", as_table(matches, elos))
        row = f"| `UCI_Elo` | {elos[0]} to {elos[-1]} |"
        calibration.replace(
            root / "docs/options.md", r"\| `UCI_Elo` \| \d+ to \d+ \|", row
        )


if __name__ == "__main__":
    main()
