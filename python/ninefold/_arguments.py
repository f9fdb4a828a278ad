"""Checking arguments, and putting them in the form that the compiled module takes."""

import secrets
from collections.abc import Iterable
from os import PathLike
from typing import Any, TypeAlias

from ._heuristics import Strategy, compiled

Path: TypeAlias = str | PathLike[str]
Names: TypeAlias = str | Iterable[str]
Box: TypeAlias = str | tuple[int, int] | None


def names(given: str | Iterable[str]) -> list[str]:
    """One name, several with commas between them, or a collection."""
    return [name for name in given.split(",") if name] if isinstance(given, str) else list(given)


def at_least(least: int, **numbers: int | None) -> None:
    for name, number in numbers.items():
        if isinstance(number, str):
            raise TypeError(f"{name} must be a number, not {number!r}")
        if number is not None and number < least:
            raise ValueError(f"{name} must be at least {least}, not {number}")


def thread_count(threads: int | None) -> int:
    """0 stands for one on each core."""
    at_least(1, threads=threads)
    return threads or 0


def settings(
    strategy: str | Strategy, limit: int, max_guesses: int | None, backend: str, threads: int | None
) -> dict[str, Any]:
    at_least(1, limit=limit)
    at_least(0, max_guesses=max_guesses)
    return {
        "strategy": compiled(strategy),
        "limit": limit,
        "max_guesses": max_guesses,
        "backend": backend,
        "threads": thread_count(threads),
    }


def shape(
    box: Box,
    variant: str | Iterable[str] = (),
    regions: str | Iterable[str] | None = None,
    layout: Path | None = None,
    symbols: str | None = None,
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


def conditions(where: Names) -> list[str]:
    """One condition, which may hold a comma, or a collection."""
    return [where] if isinstance(where, str) else list(where)


def seed_or_random(seed: int | None) -> int:
    at_least(0, seed=seed)
    return secrets.randbits(64) if seed is None else seed


def measures(rating_budget: int | None, shuffles: int | None, seed: int) -> dict[str, Any]:
    at_least(0, rating_budget=rating_budget, seed=seed)
    at_least(1, shuffles=shuffles)
    return {"rating_budget": rating_budget, "shuffles": shuffles, "seed": seed}


def reading(
    input_format: str | None,
    puzzle_column: str | None,
    encoding: str | None,
    *,
    keep: Names = (),
    ignore_column: Names = (),
    allow_empty: bool = False,
    strict: bool = False,
    shard: tuple[int, int] | None = None,
) -> dict[str, Any]:
    return {
        "input_format": input_format,
        "puzzle_column": puzzle_column,
        "encoding": encoding,
        "keep": names(keep),
        "ignore_columns": names(ignore_column),
        "allow_empty": allow_empty,
        "strict": strict,
        "shard": shard,
    }
