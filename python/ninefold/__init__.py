"""A batch solver for huge Sudoku corpora, with exact guess counts.

Keyword arguments mean what the flags of the same names do on the command line. Every call
releases the GIL, answers Ctrl-C, and works in a forked process.
"""

import os
import secrets
import warnings
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _files, _native
from ._arguments import Box, Path, Puzzles

if TYPE_CHECKING:
    import pandas

__all__ = ["canon", "generate", "read_csv", "solve", "solve_file"]
__version__: str = _native.VERSION

_NUMBER_COLUMNS = ("solutions", "clues", "guesses", "backtracks", "fills", "depth", "nanos")


def solve(
    puzzles: Puzzles,
    strategy: str = "default",
    limit: int = 2,
    threads: int | None = None,
    *,
    max_guesses: int | None = None,
    backend: str = "auto",
    box: Box = None,
    variant: str | Iterable[str] = (),
    regions: str | Iterable[str] | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> dict[str, NDArray[Any]]:
    """Solves a string, strings, or an integer array shaped like (n, 81) or (n, 9, 9).

    Returns the columns of `ninefold solve` from `status` on, each an array with an item for each
    puzzle, ready for `pandas.DataFrame`. `regions` is one map, or one for each puzzle.
    An unreadable puzzle raises `ValueError`, which names its row, counted from 0.
    """
    statuses, solutions, numbers, notes = _native.solve(
        _arguments.rows(puzzles),
        _arguments.settings(strategy, limit, max_guesses, backend, threads),
        _arguments.shape(box, variant, regions, layout, symbols),
    )
    note_column = np.full(len(numbers), "", dtype=object)
    for row, note in notes:
        note_column[row] = note
    counts = dict(zip(_NUMBER_COLUMNS, numbers.T, strict=True))
    return {
        "status": _as_strings(statuses),
        "solutions": counts.pop("solutions"),
        "solution": _as_strings(solutions),
        **counts,
        "note": note_column,
    }


def _as_strings(code_points: NDArray[np.uint32]) -> NDArray[np.str_]:
    return code_points.view(f"U{code_points.shape[1]}").reshape(len(code_points))


def solve_file(
    path: Path,
    output: Path,
    strategy: str = "default",
    limit: int = 2,
    threads: int | None = None,
    *,
    max_guesses: int | None = None,
    backend: str = "auto",
    columns: str | Iterable[str] = (),
    keep: str | Iterable[str] = (),
    input_format: str | None = None,
    puzzle_column: str | None = None,
    shard: tuple[int, int] | None = None,
    box: Box = None,
    variant: str | Iterable[str] = (),
    regions: str | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> dict[str, int]:
    """Solves a file in any format into the CSV file `output`, which appears whole or not at all.

    Returns the number of records by status. An unreadable record is an `invalid` row.
    """
    inputs = [given for given in (path, layout) if given and os.path.isfile(given)]
    if os.path.exists(output) and any(os.path.samefile(given, output) for given in inputs):
        raise ValueError(f"{os.fspath(output)}: the output is also an input")
    with _files.whole(output) as unfinished:
        return _native.solve_file(
            path,
            unfinished,
            _arguments.settings(strategy, limit, max_guesses, backend, threads),
            _arguments.shape(box, variant, regions, layout, symbols),
            _arguments.names(columns),
            _arguments.names(keep),
            input_format,
            puzzle_column,
            shard,
        )


def generate(
    n: int = 1,
    *,
    seed: int | None = None,
    clues: int | None = None,
    allow_multiple: bool = False,
    grade: str | None = None,
    with_grades: bool = False,
    symmetry: str | None = None,
    hardness: int | None = None,
    budget: int | None = None,
    threads: int | None = None,
    box: Box = None,
    variant: str | Iterable[str] = (),
    regions: str | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> dict[str, NDArray[Any]]:
    """Makes the puzzles that `ninefold generate` makes from the same seed.

    Returns the columns `puzzle`, `solution` and `clues`, and with `with_grades` also `grade`.
    If a puzzle is not found within the budget, it warns and returns those before it.
    """
    _arguments.at_least(0, n=n, seed=seed, clues=clues, hardness=hardness)
    _arguments.at_least(1, budget=budget)
    goals = {
        "seed": secrets.randbits(64) if seed is None else seed,
        "clues": clues,
        "allow_multiple": allow_multiple,
        "grade": grade,
        "with_grades": with_grades,
        "symmetry": symmetry,
        "hardness": hardness,
        "budget": budget,
    }
    shape = _arguments.shape(box, variant, regions, layout, symbols)
    made = _native.generate(n, goals, shape, _arguments.thread_count(threads))
    if len(made) < n:
        message = f"made {len(made)} of {n} puzzles: the next was not found within the budget"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    kinds = {"puzzle": str, "solution": str, "clues": np.int64, "grade": str}
    return {
        name: np.array([row[index] for row in made], dtype=kind)
        for index, (name, kind) in enumerate(kinds.items())
        if name != "grade" or with_grades
    }


@overload
def canon(puzzles: str, threads: int | None = None) -> str: ...  # type: ignore[overload-overlap]
@overload
def canon(puzzles: Puzzles, threads: int | None = None) -> NDArray[np.str_]: ...
def canon(puzzles: Puzzles, threads: int | None = None) -> str | NDArray[np.str_]:
    """The smallest equivalent (minlex) of a classic 9x9 puzzle, or an array of those of many."""
    forms = _native.canon(_arguments.rows(puzzles), _arguments.thread_count(threads))
    return forms[0] if isinstance(puzzles, str) else np.array(forms, dtype=str)


def read_csv(path: Path) -> "pandas.DataFrame":
    """Reads the CSV of `solve` into pandas, which would otherwise take a solution for a number.

    Counters are integers. Everything else, kept columns too, stays text.
    """
    import pandas

    kinds: dict[str, Any] = defaultdict(lambda: str)
    kinds.update(dict.fromkeys(("line", *_NUMBER_COLUMNS), "int64"))
    # The pyarrow engine guesses types first, and so ruins a solution even with dtype=str.
    return pandas.read_csv(path, dtype=kinds, engine="c", keep_default_na=False)
