"""Puzzles in whatever container they come, as rows for the compiled module, and back."""

import contextlib
import math
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

Puzzles: TypeAlias = str | Iterable[Any] | NDArray[np.integer[Any]]
Errors: TypeAlias = Literal["raise", "mark"]

# Checking and narrowing a block of rows share one trip to memory.
_BLOCK_ROWS = 1024
# Some data sets have this for a blank, rather than 0.
_BLANK = -1
_NOT_TEXT = "; read a column of puzzles with dtype=str, or give one flat grid as grid[None]"


@dataclass
class Rows:
    content: NDArray[np.uint8] | list[str] = field(default_factory=list)
    # The rows that could not be converted, each with the cause.
    faults: dict[int, str] = field(default_factory=dict)
    marks_faults: bool = False
    # How the caller shaped one grid.
    grid_shape: tuple[int, ...] | None = None

    def fault(self, row: int, cause: str, kind: type[Exception]) -> None:
        if not self.marks_faults:
            raise kind(f"row {row}: {cause}")
        self.faults.setdefault(row, cause)

    def repeat(self, times: int) -> None:
        """Makes so many rows of the only one."""
        if isinstance(self.content, list):
            self.content = self.content * times
        else:
            self.content = self.content.repeat(times, axis=0)
        if self.faults:
            self.faults = dict.fromkeys(range(times), self.faults[0])

    def like_input(self, array: NDArray[Any]) -> NDArray[Any]:
        """A column of the compiled module, with code points as strings and grids in our shape."""
        if array.ndim == 1:
            return array
        if array.dtype == np.uint32:
            return array.view(f"U{array.shape[1]}").reshape(len(array))
        if self.grid_shape:
            return array.reshape(len(array), *self.grid_shape)
        return array


def rows(puzzles: Puzzles, errors: Errors = "raise") -> Rows:
    """A row of values for each puzzle, or a string for each."""
    if errors not in ("raise", "mark"):
        raise ValueError(f"errors must be 'raise' or 'mark', not {errors!r}")
    found = Rows(marks_faults=errors == "mark")
    items = [puzzles] if isinstance(puzzles, str) else _items(puzzles)
    if isinstance(items, np.ndarray):
        _read_values(items, found)
    else:
        _read_texts(items, found)
    return found


def _unmasked(item: Any) -> Any:
    """A masked cell is a blank, and a masked puzzle is missing. NumPy would drop the mask."""
    if not isinstance(item, np.ma.MaskedArray):
        return item
    return item.filled(0) if item.dtype.kind in "iufb" else item.tolist()


def _items(puzzles: Any) -> NDArray[Any] | list[Any]:
    puzzles = _unmasked(puzzles)
    cells = np.asarray(puzzles) if getattr(puzzles, "ndim", 1) > 1 else None
    # A frame of numbers may have a column for each cell.
    if hasattr(puzzles, "columns") and (cells is None or cells.dtype == object):
        raise TypeError("expected one column of puzzles, not a whole table")
    if cells is not None:
        return cells.astype(str).tolist() if cells.dtype.kind in "SU" else cells
    if hasattr(puzzles, "to_arrow"):
        with contextlib.suppress(ImportError):
            puzzles = puzzles.to_arrow()
    if hasattr(puzzles, "to_pylist") and (array := _arrow_values(puzzles)) is not None:
        return array
    methods = (getattr(puzzles, name, None) for name in ("to_pylist", "tolist", "to_list"))
    listed = next(filter(None, methods), None)
    items: list[Any] = listed() if listed else list(puzzles)
    first = next((item for item in items if item is not None), None)
    if isinstance(first, list | tuple | np.ndarray):
        items = [_unmasked(item) for item in items]
        # A grid that pandas read from Parquet is an array of arrays, which does not stack.
        nested = len(first) > 0 and isinstance(first[0], np.ndarray)
        with contextlib.suppress(ValueError, TypeError):
            array = np.asarray([list(item) for item in items] if nested else items)
            if array.dtype.kind not in "OSU":
                return array
    return items


def _arrow_values(column: Any) -> NDArray[Any] | None:
    """An Arrow column of lists as one array, if they are all there and equally long."""
    shape = [len(column)]
    # Joining strings would overflow their offsets at 2 GiB.
    if getattr(column, "chunks", None) and column.type.num_fields:
        column = column.combine_chunks()
    while hasattr(column, "value_lengths") and len(column) > 0 and not column.null_count:
        lengths = column.value_lengths().to_numpy()
        if lengths.min() != lengths.max():
            return None
        shape.append(int(lengths[0]))
        column = column.flatten()
    if len(shape) == 1 or column.null_count:
        return None
    return np.asarray(column.to_numpy(zero_copy_only=False)).reshape(shape)


def _read_texts(items: list[Any], found: Rows) -> None:
    if set(map(type, items)) - {str}:
        for row, item in enumerate(items):
            if isinstance(item, list | tuple | np.ndarray):
                # As text, a list of the wrong length gets the reader's own message.
                items[row] = " ".join(map(str, _flattened(item)))
            elif isinstance(item, bytes):
                items[row] = item.decode(errors="replace")
            elif not isinstance(item, str):
                advice = "" if item is None else _NOT_TEXT
                found.fault(row, f"expected a string, not {type(item).__name__}{advice}", TypeError)
                items[row] = ""
    found.content = items


def _flattened(item: Any) -> list[Any]:
    if isinstance(item, list | tuple | np.ndarray):
        return [cell for part in item for cell in _flattened(part)]
    return [item]


def _read_values(array: NDArray[Any], found: Rows) -> None:
    grid = array.shape[1:]
    is_square = len(grid) == 1 or (len(grid) == 2 and grid[0] == grid[1])
    if not is_square:
        _refuse_one_hot(array)
    if array.dtype.kind not in "iu":
        advice = "; if it holds whole numbers, use astype(int)" if array.dtype.kind in "fb" else ""
        raise TypeError(f"expected an array of integers, not of {array.dtype}{advice}")
    if not is_square:
        raise ValueError(f"expected a shape such as (n, 81) or (n, 9, 9), not {array.shape}")
    if array.shape == (9, 9):
        raise ValueError("a shape of (9, 9) is nine puzzles of nine cells; for one, use grid[None]")
    found.grid_shape = grid
    array = array.reshape(len(array), math.prod(grid))
    if array.dtype == np.uint8:
        found.content = np.ascontiguousarray(array)
        return

    narrow = found.content = np.empty(array.shape, np.uint8)
    for first in range(0, len(array), _BLOCK_ROWS):
        block = array[first : first + _BLOCK_ROWS]
        narrow[first : first + _BLOCK_ROWS] = block
        if not 0 <= np.bitwise_or.reduce(block, axis=None) <= 255:
            narrow[first : first + _BLOCK_ROWS][block == _BLANK] = 0
            for row, cell in np.argwhere((block < _BLANK) | (block > 255)).tolist():
                found.fault(first + row, f"value {block[row, cell]} is out of range", ValueError)
                narrow[first + row, cell] = 255


def _refuse_one_hot(array: NDArray[Any]) -> None:
    shape = array.shape

    def holds_digits(axis: int) -> bool:
        cells = math.prod(shape[1:axis] + shape[axis + 1 :])
        return cells in (shape[axis] ** 2, (shape[axis] - 1) ** 2)

    last = len(shape) - 1
    axes = [axis for axis in (last, 1) if last > 1 and holds_digits(axis)]
    if not axes:
        return
    depth = shape[axes[0]]
    cube = "a" if axes[0] == last else "numpy.moveaxis(a, 1, -1)"
    has_blank = math.prod(shape[1:]) != depth**3
    are_scores = not np.isin(array[:_BLOCK_ROWS], (0, 1)).all()
    if has_blank:
        recipe = f"{cube}.argmax(-1)"
    else:
        recipe = (
            f"{cube}.argmax(-1) + 1" if are_scores else f"{cube} @ numpy.arange(1, {depth + 1})"
        )
    kind = "like logits" if are_scores else "one-hot encoded"
    # A cube does not tell where its digits are.
    doubt = "if the digits are on axis 1, first take numpy.moveaxis(a, 1, -1), and then " * (
        len(axes) > 1
    )
    raise ValueError(f"a shape of {shape} looks {kind}; {doubt}convert it with {recipe}")
