#!/usr/bin/env python3
"""Fits the win/draw/loss model of src/engine/wdl.rs to Rocada's games against itself.

The scores in a PGN are those that the engine printed, so they are already normalised by the model
that it was built with. That model is read from the source and undone; see --played-with.
"""

import argparse
import math
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import calibration
import chess.pgn
from elo import WHITE_POINTS

import chess

SOURCE = calibration.ROOT / "src/engine/wdl.rs"
PAWNS = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
# cutechess-cli writes a move's score as in {+0.35/12 0.1s}. Mates do not match.
SCORE_COMMENT = re.compile(r"([+-]?\d+\.\d+)/\d+")
# Beyond this many printed centipawns the result is settled, and says nothing about the curve.
LARGEST_SCORE = 400
SCORE_STEP = 5
# With fewer, a midpoint can sink to zero, and printed scores are divided by it.
FEWEST_GAMES = 100


class Model(NamedTuple):
    ending_midpoint: float
    ending_spread: float
    opening_midpoint: float
    opening_spread: float

    def curve(self, opening_share: float) -> tuple[float, float]:
        """The midpoint and the spread, as `Curve::of` blends them."""
        ending_share = 1 - opening_share
        return (
            self.ending_midpoint * ending_share + self.opening_midpoint * opening_share,
            self.ending_spread * ending_share + self.opening_spread * opening_share,
        )

    def chance(self, sample: "Sample") -> float:
        """The chance that the model gives to the sample's result."""
        midpoint, spread = self.curve(sample.opening_share)
        win = 1 / (1 + math.exp(min((midpoint - sample.score) / spread, 500)))
        loss = 1 / (1 + math.exp(min((midpoint + sample.score) / spread, 500)))
        return {1.0: win, 0.5: 1 - win - loss, 0.0: loss}[sample.points]

    def as_rust(self) -> str:
        curves = {"ENDING": self.curve(0), "OPENING": self.curve(1)}
        return "\n".join(
            f"const {name}: Curve = Curve {{ midpoint: {midpoint:.1f}, spread: {spread:.1f} }};"
            for name, (midpoint, spread) in curves.items()
        )


class Sample(NamedTuple):
    """A position, for the side to move."""

    score: int  # on the search's own scale
    opening_share: float  # by material: 0 in an ending, 1 at the start
    points: float


def read_constants(pattern: str, source: str) -> list[float]:
    return [float(number) for number in re.findall(pattern, source)]


def read_games(paths: list[Path]) -> Iterator[chess.pgn.Game]:
    """The games that were decided on the board."""
    for path in paths:
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            while game := chess.pgn.read_game(file):
                is_fair = game.headers.get("Termination", "normal") in (
                    "normal",
                    "adjudication",
                )
                if is_fair and game.headers["Result"] in WHITE_POINTS:
                    yield game


def read_samples(
    game: chess.pgn.Game, played_with: Model, span: list[float]
) -> Iterator[Sample]:
    least, most = span
    white_points = WHITE_POINTS[game.headers["Result"]]
    board = game.board()
    for node in game.mainline():
        comment = SCORE_COMMENT.match(" ".join(node.comments))
        if comment and abs(printed := 100 * float(comment[1])) <= LARGEST_SCORE:
            material = sum(
                pawns * len(board.pieces(role, color))
                for role, pawns in PAWNS.items()
                for color in chess.COLORS
            )
            share = min(max((material - least) / (most - least), 0), 1)
            score = printed * played_with.curve(share)[0] / 100
            points = white_points if board.turn == chess.WHITE else 1 - white_points
            yield Sample(
                SCORE_STEP * round(score / SCORE_STEP), round(share, 1), points
            )
        board.push(node.move)


def fit(samples: Counter[Sample], start: Model) -> Model:
    """The most likely model, found by scaling one parameter at a time in ever smaller steps."""

    def surprise(model: Model) -> float:
        return -sum(
            n * math.log(max(model.chance(sample), 1e-9))
            for sample, n in samples.items()
        )

    best, step = start, 0.25
    while step > 0.001:
        neighbours = [
            Model(
                *(
                    value * factor if i == changed else value
                    for i, value in enumerate(best)
                )
            )
            for changed in range(len(best))
            for factor in (1 + step, 1 - step)
        ]
        better = min([best, *neighbours], key=surprise)
        best, step = better, step / 2 if better == best else step
    return best


def compare(samples: Counter[Sample], model: Model) -> str:
    """A table of what the model predicts beside what happened, for the side that is ahead."""
    rows = []
    for low, high in [(0, 25), (25, 75), (75, 125), (125, 175), (175, 250)]:
        band: Counter[Sample] = Counter()
        for sample, n in samples.items():
            score, share, points = sample
            if low <= 100 * abs(score) / model.curve(share)[0] < high:
                band[sample if score >= 0 else Sample(-score, share, 1 - points)] += n
        predicted, observed = [], []
        for points in (1.0, 0.5, 0.0):
            expected = sum(
                n * model.chance(s._replace(points=points)) for s, n in band.items()
            )
            seen = sum(n for s, n in band.items() if s.points == points)
            predicted.append(f"{100 * expected / max(band.total(), 1):.0f}")
            observed.append(f"{100 * seen / max(band.total(), 1):.0f}")
        scores = f"{low / 100:+.2f} to {high / 100:+.2f}"
        rows.append(
            [scores, str(band.total()), " / ".join(predicted), " / ".join(observed)]
        )
    return calibration.table(
        ["Score", "Positions", "Model W / D / L, %", "Games, %"], rows
    )


def play_games(arguments: argparse.Namespace, pgn: Path) -> None:
    missing = arguments.play - sum(1 for _ in read_games([pgn]))
    players = [f"nodes={arguments.nodes},option.Hash=4"] * 2
    rules = f"-resign movecount=3 score={LARGEST_SCORE + 100} twosided=true"
    rules += " -draw movenumber=50 movecount=10 score=5"
    if missing > 0:
        calibration.play(arguments, missing, arguments.openings, players, rules, pgn)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "pgn", nargs="+", type=Path, help="games written by cutechess-cli"
    )
    parser.add_argument(
        "--play",
        type=int,
        metavar="GAMES",
        help="first fill the last file up to this many",
    )
    parser.add_argument("--openings", type=Path, help="an EPD file to start them from")
    parser.add_argument(
        "--update", action="store_true", help="write the model into the source"
    )
    parser.add_argument(
        "--nodes", type=int, default=20_000, help="nodes a move in those games"
    )
    parser.add_argument(
        "--played-with",
        type=Path,
        default=SOURCE,
        metavar="WDL_RS",
        help="wdl.rs as it was when the engine that played the games was built",
    )
    calibration.add_common_arguments(parser)
    arguments = parser.parse_args()
    if arguments.play:
        if not arguments.openings:
            parser.error("--play needs --openings")
        arguments.pgn[-1].touch()
    for path in [*arguments.pgn, arguments.played_with]:
        if not path.is_file():
            parser.error(f"{path} is not a file")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    source = arguments.played_with.read_text()
    played_with = Model(*read_constants(r"(?:midpoint|spread): (\d+\.\d+)", source))
    span = read_constants(r"_MATERIAL: f64 = (\d+\.\d+)", source)

    games = 0
    samples: Counter[Sample] = Counter()
    if arguments.play:
        play_games(arguments, arguments.pgn[-1])
    for game in read_games(arguments.pgn):
        games += 1
        samples.update(read_samples(game, played_with, span))
    if not samples:
        sys.exit("no finished game has scores in the form that cutechess-cli writes")
    if games < FEWEST_GAMES:
        sys.exit(f"a fit needs {FEWEST_GAMES} games or more, and there are {games}")

    model = fit(samples, played_with)
    print(model.as_rust(), file=sys.stderr)
    control = f" at {arguments.nodes:,} nodes a move" if arguments.play else ""
    print(f"Fitted to {samples.total():,} positions from {games:,} games{control}:\n")
    print(compare(samples, model))
    if arguments.update and model.as_rust() not in SOURCE.read_text():
        constants = r"const ENDING: .*\nconst OPENING: .*"
        SOURCE.write_text(re.sub(constants, model.as_rust(), SOURCE.read_text()))


if __name__ == "__main__":
    main()
