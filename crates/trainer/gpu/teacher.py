"""Labels samples with Stockfish 17.1's network."""

import io
from pathlib import Path

import numpy as np
from device import Array, Device

FILE_BYTES = 74_874_478
WIDTH = 3072
HEADS = 8
SAMPLES_AT_ONCE = 65536


def read_leb128(file: io.BytesIO) -> Array:
    """One block of the input layer. Each number is read from its last byte down."""
    file.read(len("COMPRESSED_LEB128"))
    data = np.frombuffer(file.read(int.from_bytes(file.read(4), "little")), np.uint8)
    ends = np.flatnonzero(data < 128)
    numbers = ((data[ends] << 1).view(np.int8) >> 1).astype(np.int32)
    longer, lower = np.arange(len(ends)), ends - 1
    while (goes_on := data[lower] >= 128).any():
        longer, lower = longer[goes_on], lower[goes_on]
        numbers[longer] = numbers[longer] << 7 | data[lower] & 127
        lower -= 1
    return numbers


class Teacher:
    def __init__(self, device: Device, path: Path) -> None:
        if path.stat().st_size != FILE_BYTES:
            raise ValueError(f"{path} is not the network that Stockfish 17.1 exports")
        self.device, arrays = device, device.arrays
        file = io.BytesIO(path.read_bytes())
        file.read(int.from_bytes(file.read(12)[8:], "little") + 4)
        self.biases = arrays.asarray(read_leb128(file).astype(np.int16))
        self.weights = arrays.asarray(read_leb128(file).astype(np.int16))
        self.direct_terms = arrays.asarray(read_leb128(file))

        heads = np.frombuffer(file.read(), np.int8).reshape(HEADS, -1)
        _hash, biases, first, rest = np.split(
            heads, np.cumsum([4, 4 * 16, 16 * WIDTH]), axis=1
        )
        self.first = arrays.asarray(
            first.reshape(HEADS, 16, -1, 16).transpose(0, 2, 1, 3).copy()
        )
        self.tails = arrays.asarray(np.hstack([biases, rest]))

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
