"""The kernels against plain floating point and against the engine.

TRAINER is the path of rocada-trainer. They run on the CPU, or with ON_GPU=1 on the GPU.
"""

import os
import subprocess
import tempfile
import unittest
import zlib
from pathlib import Path

import numpy as np
from device import Cpu, Gpu
from layers import (
    INPUT_COUNTS,
    SUM_ONE,
    Layers,
    continued_state,
    network_file,
    random_state,
)
from pool import generate
from student import Student, constants

WIDTH, BATCH = 128, 4096
TRAINER = os.environ.get("TRAINER", "rocada-trainer")

SHIPPED = Path(__file__).parents[3] / "nets/rocada.nnue"


def device_for(width):
    return (Gpu if os.environ.get("ON_GPU") else Cpu)(constants(width))


def reference_loss(layers, active, tallies, buckets, targets):
    """The summed loss, with nothing rounded. `active` lists each view's rows."""
    rows = np.vstack([layers.rows, np.zeros(WIDTH)])
    rows[: INPUT_COUNTS[0]] += np.tile(layers.shared, (10, 1))
    sums = np.clip(layers.biases + sum(rows[column] for column in active.T), 0, 1)
    products = (sums[:, : WIDTH // 2] * sums[:, WIDTH // 2 :]).reshape(-1, WIDTH)
    tails = layers.tails[buckets]
    inputs = np.hstack([products, tallies])
    first = np.einsum("si,sni->sn", inputs, layers.first.reshape(8, 16, -1)[buckets])
    first += tails[:, 34, :16]
    activations = np.hstack([np.clip(first, 0, 1), np.minimum(first**2, 1)])
    second = np.clip(
        np.einsum("si,sin->sn", activations, tails[:, :32]) + tails[:, 32], 0, 1
    )
    output = (second * tails[:, 33]).sum(1) + tails[:, 34, 16] + first[:, 15]
    return ((1 / (1 + np.exp(-output)) - targets) ** 2).sum()


class StudentTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.folder = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        cls.device = device_for(WIDTH)
        cls.command = [TRAINER, "generate", "--search", "1"]
        cls.samples = generate(cls.command, cls.folder / "shard", 1, BATCH)
        cls.batch = cls.device.arrays.asarray(cls.samples)

    def engines_loss(self, network):
        shard = self.folder / "same.shard"
        same = ["--output", shard, "--seed", "1", "--positions", str(BATCH)]
        subprocess.check_output(self.command + same)
        inspect = [TRAINER, "inspect", shard, "--network", network]
        return float(subprocess.check_output(inspect).split()[-1])

    def test_it_learns_and_the_engine_reads_what_it_learnt(self):
        student = Student(self.device, WIDTH, BATCH, random_state(WIDTH))
        before = student.loss(self.batch)
        for step in range(1, 41):
            student.learn(self.batch, step, 0.004)
        after = student.loss(self.batch)
        self.assertLess(after, before / 8)

        network = self.folder / "network.nnue"
        weights = Layers.of(self.device.to_host(student.state[0]), WIDTH)
        network.write_bytes(network_file(TRAINER, weights))
        self.assertAlmostEqual(self.engines_loss(network) / after, 1, delta=0.02)

    def test_the_shipped_network_is_read_whole_and_keeps_its_loss_when_widened(self):
        width = int.from_bytes(SHIPPED.read_bytes()[12:16], "little")
        same = Layers.of(continued_state(TRAINER, SHIPPED, width)[0], width)
        self.assertTrue(network_file(TRAINER, same) == SHIPPED.read_bytes())
        wider = width + 128
        state = continued_state(TRAINER, SHIPPED, wider)
        loss = Student(device_for(wider), wider, BATCH, state).loss(self.batch)
        self.assertAlmostEqual(self.engines_loss(SHIPPED) / loss, 1, delta=0.003)

    def test_a_network_that_cannot_be_continued_is_refused_with_the_cause(self):
        good, path = SHIPPED.read_bytes(), self.folder / "bad.nnue"
        other_buckets = good[:20] + b"\1" + good[21:-4]
        for content, width, cause in [
            (b"", 1024, "not a Rocada network"),
            (good[:8] + b"\4" + good[9:], 1024, "version 4"),
            (good[:-1], 1024, "size"),
            (good[:-4] + bytes(4), 1024, "checksum"),
            (
                other_buckets + zlib.crc32(other_buckets).to_bytes(4, "little"),
                1024,
                "ten king",
            ),
            (good, 128, "--width of at least"),
        ]:
            path.write_bytes(content)
            with self.assertRaisesRegex(ValueError, cause):
                continued_state(TRAINER, path, width)

    def test_the_gradient_is_the_slope_of_the_loss(self):
        state, random = random_state(WIDTH), np.random.default_rng(1)
        weights = Layers.of(state[0], WIDTH)
        # Rounding then leaves the sums as they are, and none lies at a clip.
        weights.biases[:] = 90 / SUM_ONE
        weights.shared[:] = random.integers(-2, 3, weights.shared.shape) / SUM_ONE
        weights.rows[:] = random.integers(-2, 3, weights.rows.shape) / SUM_ONE
        weights.first[:] = random.integers(-12, 13, weights.first.shape) / 128
        student = Student(self.device, WIDTH, BATCH, state.copy())
        student.forward(self.batch)
        student.backward(self.batch)

        gradient = self.device.to_host(student.flat_gradient).astype(float)
        counts = self.device.to_host(student.row_counts[: 2 * BATCH])
        rows = self.device.to_host(student.rows[: 2 * BATCH, : counts.max()]).astype(
            int
        )
        active = np.where(np.arange(counts.max()) < counts[:, None], rows, -1)
        tallies = self.device.to_host(student.head_inputs[:BATCH, WIDTH:])
        buckets = (np.unpackbits(self.samples[:, :8], axis=1).sum(1) - 1) // 4
        targets = 1 / (1 + np.exp(-self.samples[:, 26:].copy().view("<i2")[:, 0] / 400))
        for layer in Layers._fields:
            # Half of the layer moves, so that a gradient in the wrong place shows.
            nudge = np.zeros_like(gradient)
            part = getattr(Layers.of(gradient, WIDTH), layer)
            getattr(Layers.of(nudge, WIDTH), layer)[:] = part * random.integers(
                0, 2, part.shape
            )
            nudge *= 1e-5 / np.linalg.norm(nudge)
            above, below = (
                reference_loss(
                    Layers.of(moved, WIDTH), active, tallies, buckets, targets
                )
                for moved in (state[0] + nudge, state[0] - nudge)
            )
            with self.subTest(layer):
                self.assertAlmostEqual(
                    (above - below) / 2 / (gradient @ nudge), 1, delta=0.05
                )
