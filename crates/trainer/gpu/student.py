"""A network in training, as in ../src/train/model."""

import math

import numpy as np
from device import Array, Device
from layers import (
    BYTE_ONE,
    FIRST_LAYERS,
    INPUT_COUNTS,
    KING_BUCKETS,
    ROWS,
    SUM_ONE,
    TALLIES,
    Layers,
)

# With more, the kernel's sums of bytes could pass 16 bits.
MOST_INPUTS = 256
# The views whose gradients are gathered together, from the cache.
CHUNK = 4096
WEIGHT_DECAY = 0.03
# The moves that a game tries, and how many batches of their positions are judged at once.
TRIES, JUDGED_BATCHES = 32, 32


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
        "TALLIES": TALLIES,
        "TRIES": TRIES,
        "SUM_ONE": SUM_ONE,
        "BYTE_ONE": BYTE_ONE,
    }


class Student:
    def __init__(
        self, device: Device, width: int, batch_size: int, state: Array
    ) -> None:
        self.device, self.width, self.batch_size = device, width, batch_size
        self.arrays, self.capacity = device.arrays, JUDGED_BATCHES * batch_size
        arrays, views = device.arrays, 2 * batch_size
        self.state = arrays.asarray(state)
        self.weights = Layers.of(self.state[0], width)
        self.flat_gradient = arrays.zeros_like(self.state[0])
        self.gradient = Layers.of(self.flat_gradient, width)
        self.integers = arrays.empty((ROWS, width // 16, 16), np.uint8)
        self.rounded_first = arrays.empty_like(self.weights.first)
        self.king_buckets = arrays.array(list(KING_BUCKETS), np.uint8)

        self.rows = arrays.empty((2 * self.capacity, MOST_INPUTS), np.uint16)
        self.row_counts = arrays.empty(2 * self.capacity, np.int32)
        self.clipped_sums = arrays.empty((2 * self.capacity, width), np.uint8)
        self.head_inputs = arrays.empty((self.capacity, width + TALLIES), np.float32)
        self.user_counts = arrays.empty((-(-views // CHUNK), ROWS), np.int32)
        self.users = arrays.empty((self.user_counts.size, CHUNK), np.uint16)
        self.at_sums = arrays.empty((views, width), np.uint16)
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

    def first_sums(self, samples: Array) -> Array:
        """Of the first small layer, for up to `capacity` samples."""
        run, views = self.device.run, 2 * len(samples)
        rows, inputs = (self.rows, self.row_counts), self.head_inputs[: len(samples)]
        run("list_inputs", views, samples, self.king_buckets, *rows, inputs)
        layer = (self.integers, self.weights.biases, self.clipped_sums)
        run("accumulate", views * self.width // 16, *rows, *layer, inputs)
        return inputs.dot(self.rounded_first.T)

    def evaluate(self, samples: Array) -> Array:
        """In the units of the search."""
        sums, values = self.first_sums(samples), self.arrays.empty(len(samples), "f")
        self.device.run(
            "evaluate", len(samples), samples, self.weights.tails, sums, values
        )
        return values

    def forward(self, batch: Array) -> None:
        """Fills `losses`, and takes their gradient back as far as the first small layer."""
        self.at_first.fill(0)
        layer = (self.weights.tails, self.first_sums(batch))
        results = (self.losses, self.notes, self.at_first)
        self.device.run("run_tail", self.batch_size, batch, *layer, *results)

    def backward(self, batch: Array) -> None:
        """After `forward`, fills `gradient` with that of the summed loss."""
        run, gradient, groups = self.device.run, self.gradient, self.width // 16
        self.flat_gradient.fill(0)
        threads = self.batch_size // 128 * gradient.tails[0].size
        run("gather_tails", threads, batch, self.notes, gradient.tails)
        self.at_first.T.dot(self.head_inputs[: self.batch_size], out=gradient.first)
        at_inputs = self.at_first.dot(self.rounded_first)
        run(
            "unmultiply",
            self.at_sums.size // 16,
            self.clipped_sums,
            at_inputs,
            self.at_sums,
        )
        lists = (self.users, self.user_counts)
        self.user_counts.fill(0)
        run("list_users", 32 * len(self.at_sums), self.rows, self.row_counts, *lists)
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
