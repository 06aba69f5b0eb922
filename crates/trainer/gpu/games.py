"""Thousands of quick games at once, which the student plays on the device."""

import random

import numpy as np
from device import Array
from pool import SAMPLE_BYTES
from student import TRIES, Student

GAME_BYTES, TRIAL_BYTES = 32, 40


class Games:
    def __init__(self, student: Student, starts: Array, seed: int) -> None:
        """`starts` are samples. There are as many games as the student can judge at once."""
        self.student, self.device, arrays = student, student.device, student.arrays
        self.starts, self.rounds = arrays.asarray(starts), random.Random(seed)
        tries = student.capacity
        self.games = arrays.zeros((tries // TRIES, GAME_BYTES), np.uint8)
        self.trials = arrays.empty((tries, TRIAL_BYTES), np.uint8)
        self.leaves = arrays.empty((tries, SAMPLE_BYTES), np.uint8)
        self.kept = arrays.empty((2 * tries, SAMPLE_BYTES), np.uint8)
        self.begun = arrays.zeros(1, np.int32)

    def play(self) -> Array:
        """Plays a move in each game. The unlabelled samples last until the next call."""
        run, trials, leaves = self.device.run, self.trials, self.leaves
        leaf_count, kept_count = self.student.arrays.zeros((2, 1), np.int32)
        number = self.rounds.getrandbits(31)
        run("try_moves", len(trials), self.games, number, trials, leaves, leaf_count)
        values = self.student.evaluate(leaves[: leaf_count.item()])
        results = (self.kept, kept_count)
        run("keep_positions", len(trials), trials, leaves, values, number, *results)
        starts = (self.starts, len(self.starts), self.begun)
        games = (len(self.games), self.games)
        run("choose_moves", *games, trials, values, number, *starts)
        return self.kept[: kept_count.item()]
