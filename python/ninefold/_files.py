"""Solving files, and reading the results."""

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING

from . import _arguments, _native
from ._arguments import Box, Names, Path
from ._heuristics import Strategy

if TYPE_CHECKING:
    import pandas


def _warn(text: str) -> None:
    warnings.warn(text, UserWarning, stacklevel=3)


def solve_file(
    path: Path,
    output: Path,
    strategy: str | Strategy = "default",
    limit: int = 2,
    threads: int | None = None,
    *,
    max_guesses: int | None = None,
    backend: str = "auto",
    format: str | None = None,
    columns: Names = (),
    keep: Names = (),
    append: Names = (),
    where: Names = (),
    rating_budget: int | None = None,
    shuffles: int | None = None,
    seed: int = 0,
    input_format: str | None = None,
    puzzle_column: str | None = None,
    ignore_column: Names = (),
    encoding: str | None = None,
    allow_empty: bool = False,
    strict: bool = False,
    shard: tuple[int, int] | None = None,
    box: Box = None,
    variant: Names = (),
    regions: str | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
    warn: Callable[[str], object] = _warn,
) -> dict[str, int]:
    """Solves a file in any format into the file `output`, which appears whole or not at all.

    Without `format`, the name of `output` decides, as on the command line.
    Returns the number of rows by status. An unreadable record is an `invalid` row. The first of
    those, and any hint, goes to `warn`, which by default issues a `UserWarning`.
    """
    columns, keep, append = (_arguments.names(given) for given in (columns, keep, append))
    if append and (columns or keep):
        raise ValueError("append writes every column of the input; give no columns or keep with it")
    writing = {
        "format": format,
        "columns": append or columns,
        "append": bool(append),
        "conditions": _arguments.conditions(where),
        "measures": _arguments.measures(rating_budget, shuffles, seed),
    }
    counts, hints, invalid = _native.solve_file(
        path,
        output,
        _arguments.settings(strategy, limit, max_guesses, backend, threads),
        _arguments.shape(box, variant, regions, layout, symbols),
        _arguments.reading(
            input_format,
            puzzle_column,
            encoding,
            keep=keep,
            ignore_column=ignore_column,
            allow_empty=allow_empty,
            strict=strict,
            shard=shard,
        ),
        writing,
    )
    for text in hints + ([invalid] if invalid else []):
        warn(text)
    return counts


def read_csv(path: Path) -> "pandas.DataFrame":
    """Reads CSV into pandas, which would otherwise take a solution for a number.

    Our counters are integers, and our ratings floats with NaN where there is none. Everything else
    stays text, as does a column of long digits that shares a name with one of ours.
    """
    import pandas

    # The pyarrow engine guesses types first, and so ruins a solution even with dtype=str.
    frame = pandas.read_csv(path, dtype=str, engine="c", keep_default_na=False)
    for name, is_whole in _native.NUMBER_COLUMNS:
        # A 4x4 grid has 16 digits, and no count gets that far.
        number = r"\d{1,15}" if is_whole else r"\d{0,15}(\.\d+)?"
        for column in {name, f"ninefold_{name}"}.intersection(frame.columns):
            if frame[column].str.fullmatch(number).all():
                numbers = frame[column].replace("", "nan")
                frame[column] = numbers.astype("int64" if is_whole else "float64")
    return frame
