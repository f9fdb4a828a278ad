"""How a person would solve each puzzle."""

import json
import os
from typing import Any, Literal, overload

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Names, Path
from ._rows import Puzzles, rows

_USUAL = ["file", "line", "step", "technique", "rating", "places", "removes", "reason"]


@overload
def steps(
    puzzles: Puzzles | Path, output: None = None, **options: Any
) -> dict[str, NDArray[Any]]: ...
@overload
def steps(puzzles: Puzzles | Path, output: Path, **options: Any) -> None: ...
def steps(  # type: ignore[misc]
    puzzles: Puzzles | Path,
    output: Path | None = None,
    *,
    threads: int | None = None,
    hint: bool = False,
    errors: Literal["raise", "skip"] = "raise",
    columns: Names = (),
    keep: Names = (),
    where: Names = (),
    format: str | None = None,
    rating_budget: int | None = None,
    input_format: str | None = None,
    puzzle_column: str | None = None,
    ignore_column: Names = (),
    encoding: str | None = None,
    strict: bool = False,
    shard: tuple[int, int] | None = None,
    symbols: str | None = None,
) -> dict[str, NDArray[Any]] | None:
    """The path that the rating `se` takes through each puzzle, with a row for each step.

    `puzzles` is a file, the text of one, or whatever `solve` takes; `line` counts rows from 1.
    Returns the columns of `ninefold steps` as arrays, ready for `pandas.DataFrame`. With `output`,
    they go to that file instead, in bounded memory.

    A puzzle with no whole path raises `ValueError`. With `errors="skip"` it has no further rows.
    """
    if errors not in ("raise", "skip"):
        raise ValueError(f"errors must be 'raise' or 'skip', not {errors!r}")
    chosen, kept = _arguments.names(columns), _arguments.names(keep)
    writing = {
        "format": format,
        "columns": chosen,
        "append": False,
        "conditions": _arguments.conditions(where),
        "measures": _arguments.measures(rating_budget, None, 0),
    }
    text = _native.steps(
        (_source(puzzles), output),
        _arguments.settings("default", 2, None, "auto", threads),
        _arguments.shape(None, symbols=symbols),
        _arguments.reading(
            input_format,
            puzzle_column,
            encoding,
            keep=kept,
            ignore_column=ignore_column,
            strict=strict,
            shard=shard,
        ),
        writing,
        {"hint": hint, "skips_faults": errors == "skip"},
    )
    if output is not None:
        return None
    records = json.loads(text)
    usual = [] if chosen and not chosen[0].startswith("+") else _USUAL
    names = records[0] if records else usual + [name.lstrip("+") for name in chosen] + kept
    return {name: _array([record[name] for record in records]) for name in names}


def _source(puzzles: Puzzles | Path) -> Path | bytes:
    if isinstance(puzzles, os.PathLike) or (isinstance(puzzles, str) and os.path.exists(puzzles)):
        return puzzles
    if isinstance(puzzles, str):
        return puzzles.encode()
    content = rows(puzzles).content
    if isinstance(content, np.ndarray):
        content = [" ".join(map(str, row)) for row in content.tolist()]
    # As JSON, each row is one record, whatever it holds.
    return "".join(json.dumps({"puzzle": text}) + "\n" for text in content).encode()


def _array(values: list[Any]) -> NDArray[Any]:
    kinds = set(map(type, values))
    largest = max((abs(value) for value in values if type(value) is int), default=0)
    if kinds == {int} and largest < 2**63:
        return np.array(values, np.int64)
    # A float would round a larger whole number, such as an id.
    if kinds <= {int, float, type(None)} and largest <= 2**53:
        return np.array(values, np.float64)
    return np.fromiter(values, object, len(values))
