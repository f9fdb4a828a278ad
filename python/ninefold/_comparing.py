"""Comparing strategies."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _arguments, _native
from ._arguments import Box, Names, Path
from ._heuristics import Strategy, compiled
from ._rows import Puzzles, rows

_TEXT_COLUMNS = ("file", "strategy", "engine", "spelling", "seed", "version")
# Other numbers are floats, since they may be missing.
_WHOLE_COLUMNS = ("puzzles", "gave_up", "handed_over", "shuffles")


class Comparison(dict[str, NDArray[Any]]):
    """The columns of `ninefold compare --format csv`, ready for `pandas.DataFrame`.

    It prints as the tables of the report, and shows as the whole report in a notebook.
    """

    def __init__(self, documents: dict[str, str]) -> None:
        names, *records = csv.reader(io.StringIO(documents["csv"]))
        columns = zip(names, zip(*records, strict=True), strict=True)
        super().__init__((name, _typed(name, fields)) for name, fields in columns)
        self._documents = documents

    def to_html(self) -> str:
        """The report as one page that needs no other file."""
        return self._documents["html"]

    def to_markdown(self) -> str:
        return self._documents["markdown"]

    def to_latex(self) -> str:
        return self._documents["latex"]

    def to_svg(self, kind: str = "distribution") -> str:
        """One plot: `distribution`, `time` or `differences`."""
        if not self._documents.get(kind, "").startswith("<svg"):
            raise ValueError(f"unknown plot {kind!r}; choose distribution, time or differences")
        return self._documents[kind]

    def _repr_html_(self) -> str:
        return self.to_html()

    def __repr__(self) -> str:
        return self._documents["text"]


def _typed(name: str, fields: tuple[str, ...]) -> NDArray[Any]:
    if name in _TEXT_COLUMNS:
        return np.array(fields)
    if name in _WHOLE_COLUMNS:
        return np.array(fields, dtype=np.int64)
    return np.array([float(field or "nan") for field in fields])


def compare(
    puzzles: Puzzles | Path | Iterable[Path],
    strategies: str | Strategy | Iterable[str | Strategy] = (),
    *,
    sample: int | None = None,
    shuffle: int | None = None,
    seed: int | None = None,
    limit: int = 2,
    threads: int | None = None,
    max_guesses: int | None = None,
    backend: str = "auto",
    input_format: str | None = None,
    puzzle_column: str | None = None,
    ignore_column: Names = (),
    encoding: str | None = None,
    box: Box = None,
    variant: Names = (),
    regions: Names | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
) -> Comparison:
    """Compares strategies on puzzles as `solve` takes them, or on a file or a list of files.

    The first strategy is the yardstick. By default they are those of `ninefold compare`.
    """
    _arguments.at_least(1, sample=sample, shuffle=shuffle)
    given: Any = [puzzles] if isinstance(puzzles, str | os.PathLike) else puzzles
    given = list(given) if isinstance(given, Iterator | Set) else given
    has_paths = isinstance(given, list | tuple) and len(given) > 0 and _is_path(given[0])
    listed: Any = [strategies] if isinstance(strategies, Strategy) else strategies
    listed = _arguments.names(listed)
    trial = {
        "strategies": [compiled(strategy) for strategy in listed],
        "sample": sample,
        "shuffles": shuffle,
        "seed": _arguments.seed_or_random(seed),
    }
    documents = _native.compare(
        None if has_paths else rows(given),
        list(given) if has_paths else [],
        trial,
        _arguments.settings("default", limit, max_guesses, backend, threads),
        _arguments.shape(box, variant, regions, layout, symbols),
        _arguments.reading(input_format, puzzle_column, encoding, ignore_column=ignore_column),
    )
    return Comparison(documents)


def _is_path(item: Any) -> bool:
    if isinstance(item, str):
        # A missing file should be reported as that, and not as a damaged puzzle.
        return os.path.isfile(item) or item.endswith((".txt", ".csv", ".parquet", ".gz", ".zst"))
    return isinstance(item, os.PathLike)
