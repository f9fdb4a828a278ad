"""Checking arguments, and putting them in the form that the compiled module takes."""

from collections.abc import Iterable
from os import PathLike
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Path: TypeAlias = str | PathLike[str]
Puzzles: TypeAlias = str | Iterable[str] | NDArray[np.integer[Any]]
Box: TypeAlias = str | tuple[int, int] | None


def rows(puzzles: Puzzles) -> NDArray[np.uint8] | list[str]:
    """A row of values for each puzzle, or a string for each."""
    if isinstance(puzzles, str):
        return [puzzles]
    if getattr(puzzles, "ndim", 1) > 1:
        return _value_rows(np.asarray(puzzles))
    texts: list[Any] = puzzles.tolist() if hasattr(puzzles, "tolist") else list(puzzles)
    if texts and isinstance(texts[0], list | tuple | np.ndarray):
        return _value_rows(np.asarray(texts))
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(
                f"row {row}: expected a string, not {type(text).__name__}; "
                "read a column of puzzles with dtype=str"
            )
    return texts


def _value_rows(array: NDArray[Any]) -> NDArray[np.uint8]:
    if array.dtype.kind not in "iu":
        raise TypeError(f"expected an array of integers, not of {array.dtype}")
    if array.ndim > 3 or (array.ndim == 3 and array.shape[1] != array.shape[2]):
        raise ValueError(f"expected a shape such as (n, 81) or (n, 9, 9), not {array.shape}")
    if array.ndim == 2 and array.shape == (9, 9):
        raise ValueError("a shape of (9, 9) is nine puzzles of nine cells; for one, use grid[None]")
    array = array.reshape(len(array), int(np.prod(array.shape[1:])))
    if array.dtype == np.uint8:
        return np.ascontiguousarray(array)

    # A block at a time, so that checking and narrowing share one trip to memory.
    narrow = np.empty(array.shape, np.uint8)
    block_rows = 1024
    for first in range(0, len(array), block_rows):
        block = array[first : first + block_rows]
        if not 0 <= np.bitwise_or.reduce(block, axis=None) <= 255:
            row, cell = np.argwhere((block < 0) | (block > 255))[0]
            raise ValueError(f"row {first + row}: value {block[row, cell]} is out of range")
        narrow[first : first + block_rows] = block
    return narrow


def names(given: str | Iterable[str]) -> list[str]:
    """One name, several with commas between them, or a collection."""
    return [name for name in given.split(",") if name] if isinstance(given, str) else list(given)


def at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if number is not None and number < least:
            raise ValueError(f"{name} must be at least {least}, not {number}")


def thread_count(threads: int | None) -> int:
    """0 stands for one on each core."""
    at_least(1, threads=threads)
    return threads or 0


def settings(
    strategy: str, limit: int, max_guesses: int | None, backend: str, threads: int | None
) -> dict[str, Any]:
    at_least(1, limit=limit)
    at_least(0, max_guesses=max_guesses)
    return {
        "strategy": strategy,
        "limit": limit,
        "max_guesses": max_guesses,
        "backend": backend,
        "threads": thread_count(threads),
    }


def shape(
    box: Box,
    variant: str | Iterable[str],
    regions: str | Iterable[str] | None,
    layout: Path | None,
    symbols: str | None,
) -> dict[str, Any]:
    variants = names(variant)
    if sum(given is not None for given in (box, regions, layout)) > 1 or (layout and variants):
        raise ValueError("give only one of box, regions and layout, and no variant with a layout")
    if isinstance(box, str):
        height, _, width = box.lower().partition("x")
        if not (height.isdecimal() and width.isdecimal()):
            raise ValueError(f"box {box!r}: expected a height and a width, such as '2x3'")
        box = (int(height), int(width))
    maps = [] if regions is None else [regions] if isinstance(regions, str) else list(regions)
    return {
        "box_shape": box and tuple(box),
        "variants": variants,
        "regions": maps,
        "layout": layout,
        "symbols": symbols,
    }
