"""Solving files in shards on a Dask cluster, whose workers share a file system with the caller."""

import hashlib
import json
import math
import os
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from . import __version__, _arguments, _native, solve_file

__all__ = ["solve"]

_MANIFEST = "manifest.json"
# Readers of a folder of Parquet take every file for a part, unless its name starts so.
_HIDDEN_MANIFEST = "_" + _MANIFEST
_MANIFEST_VERSION = 1
_PARTS = "part-*"
# The library's own temporary files begin so too.
_UNFINISHED = ".ninefold-*"


def solve(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    out_dir: str | os.PathLike[str],
    client: Any,
    *,
    shard_bytes: int = 256 << 20,
    threads: int = 1,
    **options: Any,
) -> list[Path]:
    """Solves each file in shards of about `shard_bytes`, into a file for each in `out_dir`.

    `client` is a `distributed.Client`, `options` are those of `ninefold.solve_file`, and `threads`
    is for each task. Parts are CSV unless `format` says otherwise. Returns them in input order.
    A second call does only the missing ones. A folder that holds parts of other inputs or options
    raises `ValueError`.
    """
    if shard_bytes < 1 or "shard" in options:
        raise ValueError("shard_bytes must be at least 1, and it alone decides the shards")
    files = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    inputs = [_describe(Path(path).resolve(), shard_bytes, options) for path in files]
    if options.get("layout"):
        options["layout"] = os.fspath(Path(options["layout"]).resolve())
    folder = Path(out_dir).resolve()
    job = _claim(folder, inputs, options)

    parts, futures, extension = [], [], options.get("format") or "csv"
    for index, source in enumerate(inputs, 1):
        for shard in range(1, source["shards"] + 1):
            part = folder / _PARTS.replace("*", f"{index:05}-{shard:06}.{extension}")
            parts.append(part)
            if not part.exists():
                arguments = (source, shard, part, job, threads, options)
                futures.append(client.submit(_solve_part, *arguments, pure=False))
    try:
        client.gather(futures)
    finally:
        client.cancel(futures)
    for left_by_a_killed_worker in folder.glob(_UNFINISHED):
        left_by_a_killed_worker.unlink(missing_ok=True)
    return parts


def _describe(path: Path, shard_bytes: int, options: dict[str, Any]) -> dict[str, Any]:
    status, given = path.stat(), options.get
    shards = max(1, math.ceil(status.st_size / shard_bytes))
    shape = _arguments.shape(
        given("box"), given("variant", ()), given("regions"), given("layout"), given("symbols")
    )
    reading = _arguments.reading(
        given("input_format"), given("puzzle_column"), given("encoding"), allow_empty=True
    )
    if shards > 1 and not _native.is_splittable(path, shape, reading):
        shards = 1
    return {
        "path": str(path),
        "size": status.st_size,
        "modified": status.st_mtime_ns,
        "shards": shards,
    }


def _claim(folder: Path, inputs: list[dict[str, Any]], options: dict[str, Any]) -> str:
    """Marks `folder` as this job's, unless it holds another's parts. Returns the manifest."""
    layout = options.get("layout")
    manifest = {
        "version": _MANIFEST_VERSION,
        "ninefold": __version__,
        "inputs": inputs,
        "options": options,
        "layout": layout and hashlib.sha256(Path(layout).read_bytes()).hexdigest(),
    }
    job = json.dumps(manifest, indent=2, sort_keys=True) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    path = _manifest_path(folder, options)
    found = [folder / name for name in (_MANIFEST, _HIDDEN_MANIFEST) if (folder / name).exists()]
    if found and all(known.read_text() == job for known in found):
        for known in found:
            known.replace(path)
    else:
        if any(folder.glob(_PARTS)):
            raise ValueError(
                f"{folder} holds parts of other inputs, options or another version of ninefold; "
                "empty it or choose another folder"
            )
        for known in found:
            known.unlink()
        _native.write_text(path, job)
    return job


def _manifest_path(folder: Path, options: dict[str, Any]) -> Path:
    return folder / (_HIDDEN_MANIFEST if options.get("format") == "parquet" else _MANIFEST)


def _solve_part(
    source: dict[str, Any], shard: int, part: Path, job: str, threads: int, options: dict[str, Any]
) -> None:
    shards = source["shards"]
    # It takes its name only once it is known to belong to this job.
    unfinished = part.with_name(_UNFINISHED.replace("*", secrets.token_hex(8)))
    try:
        chosen = (shard, shards) if shards > 1 else None
        solve_file(source["path"], unfinished, threads=threads, shard=chosen, **options)
        status = os.stat(source["path"])
        if (status.st_size, status.st_mtime_ns) != (source["size"], source["modified"]):
            raise ValueError(f"{source['path']} changed while it was being solved")
        manifest = _manifest_path(part.parent, options)
        if not manifest.exists() or manifest.read_text() != job:
            raise ValueError(f"{part.parent} was taken over by another job")
        unfinished.replace(part)
    finally:
        unfinished.unlink(missing_ok=True)
