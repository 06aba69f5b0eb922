"""What a run keeps, resumes and refuses. See test_student.py for how to run them."""

import contextlib
import io
import json
import resource
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import train
from layers import random_state
from pool import generate
from student import Student
from test_student import TRAINER, device_for

WIDTH, BATCH = 128, 256


class TrainTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.required = [str(self.folder), "--teacher", "none", "--trainer", TRAINER]

    def options(self, *flags):
        with mock.patch("sys.argv", ["train.py", *self.required, *flags]):
            return train.parse_arguments()[0]

    def test_a_resumed_run_keeps_its_start_only_if_that_is_better(self):
        device, shard = device_for(WIDTH), self.folder / "shard"
        samples = generate([TRAINER, "generate", "--search", "1"], shard, 1, BATCH)
        batch = device.arrays.asarray(samples)
        student = Student(device, WIDTH, BATCH, random_state(WIDTH))
        first, path = train.network_of(TRAINER, student), self.folder / "first.nnue"
        for rate, is_harmful in [(0.001, False), (-0.001, True)]:
            (self.folder / train.CHECKPOINT).unlink(missing_ok=True)
            path.write_bytes(first)
            options = self.options("--width", str(WIDTH), "--continue-from", str(path))
            state, progress, start = train.resume(options)
            student = Student(device, WIDTH, BATCH, state)
            for step in range(1, 4):
                student.learn(batch, step, rate)
            train.save(options, student, progress, start)
            trained = (self.folder / train.NETWORK).read_bytes()
            self.assertFalse(trained == first)

            path.unlink()
            state, _, start = train.resume(options)
            student = Student(device, WIDTH, BATCH, state)
            with contextlib.redirect_stderr(io.StringIO()) as notes:
                kept = train.better_network(TRAINER, student, start, batch)
            self.assertTrue(kept == (first if is_harmful else trained))
            self.assertEqual("began with is kept" in notes.getvalue(), is_harmful)

    def test_a_checkpoint_of_version_0_1_names_the_options_that_resume_it(self):
        recipe, state = "--minutes 9.5 --width 256 --rate 0.001", np.arange(3.0)
        progress = {"seconds": 60.0, "steps": 7, "positions": 9, "games": 2}
        notes = json.dumps({"recipe": recipe, **progress})
        np.savez(self.folder / "checkpoint.npz", state=state, progress=notes)
        with self.assertRaisesRegex(ValueError, recipe):
            train.resume(self.options())
        resumed, progress, start = train.resume(self.options(*recipe.split()))
        self.assertEqual((list(resumed), progress.steps, start), (list(state), 7, b""))

    def test_a_pool_too_large_for_the_memory_is_named(self):
        program = "import train; train.Teacher = lambda *_: None; train.main()"
        flags = ["--cpu", "--cores", "0", "--width", "128", "--batch", "128"]
        done = subprocess.run(
            [sys.executable, "-c", program, *self.required, *flags],
            cwd=Path(__file__).parent,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (32 << 30,) * 2),
            capture_output=True,
            text=True,
            check=False,
        )
        self.assertEqual(done.returncode, 1)
        self.assertIn("Lower --pool, whose 2000000000 positions take 52.2", done.stderr)
