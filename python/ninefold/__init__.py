"""A batch solver for huge Sudoku corpora, with exact guess counts.

Keyword arguments mean what the flags of the same names do on the command line. Every call
releases the GIL, answers Ctrl-C, and works in a forked process.
"""

from . import _native
from ._comparing import Comparison, compare
from ._equivalents import canon, dedupe, shuffle
from ._files import read_csv, solve_file
from ._generating import generate
from ._heuristics import Positions, Strategy
from ._hunting import minimize, near
from ._solving import check, solve
from ._steps import steps

__all__ = [
    "Comparison",
    "Positions",
    "Strategy",
    "canon",
    "check",
    "compare",
    "dedupe",
    "generate",
    "minimize",
    "near",
    "read_csv",
    "shuffle",
    "solve",
    "solve_file",
    "steps",
]
__version__: str = _native.VERSION
