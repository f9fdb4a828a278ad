"""Solving puzzles in memory, and scoring predictions."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Box, Names, Path
from ._heuristics import Strategy
from ._rows import Errors, Puzzles, rows


def solve(
    puzzles: Puzzles,
    strategy: str | Strategy = "default",
    limit: int = 2,
    threads: int | None = None,
    *,
    columns: Names = (),
    grids: bool = False,
    errors: Errors = "raise",
    max_guesses: int | None = None,
    backend: str = "auto",
    rating_budget: int | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    box: Box = None,
    variant: Names = (),
    regions: Names | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> dict[str, NDArray[Any]]:
    """Solves a string, strings, an Arrow column, or integers shaped like (n, 81) or (n, 9, 9).

    Returns columns of `ninefold solve`, by default those from `status` on. Each is an array with
    an item for each puzzle, ready for `pandas.DataFrame`. A rating is NaN where there is none.
    With `grids`, solutions are `uint8` arrays in the input's shape, and zeros where there is none.

    `regions` is one map, or one for each puzzle. An unreadable puzzle raises `ValueError`, which
    names its row, counted from 0. With `errors="mark"` its status is `invalid` instead.
    """
    given = rows(puzzles, errors)
    arrays, texts = _native.solve(
        given,
        _arguments.settings(strategy, limit, max_guesses, backend, threads),
        _arguments.shape(box, variant, regions, layout, symbols),
        _arguments.measures(rating_budget, shuffles, seed),
        _arguments.names(columns),
        grids,
    )
    results = {
        name: _blank_texts(len(given.content)) if array is None else given.like_input(array)
        for name, array in arrays
    }
    for column, row, text in texts:
        results[arrays[column][0]][row] = text
    return results


def _blank_texts(count: int) -> NDArray[Any]:
    texts = np.empty(count, dtype=object)
    texts.fill("")
    return texts


def check(
    puzzles: Puzzles,
    predictions: Puzzles,
    threads: int | None = None,
    *,
    errors: Errors = "raise",
    max_guesses: int | None = None,
    box: Box = None,
    variant: Names = (),
    regions: Names | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> dict[str, NDArray[Any]]:
    """Scores a predicted solution for each puzzle, or any number of tries at one puzzle.

    A prediction may be a whole reply, whose last full grid is then the answer. Returns the columns
    `verdict` (`right`, `wrong`, or `invalid` for a marked puzzle), `right` (the same as booleans),
    `mistake` (empty, `unreadable`, `changed-clue`, `incomplete` or `clash`), `share` (of a unique
    puzzle's blank cells that are right, less one for each changed clue, else NaN) and `status`.
    """
    given = rows(puzzles, errors)
    tries = rows(predictions, "mark")
    if len(given.content) == 1 and len(tries.content) > 1:
        given.repeat(len(tries.content))
    verdict, right, mistake, share, status = _native.check(
        given,
        tries,
        _arguments.settings("default", 2, max_guesses, "auto", threads),
        _arguments.shape(box, variant, regions, layout, symbols),
    )
    return {
        "verdict": given.like_input(verdict),
        "right": right == 1,
        "mistake": given.like_input(mistake),
        "share": share,
        "status": given.like_input(status),
    }
