"""Rules and branchings written as functions over arrays."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _native


@dataclass
class Positions:
    """Many positions in which the built-in rules have stalled. The arrays are yours to keep."""

    masks: NDArray[np.unsignedinteger[Any]]
    """Shaped (n, cells), with bit v - 1 for value v: `uint16`, or `uint64` past 16 values."""
    puzzle: NDArray[np.int64]
    """The row of each position's puzzle in the input, from 0. In a file, its line less 1."""
    depth: NDArray[np.int64]
    """How many guesses of each position still have their other side to come."""
    values: int
    """How many values a cell can take."""

    @cached_property
    def candidates(self) -> NDArray[np.bool_]:
        """The masks as Booleans shaped (n, cells, values)."""
        octets = self.masks.astype(f"<u{self.masks.itemsize}", copy=False).view(np.uint8)
        bits = np.unpackbits(octets, bitorder="little").reshape(*self.masks.shape, -1)
        return bits[..., : self.values].astype(bool)

    def __len__(self) -> int:
        return len(self.masks)


Heuristic: TypeAlias = Callable[[Positions], Any]


class Strategy:
    """A built-in strategy with rules or a branching of your own.

    Each function gets `Positions`, on the thread that called ninefold. A rule returns the masks or
    the Booleans that stay. A branching returns an array of cells from 0, or a pair of arrays: the
    cells, and the values from 1 to try first. `name` is what reports call the strategy.
    """

    def __init__(
        self,
        base: str = "locked",
        *,
        rules: Iterable[Heuristic] = (),
        branching: Heuristic | None = None,
        name: str | None = None,
    ) -> None:
        _native.spelling(base)
        self.base, self.branching, self.name = base, branching, name
        self.rules = [rules] if callable(rules) else list(rules)
        for function in self.rules + ([] if branching is None else [branching]):
            if not callable(function):
                raise TypeError(f"{function!r} is not a function; name built-in parts in `base`")

    def __repr__(self) -> str:
        parts = f"rules={self.rules!r}, branching={self.branching!r}, name={self.name!r}"
        return f"Strategy({self.base!r}, {parts})"


def compiled(strategy: str | Strategy) -> dict[str, Any]:
    """A strategy in the form that the compiled module takes."""
    if isinstance(strategy, str):
        return {"base": strategy, "rules": [], "branching": None, "name": None}
    if not isinstance(strategy, Strategy):
        raise TypeError(f"a strategy is a name or a ninefold.Strategy, not {strategy!r}")
    branching = strategy.branching
    return {
        "base": strategy.base,
        "rules": [(_name(rule), partial(_apply, rule)) for rule in strategy.rules],
        "branching": None if branching is None else (_name(branching), partial(_split, branching)),
        "name": strategy.name,
    }


def _name(function: Heuristic) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def _apply(
    rule: Heuristic, masks: NDArray[Any], puzzle: NDArray[Any], depth: NDArray[Any], values: int
) -> NDArray[np.uint64]:
    shape = (len(puzzle), len(masks) // len(puzzle))
    left = np.asarray(rule(Positions(masks.reshape(shape), puzzle, depth, values)))
    if left.dtype == bool and left.shape == (*shape, values):
        padded = np.zeros((*shape, 8 * masks.itemsize), dtype=bool)
        padded[..., :values] = left
        left = np.packbits(padded, bitorder="little").view(f"<u{masks.itemsize}")
    elif left.dtype.kind not in "iu" or left.shape != shape:
        raise ValueError(
            f"the rule {_name(rule)} returned {left.dtype} of shape {left.shape}; "
            f"expected masks of shape {shape} or Booleans of shape {(*shape, values)}"
        )
    return left.astype(np.uint64).ravel()


def _split(
    branching: Heuristic,
    masks: NDArray[Any],
    puzzle: NDArray[Any],
    depth: NDArray[Any],
    values: int,
) -> tuple[NDArray[np.int64], NDArray[np.int64] | None]:
    count = len(puzzle)
    chosen = branching(Positions(masks.reshape(count, -1), puzzle, depth, values))

    def checked(given: Any, what: str) -> NDArray[np.int64]:
        array = np.asarray(given)
        if array.dtype.kind not in "iu" or array.shape != (count,):
            raise ValueError(
                f"the branching {_name(branching)} returned {what} as {array.dtype} of shape "
                f"{array.shape}; expected integers of shape {(count,)}"
            )
        return array.astype(np.int64)

    if isinstance(chosen, tuple | list) and len(chosen) == 2 and np.ndim(chosen[0]) > 0:
        return checked(chosen[0], "cells"), checked(chosen[1], "values")
    return checked(chosen, "cells"), None
