"""Hunting for new puzzles near known ones."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Box, Names
from ._rows import Puzzles, rows


def near(
    puzzles: Puzzles,
    *,
    remove: int = 0,
    add: int = 0,
    relabel: int | None = None,
    rounds: int | Literal["all"] = 1,
    where: Names = (),
    distinct: bool = False,
    exclude: Puzzles | None = None,
    with_grades: bool = False,
    grids: bool = False,
    rating_budget: int | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    box: Box = None,
) -> dict[str, NDArray[Any]]:
    """Finds the puzzles that `ninefold near` finds from these seeds, in the same order.

    Returns the columns `puzzle`, `solution`, `clues`, `seed_row` (from 0) and `round`, and with
    `with_grades` also `grade`. With `grids`, puzzles and solutions are shaped like (n, 81).
    """
    count = None if rounds == "all" else rounds
    _arguments.at_least(0, remove=remove, add=add)
    _arguments.at_least(1, relabel=relabel, rounds=count)
    if relabel is not None and (remove or add):
        raise ValueError("give either relabel, or remove and add")
    goals = {
        "exchange": (remove, add) if relabel is None else None,
        "relabel": relabel,
        "rounds": count,
        "budget": None,
        "conditions": _arguments.conditions(where),
        "measures": _arguments.measures(rating_budget, shuffles, seed),
        "distinct": distinct,
        "with_grades": with_grades,
    }
    return _hunt(puzzles, exclude, goals, grids, threads, box)


def minimize(
    puzzles: Puzzles,
    *,
    budget: int | None = None,
    where: Names = (),
    distinct: bool = False,
    exclude: Puzzles | None = None,
    with_grades: bool = False,
    grids: bool = False,
    rating_budget: int | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    threads: int | None = None,
    box: Box = None,
) -> dict[str, NDArray[Any]]:
    """Finds every minimal puzzle among the clues of each puzzle, with the columns of `near`.

    A puzzle that is not unique, or that needs more than `budget` solves, raises `ValueError`.
    """
    _arguments.at_least(1, budget=budget)
    goals = {
        "exchange": None,
        "relabel": None,
        "rounds": None,
        "budget": budget,
        "conditions": _arguments.conditions(where),
        "measures": _arguments.measures(rating_budget, shuffles, seed),
        "distinct": distinct,
        "with_grades": with_grades,
    }
    return _hunt(puzzles, exclude, goals, grids, threads, box)


def _hunt(
    puzzles: Puzzles,
    exclude: Puzzles | None,
    goals: dict[str, Any],
    grids: bool,
    threads: int | None,
    box: Box,
) -> dict[str, NDArray[Any]]:
    values, origins, grades = _native.hunt(
        rows(puzzles),
        None if exclude is None else rows(exclude),
        goals,
        _arguments.shape(box),
        _arguments.thread_count(threads),
    )
    found, solutions = values.reshape(-1, 2, 81).swapaxes(0, 1).copy()
    seed_rows, rounds = origins.reshape(-1, 2).T.copy()
    columns: dict[str, NDArray[Any]] = {
        "puzzle": found if grids else _as_lines(found),
        "solution": solutions if grids else _as_lines(solutions),
        "clues": np.count_nonzero(found, axis=1).astype(np.int64),
        "seed_row": seed_rows,
        "round": rounds,
    }
    if goals["with_grades"]:
        columns["grade"] = np.array(grades, dtype=str)
    return columns


def _as_lines(grids: NDArray[np.uint8]) -> NDArray[np.str_]:
    return np.array(list(".123456789"))[grids].view("U81").reshape(len(grids))
