#!/usr/bin/env python3
"""Trains a network on an NVIDIA GPU, and writes FOLDER/network.nnue.

Run it again after an interruption and it carries on. Other options go to
`rocada-trainer generate`: --openings and --syzygy. It needs CuPy. The defaults
made the shipped network, and fill 61 GiB of the GPU's memory.
"""

import argparse
import dataclasses
import io
import itertools
import json
import subprocess
import sys
import tempfile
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
NETWORK, CHECKPOINT = "network.nnue", "checkpoint.npz"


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
    parser.add_argument("--minutes", type=float, default=35, help="how long to train")
    parser.add_argument("--width", type=int, default=512, choices=WIDTHS)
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
        "--rate", type=float, default=0.0008, help="the highest learning rate"
    )
    parser.add_argument(
        "--pool", type=int, default=2_000_000_000, help="positions, of 28 bytes"
    )
    parser.add_argument(
        "--uses", type=float, default=4, help="how often a position is trained on"
    )
    parser.add_argument(
        "--cores",
        type=int,
        default=2,
        help="of the CPU, to add positions from Rocada's search",
    )
    parser.add_argument(
        "--cpu", action="store_true", help="run the kernels on the CPU, to test"
    )
    options, for_generate = parser.parse_known_args()
    # The kernels count in 32 bits.
    if not 0 < options.pool < 1 << 31:
        parser.error(f"--pool must be from 1 to {(1 << 31) - 1}")
    if not (0 < options.minutes and 0 < options.uses and 0 < options.rate < 1):
        parser.error("--minutes, --uses and --rate must be above 0, and --rate below 1")
    return options, for_generate


def replace(path: Path, content: bytes) -> None:
    unfinished = path.with_suffix(".unfinished")
    unfinished.write_bytes(content)
    unfinished.replace(path)


def network_of(trainer: str, student: Student) -> bytes:
    weights = student.device.to_host(student.state[0])
    return network_file(trainer, Layers.of(weights, student.width))


def save(
    options: argparse.Namespace, student: Student, progress: Progress, start: bytes
) -> None:
    checkpoint, state = io.BytesIO(), student.device.to_host(student.state)
    notes = json.dumps(dataclasses.asdict(progress))
    np.savez(checkpoint, state=state, progress=notes, start=np.frombuffer(start, "u1"))
    replace(options.folder / NETWORK, network_of(options.trainer, student))
    replace(options.folder / CHECKPOINT, checkpoint.getvalue())


def resume(options: argparse.Namespace) -> tuple[Array, Progress, bytes]:
    """The last is the file of the network that the run began with, if any."""
    recipe = (
        f"--minutes {options.minutes:g} --width {options.width} --rate {options.rate:g}"
    )
    path = options.folder / CHECKPOINT
    if not path.exists():
        if start := options.continue_from:
            state = continued_state(options.trainer, start, options.width)
            return state, Progress(recipe), start.read_bytes()
        return random_state(options.width), Progress(recipe), b""
    with np.load(path) as checkpoint:
        progress = Progress(**json.loads(str(checkpoint["progress"])))
        if progress.recipe != recipe:
            raise ValueError(
                f"{path} is of another run: resume it with {progress.recipe},"
                " or choose another folder"
            )
        return checkpoint["state"], progress, bytes(checkpoint.get("start", b""))


def better_network(
    trainer: str, student: Student, start: bytes, validation: Array
) -> bytes:
    """The student's or `start`, whichever has the lower loss. It spoils the student."""
    trained, loss = network_of(trainer, student), student.loss(validation)
    if not start:
        return trained
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, NETWORK)).write_bytes(start)
        state = continued_state(trainer, path, student.width)
    student.state[:] = student.arrays.asarray(state)
    student.quantise()
    if loss <= (first_loss := student.loss(validation)):
        return trained
    print(
        f"note: training raised the validation loss from {first_loss:.6f} to {loss:.6f},",
        "so the network that it began with is kept; train for more --minutes,",
        "with a larger --pool or at a lower --rate",
        file=sys.stderr,
    )
    return start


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
    state, progress, start = resume(options)
    device: Device = (Cpu if options.cpu else Gpu)(constants(options.width))
    student = Student(device, options.width, options.batch, state)
    teacher = Teacher(device, options.trainer, options.teacher)
    pool = Pool(device, teacher, options.pool)
    validation = held_out(options, explorers.command, teacher)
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
        save(options, student, progress, start)
        print(
            f"{progress.seconds:.0f} s: {progress.steps * options.batch} samples",
            f"of {progress.positions} positions from {progress.games} games,",
            f"validation loss {student.loss(validation):.6f}",
            flush=True,
        )
    network = better_network(options.trainer, student, start, validation)
    replace(options.folder / NETWORK, network)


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
    except MemoryError:  # CuPy's error is one too.
        sys.exit(
            f"error: the device has too little memory. Lower --pool, whose {options.pool}"
            f" positions take {options.pool * SAMPLE_BYTES / 2**30:.1f} GiB"
        )
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    finally:
        explorers.stop()


if __name__ == "__main__":
    main()
