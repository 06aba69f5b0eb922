"""The weights of a layered network in floating point, and their file."""

import math
import struct
import zlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from device import Array

# The layout of ../src/train/king_buckets.rs with ten buckets.
KING_BUCKETS = bytes([0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7] + [8] * 8 + [9] * 12)
INPUT_COUNTS = (768 * 10, 7680, 2304)
ROWS = sum(INPUT_COUNTS)
TALLIES = 64
OUTPUT_BUCKETS = 8
FIRST_LAYERS = OUTPUT_BUCKETS * 16
SUM_ONE, BYTE_ONE, TAIL_ONE = 181, 128, 1024
TAIL_SHAPE = (35, 32)
WIDTHS = range(128, 1025, 128)


class Layers(NamedTuple):
    """Views of one array of weights, or of their gradients."""

    biases: Array
    shared: Array
    rows: Array
    first: Array
    tails: Array

    @staticmethod
    def shapes(width: int) -> list[tuple[int, ...]]:
        first, tails = (FIRST_LAYERS, width + TALLIES), (OUTPUT_BUCKETS, *TAIL_SHAPE)
        return [(width,), (768, width), (ROWS, width), first, tails]

    @classmethod
    def of(cls, numbers: Array, width: int) -> "Layers":
        views, start = [], 0
        for shape in cls.shapes(width):
            views.append(
                numbers[start : (start := start + math.prod(shape))].reshape(shape)
            )
        return cls(*views)


def random_state(width: int) -> Array:
    """Weights and Adam's two averages. All king buckets start alike, and so do output buckets."""
    state = np.zeros((3, sum(map(math.prod, Layers.shapes(width)))), np.float32)
    layers, random = Layers.of(state[0], width), np.random.default_rng(0)
    layers.biases[:] = 0.2
    layers.shared[:] = random.uniform(-0.06, 0.06, layers.shared.shape)
    layers.first[:, :width] = (
        np.tile(random.uniform(-1, 1, (16, width)), (OUTPUT_BUCKETS, 1)) / width**0.5
    )
    layers.tails[:] = random.uniform(-1, 1, TAIL_SHAPE) / 32**0.5
    layers.tails[:, [32, 34]] = 0.1
    return state


def header(width: int) -> bytes:
    shape = (width, OUTPUT_BUCKETS, KING_BUCKETS, *INPUT_COUNTS, 16, 32)
    return struct.pack("<8s3I32s5I", b"ROCADANN", 3, *shape)


def tail_order() -> Array:
    """For each number of a tail in the file, its place in student.cu's."""
    places = np.arange(math.prod(TAIL_SHAPE)).reshape(TAIL_SHAPE)
    second = places[:32].reshape(2, 16, 32).transpose(1, 2, 0).ravel()
    return np.hstack([places[34, :16], second, places[32], places[33], places[34, 16]])


def network_file(layers: Layers) -> bytes:
    """Version 3 of the format in docs/network.md. The weights must be within their limits."""
    rows, tails = layers.rows.copy(), layers.tails.reshape(OUTPUT_BUCKETS, -1)
    rows[: INPUT_COUNTS[0]] += np.tile(layers.shared, (max(KING_BUCKETS) + 1, 1))
    parts = [
        np.rint(rows * SUM_ONE).astype("i1"),
        np.rint(layers.biases * SUM_ONE).astype("<i2"),
        np.rint(layers.first * BYTE_ONE).astype("i1"),
        np.rint(tails[:, tail_order()] * TAIL_ONE).astype("<i2"),
    ]
    content = header(len(layers.biases)) + b"".join(part.tobytes() for part in parts)
    return content + struct.pack("<I", zlib.crc32(content))


def continued_state(path: Path, width: int) -> Array:
    """A state that evaluates like that network. Any further neurons start random and unheard."""
    content = path.read_bytes()
    old = int.from_bytes(content[12:16], "little")
    if old not in WIDTHS or not content.startswith(header(old)):
        raise ValueError(f"{path} is not a network of version 3 with ten king buckets")
    if zlib.crc32(content[:-4]) != int.from_bytes(content[-4:], "little"):
        raise ValueError(f"the checksum of {path} is wrong")
    if old > width:
        raise ValueError(f"{path} needs a --width of at least {old}")
    sizes = [len(header(old)), ROWS * old, 2 * old, FIRST_LAYERS * (old + TALLIES)]
    _, rows, biases, first, tails = np.split(
        np.frombuffer(content[:-4], "i1"), np.cumsum(sizes)
    )
    rows, first = rows.reshape(ROWS, old) / SUM_ONE, first.reshape(FIRST_LAYERS, -1)
    of_men = rows[: INPUT_COUNTS[0]].reshape(-1, 768, old)
    shared = of_men.mean(0)
    of_men -= shared

    state = random_state(width)
    layers = Layers.of(state[0], width)
    # A neuron is multiplied by the one half a row further on.
    neurons = np.r_[: old // 2, width // 2 : (width + old) // 2]
    layers.biases[neurons] = biases.view("<i2") / SUM_ONE
    layers.shared[:, neurons], layers.rows[:, neurons] = shared, rows
    layers.first[:] = 0
    layers.first[:, np.r_[neurons, width : width + TALLIES]] = first / BYTE_ONE
    stored = tails.view("<i2").reshape(OUTPUT_BUCKETS, -1)
    layers.tails.reshape(OUTPUT_BUCKETS, -1)[:, tail_order()] = stored / TAIL_ONE
    return state
