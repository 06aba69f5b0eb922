"""Runs the kernels on an NVIDIA GPU or, far more slowly and for tests, on the CPU."""

import ctypes
import importlib
import os
import subprocess
import tempfile
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

# CuPy's arrays or NumPy's, which have no type in common.
Array: TypeAlias = Any

SOURCES = [
    "common",
    "board",
    "moves",
    "games",
    "tallies",
    "inputs",
    "student",
    "teacher",
]


def source(constants: dict[str, int]) -> str:
    definitions = [f"const int {name} = {value};" for name, value in constants.items()]
    files = [Path(__file__).with_name(f"{name}.cu").read_text() for name in SOURCES]
    return "\n".join(definitions + files)


class Gpu:
    def __init__(self, constants: dict[str, int]) -> None:
        os.environ["CUPY_TF32"] = "1"
        self.arrays: Any = importlib.import_module("cupy")
        self.module = self.arrays.RawModule(
            code=source(constants), options=("--std=c++17",)
        )

    def run(
        self, kernel: str, threads: int, *arguments: Array, block: int = 128
    ) -> None:
        if not threads:
            return
        types: dict[type, type] = {int: np.int32, float: np.float32}
        values = [
            types[type(each)](each) if type(each) in types else each
            for each in [threads, *arguments]
        ]
        self.module.get_function(kernel)(
            (-(-threads // block),), (block,), tuple(values)
        )

    def to_host(self, array: Array) -> Array:
        return array.get()


class Cpu:
    def __init__(self, constants: dict[str, int]) -> None:
        self.arrays: Any = np
        with tempfile.TemporaryDirectory() as folder:
            library = f"{folder}/kernels.so"
            flags = ["-std=c++20", "-O2", "-fno-strict-aliasing", "-shared", "-fPIC"]
            command = ["c++", *flags, "-o", library, "-x", "c++", "-"]
            subprocess.run(command, input=source(constants), text=True, check=True)
            self.library = ctypes.CDLL(library)

    def run(
        self, kernel: str, threads: int, *arguments: Array, block: int = 128
    ) -> None:
        types: dict[type, type] = {int: ctypes.c_int, float: ctypes.c_float}
        values = [
            types[type(each)](each) if isinstance(each, int | float) else each.ctypes
            for each in [threads, *arguments]
        ]
        self.library[kernel](*values)

    def to_host(self, array: Array) -> Array:
        return array.copy()


Device: TypeAlias = Gpu | Cpu
