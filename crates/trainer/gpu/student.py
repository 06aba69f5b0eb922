"""A layered network in training, as in ../src/train/layered."""

import math
import struct
import zlib
from typing import NamedTuple

import numpy as np
from device import Array, Device

# The layout of ../src/train/king_buckets.rs with ten buckets.
KING_BUCKETS = bytes([0, 1, 2, 3, 4, 4, 5, 5, 6, 6, 7, 7] + [8] * 8 + [9] * 12)
INPUT_COUNTS = (768 * 10, 7680, 2304)
ROWS = sum(INPUT_COUNTS)
OUTPUT_BUCKETS = 8
FIRST_LAYERS = OUTPUT_BUCKETS * 16
# With more, the kernel's sums of bytes could pass 16 bits.
MOST_INPUTS = 256
# The views whose gradients are gathered together, from the cache.
CHUNK = 4096
SUM_ONE, BYTE_ONE, TAIL_ONE = 181, 128, 1024
WEIGHT_DECAY = 0.01


def constants(width: int) -> dict[str, int]:
    """What the kernels are compiled with."""
    buckets = max(KING_BUCKETS) + 1
    return {
        "WIDTH": width,
        "KING_BUCKETS": buckets,
        "MOST_INPUTS": MOST_INPUTS,
        "CHUNK": CHUNK,
        "FIRST_THREAT": INPUT_COUNTS[0],
        "FIRST_PAWN_PAIR": sum(INPUT_COUNTS[:2]),
        "ROWS": ROWS,
        "SUM_ONE": SUM_ONE,
        "BYTE_ONE": BYTE_ONE,
    }


class Layers(NamedTuple):
    """Views of one array of weights, or of their gradients."""

    biases: Array
    shared: Array
    rows: Array
    first: Array
    tails: Array

    @staticmethod
    def shapes(width: int) -> list[tuple[int, ...]]:
        tails = (OUTPUT_BUCKETS, 35, 32)
        return [(width,), (768, width), (ROWS, width), (FIRST_LAYERS, width), tails]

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
    layers.first[:] = (
        np.tile(random.uniform(-1, 1, (16, width)), (OUTPUT_BUCKETS, 1)) / width**0.5
    )
    layers.tails[:] = random.uniform(-1, 1, (35, 32)) / 32**0.5
    layers.tails[:, [32, 34]] = 0.1
    return state


class Student:
    def __init__(
        self, device: Device, width: int, batch_size: int, state: Array
    ) -> None:
        self.device, self.width, self.batch_size = device, width, batch_size
        arrays, views = device.arrays, 2 * batch_size
        self.state = arrays.asarray(state)
        self.weights = Layers.of(self.state[0], width)
        self.flat_gradient = arrays.zeros_like(self.state[0])
        self.gradient = Layers.of(self.flat_gradient, width)
        self.integers = arrays.empty((ROWS, width // 16, 16), np.uint8)
        self.rounded_first = arrays.empty_like(self.weights.first)
        self.king_buckets = arrays.array(list(KING_BUCKETS), np.uint8)

        self.rows = arrays.empty((views, MOST_INPUTS), np.uint16)
        self.row_counts = arrays.empty(views, np.int32)
        self.user_counts = arrays.empty((-(-views // CHUNK), ROWS), np.int32)
        self.users = arrays.empty((self.user_counts.size, CHUNK), np.uint16)
        self.clipped_sums = arrays.empty((views, width), np.uint8)
        self.at_sums = arrays.empty((views, width), np.uint16)
        self.products = arrays.empty((batch_size, width), np.float32)
        self.at_first = arrays.empty((batch_size, FIRST_LAYERS), np.float32)
        self.notes = arrays.zeros((batch_size, 4, 32), np.float32)
        self.losses = arrays.empty(batch_size, np.float32)
        self.quantise()

    def quantise(self) -> None:
        run, weights = self.device.run, self.weights
        run(
            "quantise_rows",
            weights.rows.size // 16,
            weights.shared,
            weights.rows,
            self.integers,
        )
        run(
            "quantise_first_layer",
            weights.first.size,
            weights.first,
            self.rounded_first,
        )

    def forward(self, batch: Array) -> None:
        """Fills `losses`, and takes their gradient back as far as the first small layer."""
        run, views, inputs = (
            self.device.run,
            2 * self.batch_size,
            (self.rows, self.row_counts),
        )
        self.user_counts.fill(0)
        self.at_first.fill(0)
        run(
            "list_inputs",
            views,
            batch,
            self.king_buckets,
            *inputs,
            self.users,
            self.user_counts,
        )
        layer = (self.integers, self.weights.biases, self.clipped_sums, self.products)
        run("accumulate", views * self.width // 16, *inputs, *layer)
        sums = self.products.dot(self.rounded_first.T)
        results = (self.losses, self.notes, self.at_first)
        run("run_tail", self.batch_size, batch, self.weights.tails, sums, *results)

    def backward(self, batch: Array) -> None:
        """After `forward`, fills `gradient` with that of the summed loss."""
        run, gradient, groups = self.device.run, self.gradient, self.width // 16
        self.flat_gradient.fill(0)
        threads = self.batch_size // 128 * gradient.tails[0].size
        run("gather_tails", threads, batch, self.notes, gradient.tails)
        self.at_first.T.dot(self.products, out=gradient.first)
        at_products = self.at_first.dot(self.rounded_first)
        run(
            "unmultiply",
            self.at_sums.size // 16,
            self.clipped_sums,
            at_products,
            self.at_sums,
        )
        lists = (self.users, self.user_counts)
        threads = self.user_counts.size * groups
        run("gather_rows", threads, *lists, self.at_sums, gradient.rows, block=64)
        run(
            "gather_shared",
            gradient.shared.size,
            gradient.rows,
            gradient.shared,
            gradient.biases,
        )

    def learn(self, batch: Array, step: int, rate: float) -> None:
        """`step` counts from 1."""
        self.forward(batch)
        self.backward(batch)
        unbiased = rate * math.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        shrink, gradient = 1 - rate * WEIGHT_DECAY, self.flat_gradient
        self.device.run("adam", gradient.size, unbiased, shrink, gradient, *self.state)
        self.quantise()

    def loss(self, samples: Array) -> float:
        """The mean over whole batches of `samples`."""
        losses = []
        for batch in samples.reshape(-1, self.batch_size, samples.shape[1]):
            self.forward(batch)
            losses.append(self.device.to_host(self.losses))
        return float(np.mean(losses))

    def network_file(self) -> bytes:
        """Version 2 of the format in docs/network.md."""
        weights = Layers.of(self.device.to_host(self.state[0]), self.width)
        integers = self.device.to_host(self.integers).transpose(0, 2, 1) ^ 128
        tails = np.rint(weights.tails * TAIL_ONE).astype("<i2")
        second = (
            tails[:, :32]
            .reshape(-1, 2, 16, 32)
            .transpose(0, 2, 3, 1)
            .reshape(-1, 32 * 32)
        )
        tail_parts = [
            tails[:, 34, :16],
            second,
            tails[:, 32],
            tails[:, 33],
            tails[:, 34, 16:17],
        ]
        parts = [
            struct.pack(
                "<8s3I32s", b"ROCADANN", 2, self.width, OUTPUT_BUCKETS, KING_BUCKETS
            ),
            struct.pack("<5I", *INPUT_COUNTS, 16, 32),
            integers.tobytes(),
            np.rint(weights.biases * SUM_ONE).astype("<i2").tobytes(),
            np.rint(weights.first * BYTE_ONE).astype(np.int8).tobytes(),
            np.hstack(tail_parts).tobytes(),
        ]
        content = b"".join(parts)
        return content + struct.pack("<I", zlib.crc32(content))
