"""Calls on a few puzzles stay on the calling thread, and give what large calls give."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ninefold

CORPORA = Path(__file__).parents[2] / "corpora"
HARD = (CORPORA / "hard.txt").read_text().split()

# The kernel adds a thread's context switches to those of its process only when it ends.
SMALL_CALLS = """
import os, sys, ninefold, resource
def others():
    own, all_ = (resource.getrusage(who) for who in (resource.RUSAGE_THREAD, resource.RUSAGE_SELF))
    return len(os.listdir("/proc/self/task")), all_.ru_nvcsw - own.ru_nvcsw
puzzles = sys.argv[1:]
before = others()
for _ in range(20):
    solutions = ninefold.solve(puzzles)["solution"]
    ninefold.check(puzzles, solutions)
    ninefold.canon(puzzles)
    ninefold.shuffle(puzzles, seed=1)
    ninefold.solve("1.....2..3.....4", "singles")
print(others() == before)
ninefold.solve(puzzles * 8000)
print(others() == before)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it counts threads as Linux does")
def test_a_small_call_starts_no_thread(monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    command = [sys.executable, "-I", "-c", SMALL_CALLS, *HARD[:3]]
    ran = subprocess.run(command, capture_output=True)
    assert ran.stdout.split() == [b"True", b"False"], ran.stderr


@pytest.mark.parametrize("count", [1, 2, 9, 199, 200, 1000])
def test_the_size_of_a_call_changes_no_result(count):
    puzzles = [*HARD[:5], "11" + "." * 79, "bad"] * 1000
    whole = ninefold.solve(puzzles, errors="mark")
    part = ninefold.solve(puzzles[:count], errors="mark")
    for name in whole.keys() - {"nanos"}:
        np.testing.assert_array_equal(part[name], whole[name][:count], err_msg=name)


def test_a_long_search_in_a_small_call_is_finished():
    found = ninefold.solve([HARD[0], "." * 81], limit=20_000)
    assert found["solutions"].tolist() == [1, 20_000]
    assert found["status"].tolist() == ["unique", "multiple"]
