"""The rolling pool: the newest positions wait on the GPU, labelled. The CPU's cores add to it."""

import queue
import subprocess
import threading
import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from device import Array, Device
from teacher import Teacher

SAMPLE_BYTES = 28
HEADER_BYTES, TRAILER_BYTES = 24, 8


def generate(command: list[str], shard: Path, seed: int, positions: int) -> Array:
    """The samples, a row of bytes each, that `rocada-trainer generate` gives."""
    arguments = [
        "--output",
        str(shard),
        "--seed",
        str(seed),
        "--positions",
        str(positions),
    ]
    subprocess.run(command + arguments, check=True, stdout=subprocess.DEVNULL)
    content = np.fromfile(shard, np.uint8)
    shard.unlink()
    if zlib.crc32(content[:-4].data) != int.from_bytes(content[-4:].data, "little"):
        raise ValueError(f"the checksum of {shard} is wrong")
    return content[HEADER_BYTES:-TRAILER_BYTES].reshape(-1, SAMPLE_BYTES)


class Explorers:
    """Keeps `rocada-trainer generate` running on each core. Every second shard is of small
    endings, which the GPU's games leave out."""

    def __init__(
        self, command: list[str], folder: Path, seeds: Iterator[int], cores: int
    ) -> None:
        self.command, self.seeds, self.is_wanted = command, seeds, True
        self.found: queue.SimpleQueue[Array | Exception] = queue.SimpleQueue()
        shards = [folder / f"{core}.shard" for core in range(cores)]
        self.threads = [
            threading.Thread(target=self.explore, args=[shard]) for shard in shards
        ]
        for thread in self.threads:
            thread.start()

    def explore(self, shard: Path) -> None:
        # Small shards first, so that training need not wait.
        positions = 1 << 14
        try:
            while self.is_wanted:
                seed = next(self.seeds)
                command = ["nice", *self.command] + (["--endings"] if seed % 2 else [])
                self.found.put(generate(command, shard, seed, positions))
                positions = min(2 * positions, 1 << 20)
        except (OSError, ValueError, subprocess.CalledProcessError) as error:
            self.found.put(error)

    def take(self) -> Array:
        samples = self.found.get()
        if isinstance(samples, Exception):
            raise samples
        return samples

    def stop(self) -> None:
        self.is_wanted = False
        for thread in self.threads:
            thread.join()


class Pool:
    def __init__(self, device: Device, teacher: Teacher, capacity: int) -> None:
        self.device, self.teacher = device, teacher
        self.samples = device.arrays.empty((capacity, SAMPLE_BYTES), np.uint8)
        self.added = 0

    def add(self, unlabelled: Array) -> None:
        """Puts them in the place of the oldest."""
        while len(unlabelled):
            room = self.samples[self.added % len(self.samples) :][: len(unlabelled)]
            room[:] = self.device.arrays.asarray(unlabelled[: len(room)])
            self.teacher.label(room)
            self.added += len(room)
            unlabelled = unlabelled[len(room) :]

    def draw(self, batch: Array, step: int) -> None:
        size = min(self.added, len(self.samples))
        self.device.run("draw", len(batch), self.samples, size, step, batch)
