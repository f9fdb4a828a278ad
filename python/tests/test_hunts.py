"""`near`, `minimize` and patterns give what the commands give."""

import csv
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ninefold

CORPORA = Path(__file__).parents[2] / "corpora"
HARD = (CORPORA / "hard.txt").read_text().split()[:3]
EASY = (CORPORA / "easy.txt").read_text().split()[:2]


def command(words, puzzles=()):
    arguments = [sys.executable, "-I", "-m", "ninefold", *words.split(), "--format", "csv"]
    ran = subprocess.run(
        arguments, input="\n".join(puzzles), text=True, capture_output=True, check=True
    )
    return list(csv.DictReader(ran.stdout.splitlines()))


def assert_same(found, rows):
    assert rows
    assert (found["seed_row"] + 1).tolist() == [int(row["seed_line"]) for row in rows]
    for name in ("puzzle", "solution", "clues", "grade", "round"):
        assert found[name].astype(str).tolist() == [row[name] for row in rows]


def test_near_gives_the_rows_of_the_command():
    found = ninefold.near(HARD, relabel=1, rounds=2, where="guesses>=1", with_grades=True)
    assert_same(found, command("near --relabel 1 --rounds 2 --where guesses>=1", HARD))


def test_minimize_gives_the_rows_of_the_command():
    assert_same(ninefold.minimize(EASY, with_grades=True), command("minimize", EASY))


def test_excluded_classes_are_left_out_and_grids_are_values():
    every = ninefold.near(HARD[0], remove=1, add=1, distinct=True, grids=True)["puzzle"]
    known = ninefold.shuffle(every[:5], seed=1)
    left = ninefold.near(HARD[0], remove=1, add=1, distinct=True, exclude=known, grids=True)
    np.testing.assert_array_equal(left["puzzle"], every[5:])
    assert ninefold.near(HARD[0], remove=1)["puzzle"].shape == (0,)


def test_a_result_that_is_not_whole_is_an_error():
    with pytest.raises(ValueError, match="row 1: the puzzle has several solutions"):
        ninefold.minimize([HARD[0], "." * 81])
    with pytest.raises(ValueError, match="row 0: the budget ran out"):
        ninefold.minimize(EASY, budget=1)
    with pytest.raises(ValueError, match="row 1"):
        ninefold.near([HARD[0], "oops"], add=1)
    with pytest.raises(ValueError, match="exclude: full grids"):
        ninefold.near(HARD, add=1, exclude=ninefold.solve(HARD)["solution"])
    with pytest.raises(ValueError, match="nothing would change"):
        ninefold.near(HARD)


def test_a_pattern_gives_the_puzzles_of_the_command():
    made = ninefold.generate(2, seed=1, pattern=HARD[0])["puzzle"].tolist()
    assert made == [row["puzzle"] for row in command(f"generate -n2 --seed 1 --pattern {HARD[0]}")]
