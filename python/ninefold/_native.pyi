from os import PathLike
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION: str

def solve(
    rows: NDArray[np.uint8] | list[str], settings: dict[str, Any], shape: dict[str, Any]
) -> tuple[NDArray[np.uint32], NDArray[np.uint32], NDArray[np.int64], list[tuple[int, str]]]: ...
def solve_file(
    path: str | PathLike[str],
    output: str | PathLike[str],
    settings: dict[str, Any],
    shape: dict[str, Any],
    columns: list[str],
    keep: list[str],
    input_format: str | None,
    puzzle_column: str | None,
    shard: tuple[int, int] | None,
) -> dict[str, int]: ...
def generate(
    count: int, goals: dict[str, Any], shape: dict[str, Any], threads: int
) -> list[tuple[str, str, int, str]]: ...
def canon(rows: NDArray[np.uint8] | list[str], threads: int) -> list[str]: ...
