"""Labels samples with Stockfish 17.1's network."""

from pathlib import Path

import numpy as np
from arrays import read
from device import Array, Device

WIDTH = 3072
HEADS = 8
SAMPLES_AT_ONCE = 65536


class Teacher:
    def __init__(self, device: Device, trainer: str, path: Path) -> None:
        self.device, arrays = device, device.arrays
        *inputs, first, tails = read(trainer, "from-teacher", path, "i2 i2 i4 i1 i1")
        self.biases, self.weights, self.direct_terms = map(arrays.asarray, inputs)
        if len(self.biases) != WIDTH:
            raise ValueError(f"{path} is not the network that Stockfish 17.1 exports")
        self.first = arrays.asarray(
            first.reshape(HEADS, 16, -1, 16).transpose(0, 2, 1, 3).copy()
        )
        self.tails = arrays.asarray(tails.reshape(HEADS, -1))

        self.rows = arrays.empty((SAMPLES_AT_ONCE, 2, 32), np.uint16)
        self.products = arrays.empty((SAMPLES_AT_ONCE, WIDTH), np.uint8)
        self.sums = arrays.empty((SAMPLES_AT_ONCE, 16), np.int32)

    def label(self, samples: Array) -> None:
        """Replaces each score, which must be the tablebases' verdict, by the label."""
        run, rows, products, sums = self.device.run, self.rows, self.products, self.sums
        for start in range(0, len(samples), SAMPLES_AT_ONCE):
            part = samples[start : start + SAMPLES_AT_ONCE]
            views = 2 * len(part)
            run("teacher_inputs", views, part, rows)
            layer = (self.weights, self.biases, products)
            run(
                "teacher_products",
                views * WIDTH // 16,
                views,
                part,
                rows,
                *layer,
                block=512,
            )
            run("teacher_first_layer", 16 * len(part), part, products, self.first, sums)
            run(
                "teacher_labels",
                len(part),
                part,
                rows,
                self.direct_terms,
                sums,
                self.tails,
            )
