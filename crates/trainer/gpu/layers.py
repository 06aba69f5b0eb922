"""The weights of a network in floating point."""

import math
from pathlib import Path
from typing import NamedTuple

import numpy as np
from arrays import read, to_network
from device import Array

# The layout of ../src/train/king_buckets.rs with ten buckets.
KING_BUCKETS = bytes([0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7] + [8] * 8 + [9] * 12)
INPUT_COUNTS = (768 * 10, 7680, 2304)
ROWS = sum(INPUT_COUNTS)
TALLIES = 64
OUTPUT_BUCKETS = 8
FIRST_LAYERS = OUTPUT_BUCKETS * 16
SUM_ONE, BYTE_ONE = 181, 128
# A tail's last row is not full.
TAIL_SHAPE, TAIL_PADDING = (35, 32), 15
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


def network_file(trainer: str, layers: Layers) -> bytes:
    """The weights must be within their limits."""
    rows = layers.rows.copy()
    rows[: INPUT_COUNTS[0]] += np.tile(layers.shared, (max(KING_BUCKETS) + 1, 1))
    parts = [
        np.frombuffer(KING_BUCKETS, "u1"),
        np.rint(layers.biases * SUM_ONE).astype("i2"),
        np.rint(rows * SUM_ONE).astype("i1"),
        np.rint(layers.first * BYTE_ONE).astype("i1"),
        layers.tails,
    ]
    return to_network(trainer, parts)


def continued_state(trainer: str, path: Path, width: int) -> Array:
    """A state that evaluates like that network. Any further neurons start random and unheard."""
    parts = read(trainer, "from-network", path, "u1 i2 i1 i1 f4")
    king_buckets, biases, rows, first, tails = parts
    if bytes(king_buckets) != KING_BUCKETS:
        raise ValueError(f"{path} is not a network with ten king buckets")
    if (old := len(biases)) > width:
        raise ValueError(f"{path} needs a --width of at least {old}")
    rows, first = rows.reshape(ROWS, old) / SUM_ONE, first.reshape(FIRST_LAYERS, -1)
    of_men = rows[: INPUT_COUNTS[0]].reshape(-1, 768, old)
    shared = of_men.mean(0)
    of_men -= shared

    state = random_state(width)
    layers = Layers.of(state[0], width)
    # A neuron is multiplied by the one half a row further on.
    neurons = np.r_[: old // 2, width // 2 : (width + old) // 2]
    layers.biases[neurons] = biases / SUM_ONE
    layers.shared[:, neurons], layers.rows[:, neurons] = shared, rows
    layers.first[:] = 0
    layers.first[:, np.r_[neurons, width : width + TALLIES]] = first / BYTE_ONE
    stored = tails.reshape(OUTPUT_BUCKETS, -1)[:, :-TAIL_PADDING]
    layers.tails.reshape(OUTPUT_BUCKETS, -1)[:, :-TAIL_PADDING] = stored
    return state
