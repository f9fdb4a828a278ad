"""The `ninefold` command."""

import os
import sys
import sysconfig

from . import _native


def main() -> int:
    program = sys.argv[0]
    if program.endswith("__main__.py"):
        # `bench` has to start the command again.
        program = os.path.join(sysconfig.get_path("scripts"), "ninefold")
    return _native.main(os.path.abspath(program), _native.__file__, sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
