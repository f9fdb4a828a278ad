"""Solving files in shards on a Dask cluster, whose workers share a file system with the caller."""

import functools
import hashlib
import json
import math
import os
import secrets
import shutil
import warnings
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
    A second call does only the missing ones. Every call issues the warnings of all the parts, which
    include their invalid records. Parts of other inputs, options or builds of ninefold raise
    `ValueError`, as do workers of another build.
    """
    if shard_bytes < 1 or "shard" in options:
        raise ValueError("shard_bytes must be at least 1, and it alone decides the shards")
    files = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    inputs = [_describe(Path(path).resolve(), shard_bytes, options) for path in files]
    if options.get("layout"):
        options["layout"] = os.fspath(Path(options["layout"]).resolve())
    folder = Path(out_dir).resolve()
    job = _claim(folder, inputs, options)
    _scratch(folder, job).mkdir(exist_ok=True)

    parts, futures, extension = [], [], options.get("format") or "csv"
    for index, source in enumerate(inputs, 1):
        for shard in range(1, source["shards"] + 1):
            part = folder / _PARTS.replace("*", f"{index:05}-{shard:06}.{extension}")
            parts.append(part)
            if not part.exists():
                arguments = (source, shard, part, job, threads, options)
                futures.append(client.submit(_solve_part, _build(), *arguments, pure=False))
    try:
        client.gather(futures)
    finally:
        client.cancel(futures)
    # Killed workers may have left files there.
    shutil.rmtree(_scratch(folder, job), ignore_errors=True)
    stored = [_warnings_path(part) for part in parts]
    texts = [text for path in stored if path.exists() for text in json.loads(path.read_text())]
    for text in dict.fromkeys(texts):
        warnings.warn(text, UserWarning, stacklevel=2)
    return parts


@functools.cache
def _build() -> str:
    """A digest of the code that decides what a part holds. Builds of one version may differ."""
    digest = hashlib.sha256()
    for path in [Path(_native.__file__), *sorted(Path(__file__).parent.glob("*.py"))]:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:16]


def _scratch(folder: Path, job: str) -> Path:
    """The folder of this job's unfinished parts."""
    return folder / f".ninefold-{hashlib.sha256(job.encode()).hexdigest()[:16]}"


def _warnings_path(part: Path) -> Path:
    """The file that keeps the warnings of a part for later calls, if it has any."""
    return part.with_name(f".{part.name}.warnings.json")


def _describe(path: Path, shard_bytes: int, options: dict[str, Any]) -> dict[str, Any]:
    status, given = path.stat(), options.get
    shards = max(1, math.ceil(status.st_size / shard_bytes))
    shape = _arguments.shape(
        given("box"), given("variant", ()), given("regions"), given("layout"), given("symbols")
    )
    reading = _arguments.reading(
        given("input_format"),
        given("puzzle_column"),
        given("encoding"),
        ignore_column=given("ignore_column", ()),
        allow_empty=True,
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
        "build": _build(),
        "inputs": inputs,
        "options": options,
        "layout": layout and hashlib.sha256(Path(layout).read_bytes()).hexdigest(),
    }
    job = json.dumps(manifest, indent=2, sort_keys=True) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    path = _manifest_path(folder, options)
    found = [folder / name for name in (_MANIFEST, _HIDDEN_MANIFEST) if _is_manifest(folder / name)]
    if os.path.lexists(path) and path not in found:
        raise ValueError(f"{path} is not a manifest of ninefold; move it or choose another folder")
    if found == [path] and path.read_text() == job:
        return job
    if any(folder.glob(_PARTS)):
        raise ValueError(
            f"{folder} holds parts of other inputs, options or another build of ninefold; "
            "empty it or choose another folder"
        )
    for known in found:
        known.unlink()
    _native.write_text(path, job)
    return job


def _is_manifest(path: Path) -> bool:
    """Whether ninefold wrote `path`. Other programs call a file of theirs so too."""
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return False
    return isinstance(content, dict) and {"version", "ninefold", "inputs", "options"} <= set(
        content
    )


def _manifest_path(folder: Path, options: dict[str, Any]) -> Path:
    return folder / (_HIDDEN_MANIFEST if options.get("format") == "parquet" else _MANIFEST)


def _solve_part(
    build: str,
    source: dict[str, Any],
    shard: int,
    part: Path,
    job: str,
    threads: int,
    options: dict[str, Any],
) -> None:
    if build != _build():
        raise ValueError(f"a worker has the build {_build()} of ninefold, and the caller {build}")
    shards = source["shards"]
    # It takes its name only once it is known to belong to this job.
    unfinished = _scratch(part.parent, job) / secrets.token_hex(8)
    texts: list[str] = []
    try:
        chosen = (shard, shards) if shards > 1 else None
        solve_file(
            source["path"], unfinished, threads=threads, shard=chosen, warn=texts.append, **options
        )
        status = os.stat(source["path"])
        if (status.st_size, status.st_mtime_ns) != (source["size"], source["modified"]):
            raise ValueError(f"{source['path']} changed while it was being solved")
        manifest = _manifest_path(part.parent, options)
        if not manifest.exists() or manifest.read_text() != job:
            raise ValueError(f"{part.parent} was taken over by another job")
        if texts:
            _native.write_text(_warnings_path(part), json.dumps(texts))
        else:
            _warnings_path(part).unlink(missing_ok=True)
        unfinished.replace(part)
    finally:
        unfinished.unlink(missing_ok=True)
