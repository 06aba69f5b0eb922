#!/usr/bin/env python3
"""Plays each level against the one below it, and fails unless every step rises."""

import argparse
import math
import re
import sys
from typing import NamedTuple

import calibration

FULL_STRENGTH = 20
# Only level 20 reaches this limit, but without one cutechess-cli would ask for an endless search.
FULL_STRENGTH_NODES = 12_000
# From this level up a smaller lead ends a game, and so does a dead draw. Lower ones may yet err.
SURE_WINNER = 15


class Match(NamedTuple):
    """A level's results against the one below it."""

    level: int
    wins: int
    losses: int
    draws: int

    def games(self) -> int:
        return self.wins + self.losses + self.draws

    def score(self) -> float:
        # One imaginary draw keeps a clean sweep from meaning an endless lead.
        return (self.wins + (self.draws + 1) / 2) / (self.games() + 1)

    def lead(self) -> float:
        return 400 * math.log10(self.score() / (1 - self.score()))

    def margin(self) -> float:
        """Half of the lead's 95% interval."""
        spread = self.score() * (1 - self.score())
        variance = spread - self.draws / (self.games() + 1) / 4
        return 1.96 * math.sqrt(variance / self.games()) / spread * 400 / math.log(10)


def player(arguments: argparse.Namespace, level: int) -> list[str]:
    return [
        f"cmd={arguments.engine}",
        f"name=level{level}",
        f"option.Level={level}",
        "option.Hash=1",
        f"nodes={FULL_STRENGTH_NODES}",
    ]


def play_match(arguments: argparse.Namespace, level: int) -> Match:
    rounds = str(max(arguments.games // 2, 1))
    rules = ["-games", "2", "-rounds", rounds, "-repeat", "-maxmoves", "150"]
    won = 400 if level >= SURE_WINNER else 1000
    rules += ["-resign", "movecount=3", f"score={won}", "twosided=true"]
    if level >= SURE_WINNER:
        rules += ["-draw", "movenumber=40", "movecount=10", "score=5"]
    players = [player(arguments, level), player(arguments, level - 1)]
    output = calibration.play(arguments, players, rules)
    scores = re.findall(r"Score of .*: (\d+) - (\d+) - (\d+)", output)
    if not scores or re.search("disconnects|stalls|illegal", output):
        sys.exit(f"the match of level {level} went wrong:\n{output}")
    match = Match(level, *map(int, scores[-1]))
    print(match, f"{match.lead():+.0f}", file=sys.stderr, flush=True)
    return match


def ratings() -> list[str]:
    """What the source calls each level."""
    source = (calibration.ROOT / "src/engine/level.rs").read_text()
    table = source.partition("LIMITED_LEVELS] = [")[2].partition("]")[0]
    return [*re.findall(r"\d+", table), "none"]


def as_table(matches: list[Match]) -> str:
    elos = ratings()
    rows = [["1", elos[0], "", ""]]
    for match in matches:
        result = f"+{match.wins} ={match.draws} -{match.losses}"
        lead = f"{match.lead():+.0f} +/- {match.margin():.0f}"
        rows.append([str(match.level), elos[match.level - 1], result, lead])
    header = ["Level", "`UCI_Elo`", "Against the level below", "Lead in Elo"]
    return calibration.table(header, rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200, help="games in each match")
    parser.add_argument(
        "--levels",
        type=int,
        nargs="+",
        choices=range(2, FULL_STRENGTH + 1),
        metavar="LEVEL",
        help="play only the matches of these levels",
    )
    calibration.add_common_arguments(parser)
    arguments = parser.parse_args()
    if arguments.update and arguments.levels:
        parser.error("--update needs the whole ladder")

    levels = arguments.levels or range(2, FULL_STRENGTH + 1)
    matches = [play_match(arguments, level) for level in levels]
    print(as_table(matches))
    if arguments.update:
        calibration.replace_in_manual("ladder", as_table(matches))
    if flat := [match.level for match in matches if match.wins <= match.losses]:
        sys.exit(f"these levels did not beat the one below: {flat}")


if __name__ == "__main__":
    main()
