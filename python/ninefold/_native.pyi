from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._rows import Rows

_Path: TypeAlias = str | PathLike[str]
_Options: TypeAlias = dict[str, Any]

VERSION: str
NUMBER_COLUMNS: list[tuple[str, bool]]

def main(program: _Path, code: _Path, arguments: list[str]) -> int: ...
def spelling(text: str) -> str: ...
def solve(
    rows: Rows,
    settings: _Options,
    shape: _Options,
    measures: _Options,
    names: list[str],
    grids: bool,
) -> tuple[list[tuple[str, NDArray[Any] | None]], list[tuple[int, int, str]]]: ...
def check(
    puzzles: Rows, predictions: Rows, settings: _Options, shape: _Options
) -> list[NDArray[Any]]: ...
def shuffle(
    all: list[Rows], shape: _Options, copies: int, seed: int, grids: bool, threads: int
) -> list[NDArray[Any]]: ...
def canon(rows: Rows, shape: _Options, grids: bool, threads: int) -> NDArray[Any]: ...
def dedupe(
    rows: Rows, excluded: Rows | None, shape: _Options, threads: int
) -> NDArray[np.bool_]: ...
def generate(
    count: int, goals: _Options, shape: _Options, threads: int
) -> tuple[list[tuple[str, str, int, str]], NDArray[np.uint8], int]: ...
def hunt(
    rows: Rows, excluded: Rows | None, goals: _Options, shape: _Options, threads: int
) -> tuple[NDArray[np.uint8], NDArray[np.int64], list[str]]: ...
def compare(
    rows: Rows | None,
    paths: list[_Path],
    trial: _Options,
    settings: _Options,
    shape: _Options,
    reading: _Options,
) -> dict[str, str]: ...
def solve_file(
    path: _Path,
    output: _Path,
    settings: _Options,
    shape: _Options,
    reading: _Options,
    writing: _Options,
) -> tuple[dict[str, int], list[str], str | None]: ...
def steps(
    ends: tuple[_Path | bytes, _Path | None],
    settings: _Options,
    shape: _Options,
    reading: _Options,
    writing: _Options,
    paths: _Options,
) -> bytes: ...
def is_splittable(path: _Path, shape: _Options, reading: _Options) -> bool: ...
def write_text(path: _Path, text: str) -> None: ...
