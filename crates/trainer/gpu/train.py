#!/usr/bin/env python3
"""Trains a layered network on an NVIDIA GPU, and writes FOLDER/network.nnue.

Run it again after an interruption and it carries on. Other options go to
`rocada-trainer generate`: --openings and --syzygy. It needs CuPy.
"""

import argparse
import dataclasses
import io
import itertools
import json
import os
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import numpy as np
from device import Array, Cpu, Device, Gpu
from games import Games
from layers import WIDTHS, Layers, continued_state, network_file, random_state
from pool import SAMPLE_BYTES, Explorers, Pool, generate
from student import Student, constants
from teacher import Teacher

WARM_UP_STEPS = 200
SECONDS_BETWEEN_CHECKPOINTS = 60
# Training starts once each game has had this many plies, so that the pool holds endings too.
FIRST_PLIES = 100
# A shard holds no position twice, so a large one would have too few of the openings.
START_SHARDS = 8
EXPLORE = ["--explore", "100", "--keep", "25"]


@dataclasses.dataclass
class Progress:
    recipe: str
    seconds: float = 0
    steps: int = 0
    positions: int = 0
    games: int = 0


def parse_arguments() -> tuple[argparse.Namespace, list[str]]:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("folder", type=Path, metavar="FOLDER")
    parser.add_argument(
        "--trainer", default="rocada-trainer", help="the path of that program"
    )
    parser.add_argument(
        "--teacher", type=Path, required=True, help="Stockfish 17.1's network"
    )
    parser.add_argument(
        "--minutes", type=float, required=True, help="how long to train"
    )
    parser.add_argument("--width", type=int, default=256, choices=WIDTHS)
    parser.add_argument(
        "--continue-from",
        type=Path,
        metavar="FILE",
        help="start from this network, which may be narrower",
    )
    parser.add_argument(
        "--batch", type=int, default=32768, choices=[1 << n for n in range(7, 17)]
    )
    parser.add_argument(
        "--rate", type=float, default=0.001, help="the highest learning rate"
    )
    parser.add_argument(
        "--pool", type=int, default=300_000_000, help="positions, of 28 bytes"
    )
    parser.add_argument(
        "--uses", type=float, default=3, help="how often a position is trained on"
    )
    parser.add_argument(
        "--cores",
        type=int,
        default=os.cpu_count(),
        help="of the CPU, to add positions from Rocada's search",
    )
    parser.add_argument(
        "--cpu", action="store_true", help="run the kernels on the CPU, to test"
    )
    return parser.parse_known_args()


def replace(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def save(folder: Path, student: Student, progress: Progress) -> None:
    checkpoint, state = io.BytesIO(), student.device.to_host(student.state)
    np.savez(checkpoint, state=state, progress=json.dumps(dataclasses.asdict(progress)))
    replace(folder / "network.nnue", network_file(Layers.of(state[0], student.width)))
    replace(folder / "checkpoint.npz", checkpoint.getvalue())


def resume(options: argparse.Namespace) -> tuple[Array, Progress]:
    recipe = (
        f"--minutes {options.minutes:g} --width {options.width} --rate {options.rate:g}"
    )
    path = options.folder / "checkpoint.npz"
    if not path.exists():
        if options.continue_from:
            state = continued_state(options.continue_from, options.width)
            return state, Progress(recipe)
        return random_state(options.width), Progress(recipe)
    with np.load(path) as checkpoint:
        progress = Progress(**json.loads(str(checkpoint["progress"])))
        if progress.recipe != recipe:
            raise ValueError(f"{path} is of a run with {progress.recipe}")
        return checkpoint["state"], progress


def held_out(
    options: argparse.Namespace, command: list[str], teacher: Teacher
) -> Array:
    """Samples that are never trained on. Both teachers label them, and must agree."""
    shard, positions = options.folder / "validation.shard", 4 * options.batch
    expected = generate(
        [*command, "--teacher", str(options.teacher)], shard, 0, options.batch
    )
    samples = teacher.device.arrays.asarray(generate(command, shard, 0, positions))
    teacher.label(samples)
    labelled = teacher.device.to_host(samples[: options.batch])
    if sorted(map(bytes, labelled)) != sorted(map(bytes, expected)):
        raise ValueError("the labels of the kernels differ from rocada-trainer's")
    return samples


def starts(options: argparse.Namespace, command: list[str], seed: int) -> Array:
    shard, size = options.folder / "starts.shard", 4 * options.batch
    seeds = range(seed, seed + START_SHARDS)
    return np.vstack([generate([*command, "--starts"], shard, n, size) for n in seeds])


def train(
    options: argparse.Namespace, command: list[str], explorers: Explorers
) -> None:
    state, progress = resume(options)
    device: Device = (Cpu if options.cpu else Gpu)(constants(options.width))
    student = Student(device, options.width, options.batch, state)
    pool = Pool(device, Teacher(device, options.teacher), options.pool)
    validation = held_out(options, explorers.command, pool.teacher)
    seed = time.time_ns()
    games = Games(student, starts(options, command, seed), seed)
    batch = device.arrays.empty((options.batch, SAMPLE_BYTES), np.uint8)
    for _ in range(FIRST_PLIES):
        pool.add(games.play())

    duration, earlier = 60 * options.minutes, dataclasses.replace(progress)
    began = time.monotonic() - progress.seconds
    while progress.seconds < duration:
        pause = min(progress.seconds + SECONDS_BETWEEN_CHECKPOINTS, duration)
        while progress.seconds < pause:
            if not explorers.found.empty():
                pool.add(explorers.take())
            samples = (progress.steps - earlier.steps) * options.batch
            if samples > options.uses * pool.added:
                pool.add(games.play())
            progress.steps += 1
            share = min(progress.steps / WARM_UP_STEPS, 1 - progress.seconds / duration)
            pool.draw(batch, progress.steps)
            student.learn(batch, progress.steps, options.rate * share)
            progress.seconds = time.monotonic() - began
        progress.positions = earlier.positions + pool.added
        progress.games = earlier.games + games.begun.item()
        save(options.folder, student, progress)
        print(
            f"{progress.seconds:.0f} s: {progress.steps * options.batch} samples",
            f"of {progress.positions} positions from {progress.games} games,",
            f"validation loss {student.loss(validation):.6f}",
            flush=True,
        )


def main() -> None:
    options, for_generate = parse_arguments()
    options.folder.mkdir(parents=True, exist_ok=True)
    # Seeds come from the clock, so that a resumed run plays new games.
    seeds = itertools.count(time.time_ns())
    command = [options.trainer, "generate", *for_generate]
    explorers = Explorers(command + EXPLORE, options.folder, seeds, options.cores)
    try:
        train(options, command, explorers)
    except (ImportError, OSError, ValueError, zipfile.BadZipFile) as error:
        sys.exit(f"error: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    finally:
        explorers.stop()


if __name__ == "__main__":
    main()
