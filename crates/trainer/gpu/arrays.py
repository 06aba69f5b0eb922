"""Calls `rocada-trainer arrays`, which knows the files of networks. See ../src/arrays.rs."""

import io
import subprocess
from pathlib import Path

import numpy as np
from device import Array


def call(trainer: str, *arguments: str, content: bytes = b"") -> bytes:
    command = [trainer, "arrays", *arguments]
    done = subprocess.run(command, input=content, capture_output=True, check=False)
    if done.returncode:
        cause = done.stderr.decode().strip().removeprefix("error: ")
        raise ValueError(cause or f"{trainer} ended with status {done.returncode}")
    return done.stdout


def read(trainer: str, command: str, path: Path, types: str) -> list[Array]:
    output = io.BytesIO(call(trainer, command, "--", str(path)))
    return [
        np.frombuffer(output.read(int.from_bytes(output.read(8), "little")), kind)
        for kind in types.split()
    ]


def to_network(trainer: str, arrays: list[Array]) -> bytes:
    parts = [array.nbytes.to_bytes(8, "little") + array.tobytes() for array in arrays]
    return call(trainer, "to-network", content=b"".join(parts))
