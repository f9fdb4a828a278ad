"""Random and canonical equivalents of puzzles."""

from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Box, Names, Path
from ._rows import Errors, Puzzles, rows


def shuffle(
    puzzles: Puzzles,
    solutions: Puzzles | None = None,
    *,
    seed: int | None = None,
    copies: int = 1,
    grids: bool = False,
    threads: int | None = None,
    box: Box = None,
    variant: Names = (),
    regions: Names | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> Any:
    """A random equivalent of each puzzle, or with `solutions` a pair of arrays that match.

    Strings come back as strings, unless `grids` is set, and integers as `uint8` in their own shape.
    The `copies` of a puzzle stand together, as `numpy.repeat` would put them.
    """
    _arguments.at_least(1, copies=copies)
    given = [rows(each) for each in (puzzles, solutions) if each is not None]
    arrays = _native.shuffle(
        given,
        _arguments.shape(box, variant, regions, layout, symbols),
        copies,
        _arguments.seed_or_random(seed),
        grids,
        _arguments.thread_count(threads),
    )
    results = tuple(own.like_input(array) for own, array in zip(given, arrays, strict=True))
    return results[0] if solutions is None else results


@overload
def canon(  # type: ignore[overload-overlap]
    puzzles: str,
    threads: int | None = None,
    *,
    grids: Literal[False] = False,
    errors: Errors = ...,
    box: Box = None,
) -> str: ...
@overload
def canon(
    puzzles: Puzzles,
    threads: int | None = None,
    *,
    grids: bool = False,
    errors: Errors = ...,
    box: Box = None,
) -> NDArray[Any]: ...
def canon(
    puzzles: Puzzles,
    threads: int | None = None,
    *,
    grids: bool = False,
    errors: Errors = "raise",
    box: Box = None,
) -> str | NDArray[Any]:
    """The smallest equivalent (minlex) of a classic 9x9 puzzle, or an array of those of many.

    With `errors="mark"`, a puzzle that has none gets an empty string, or with `grids` zeros.
    Puzzles that are plainly of a variant raise `ValueError`, unless you give `box="3x3"`.
    """
    given = rows(puzzles, errors)
    forms = given.like_input(
        _native.canon(given, _arguments.shape(box), grids, _arguments.thread_count(threads))
    )
    return str(forms[0]) if isinstance(puzzles, str) and not grids else forms


def dedupe(
    puzzles: Puzzles,
    exclude: Puzzles | None = None,
    *,
    errors: Errors = "raise",
    threads: int | None = None,
    box: Box = None,
) -> NDArray[np.bool_]:
    """Which rows to keep: the first of each class of equivalent classic 9x9 puzzles.

    A row that is equivalent to one of `exclude` is not kept, nor is a marked one.
    """
    try:
        excluded = None if exclude is None else rows(exclude, errors)
    except (TypeError, ValueError) as error:
        raise type(error)(f"exclude: {error}") from None
    return _native.dedupe(
        rows(puzzles, errors), excluded, _arguments.shape(box), _arguments.thread_count(threads)
    )
