"""Making puzzles."""

import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Box, Names, Path


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    clues: int | None = None,
    allow_multiple: bool = False,
    grade: str | None = None,
    with_grades: bool = False,
    symmetry: str | None = None,
    pattern: str | None = None,
    hardness: int | None = None,
    where: Names = (),
    budget: int | None = None,
    grids: bool = False,
    threads: int | None = None,
    box: Box = None,
    variant: Names = (),
    regions: str | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> dict[str, NDArray[Any]]:
    """Makes the puzzles that `ninefold generate` makes from the same seed.

    Returns the columns `puzzle`, `solution` and `clues`, and with `with_grades` also `grade`.
    With `grids`, puzzles and solutions are `uint8` arrays shaped like (n, 81).
    `pattern` has 81 characters, with `.` or `0` for a cell that stays empty.
    If a puzzle is not found within the budget, it warns and returns those before it.
    """
    _arguments.at_least(0, n=n, clues=clues, hardness=hardness)
    _arguments.at_least(1, budget=budget)
    goals = {
        "seed": _arguments.seed_or_random(seed),
        "clues": clues,
        "allow_multiple": allow_multiple,
        "grade": grade,
        "with_grades": with_grades,
        "symmetry": symmetry,
        "pattern": pattern,
        "hardness": hardness,
        "conditions": _arguments.conditions(where),
        "budget": budget,
    }
    shape = _arguments.shape(box, variant, regions, layout, symbols)
    made, values, cells = _native.generate(n, goals, shape, _arguments.thread_count(threads))
    if len(made) < n:
        message = f"made {len(made)} of {n} puzzles: the next was not found within the budget"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    kinds = {"puzzle": str, "solution": str, "clues": np.int64, "grade": str}
    columns: dict[str, NDArray[Any]] = {
        name: np.array([row[index] for row in made], dtype=kind)
        for index, (name, kind) in enumerate(kinds.items())
        if name != "grade" or with_grades
    }
    if grids:
        pairs = values.reshape(len(made), 2, cells)
        columns.update(puzzle=pairs[:, 0].copy(), solution=pairs[:, 1].copy())
    return columns
