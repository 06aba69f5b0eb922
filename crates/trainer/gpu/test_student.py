"""The kernels against plain floating point and against the engine.

TRAINER is the path of rocada-trainer. They run on the CPU, or with ON_GPU=1 on the GPU.
"""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

import numpy as np
from device import Cpu, Gpu
from pool import generate
from student import INPUT_COUNTS, SUM_ONE, Layers, Student, constants, random_state

WIDTH, BATCH = 128, 4096
TRAINER = os.environ.get("TRAINER", "rocada-trainer")


def reference_loss(layers, active, buckets, targets):
    """The summed loss, with nothing rounded. `active` lists each view's rows."""
    rows = np.vstack([layers.rows, np.zeros(WIDTH)])
    rows[: INPUT_COUNTS[0]] += np.tile(layers.shared, (10, 1))
    sums = np.clip(layers.biases + sum(rows[column] for column in active.T), 0, 1)
    products = (sums[:, : WIDTH // 2] * sums[:, WIDTH // 2 :]).reshape(-1, WIDTH)
    tails = layers.tails[buckets]
    first = np.einsum(
        "si,sni->sn", products, layers.first.reshape(8, 16, WIDTH)[buckets]
    )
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
        cls.device = (Gpu if os.environ.get("ON_GPU") else Cpu)(constants(WIDTH))
        cls.command = [TRAINER, "generate", "--search", "1"]
        cls.samples = generate(cls.command, cls.folder / "shard", 1, BATCH)
        cls.batch = cls.device.arrays.asarray(cls.samples)

    def test_it_learns_and_the_engine_reads_what_it_learnt(self):
        student = Student(self.device, WIDTH, BATCH, random_state(WIDTH))
        before = student.loss(self.batch)
        for step in range(1, 41):
            student.learn(self.batch, step, 0.004)
        after = student.loss(self.batch)
        self.assertLess(after, before / 8)

        network, shard = self.folder / "network.nnue", self.folder / "same.shard"
        network.write_bytes(student.network_file())
        same = ["--output", shard, "--seed", "1", "--positions", str(BATCH)]
        subprocess.check_output(self.command + same)
        report = subprocess.check_output(
            [TRAINER, "inspect", shard, "--network", network]
        )
        self.assertAlmostEqual(float(report.split()[-1]) / after, 1, delta=0.02)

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
        counts = self.device.to_host(student.row_counts)
        rows = self.device.to_host(student.rows)[:, : counts.max()].astype(int)
        active = np.where(np.arange(counts.max()) < counts[:, None], rows, -1)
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
                reference_loss(Layers.of(moved, WIDTH), active, buckets, targets)
                for moved in (state[0] + nudge, state[0] - nudge)
            )
            with self.subTest(layer):
                self.assertAlmostEqual(
                    (above - below) / 2 / (gradient @ nudge), 1, delta=0.05
                )
