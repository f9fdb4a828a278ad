"""The `ninefold` command."""

import os
import shutil
import sys

from . import _native


def main() -> int:
    # `bench` starts the command again, which `python -m ninefold` has to find along PATH.
    is_module = sys.argv[0].endswith("__main__.py")
    program = (shutil.which("ninefold") or "ninefold") if is_module else sys.argv[0]
    return _native.main(os.path.abspath(program), sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
