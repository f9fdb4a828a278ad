"""Scoring a model's answers."""

from pathlib import Path

import numpy as np

import ninefold

PUZZLE = (Path(__file__).parents[2] / "corpora" / "minimal.txt").read_text().split()[0]
SOLUTION = str(ninefold.solve(PUZZLE)["solution"][0])


def changed(cell):
    return SOLUTION[:cell] + str(int(SOLUTION[cell]) % 9 + 1) + SOLUTION[cell + 1 :]


def test_many_tries_at_one_puzzle_get_their_mistakes():
    clue = next(cell for cell, value in enumerate(PUZZLE) if value != ".")
    reply = f"Not {SOLUTION[::-1]}, but <answer>{SOLUTION}</answer>."
    tries = [reply, changed(PUZZLE.index(".")), changed(clue), PUZZLE, "no idea", None]
    scores = ninefold.check(PUZZLE, tries)
    mistakes = ["", "clash", "changed-clue", "incomplete", "unreadable", "unreadable"]
    assert scores["mistake"].tolist() == mistakes
    assert scores["verdict"].tolist() == ["right"] + ["wrong"] * 5
    one_wrong = 1 - 1 / PUZZLE.count(".")
    np.testing.assert_allclose(scores["share"], [1, one_wrong, one_wrong, 0, 0, 0])


def test_tries_may_be_arrays():
    found = ninefold.solve(PUZZLE, columns="puzzle,solution", grids=True)
    tries = found["solution"].repeat(3, axis=0)
    tries[1, 0] = 10
    assert ninefold.check(found["puzzle"], tries)["mistake"].tolist() == ["", "unreadable", ""]
