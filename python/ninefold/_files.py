"""Files that appear whole or not at all."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

UNFINISHED = ".ninefold-*.part"


@contextmanager
def whole(path: str | os.PathLike[str]) -> Iterator[Path]:
    """Gives a path to write to, which becomes `path` if the block ends without an exception."""
    if Path(path).exists() and not Path(path).is_file():
        yield Path(path)  # A device or a pipe cannot be replaced.
        return
    target = Path(path).resolve()
    unfinished = target.with_name(UNFINISHED.replace("*", secrets.token_hex(8)))
    try:
        try:
            unfinished.touch(exist_ok=False)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        yield unfinished
        unfinished.replace(target)
    finally:
        unfinished.unlink(missing_ok=True)
