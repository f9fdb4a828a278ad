import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import ninefold

ROOT = Path(__file__).parents[2]
HARD = (ROOT / "corpora/hard.txt").read_text().split()[:300]
COUNTS = ["status", "solution", "guesses", "backtracks", "fills", "depth"]


def counts(strategy, puzzles=HARD, **options):
    solved = ninefold.solve(puzzles, strategy=strategy, **options)
    return {name: list(solved[name]) for name in COUNTS}


def fewest(positions):
    return (np.bitwise_count(positions.masks) - np.uint8(2)).argmin(1)


def largest(positions):
    cells = fewest(positions)
    held = positions.candidates[np.arange(len(cells)), cells]
    return cells, held.shape[1] - held[:, ::-1].argmax(1)


def hidden_singles(positions):
    left = positions.candidates.copy()
    grid = np.arange(81).reshape(9, 9)
    for units in grid, grid.T, grid.reshape(3, 3, 3, 3).swapaxes(1, 2).reshape(9, 9):
        held = left[:, units]
        alone = held & (held.sum(2, keepdims=True) == 1)
        needed = alone.sum(3, keepdims=True)
        left[:, units] = np.where(needed > 0, alone & (needed == 1), held)
    return left


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("backend", ["auto", "general"])
def test_a_branching_counts_as_the_built_in_one_does(backend, threads):
    for function, name in (fewest, "locked"), (largest, "locked/fewest/largest"):
        mine = ninefold.Strategy("locked/first", branching=function)
        assert counts(mine, HARD[:100], backend=backend, threads=threads) == counts(
            name, HARD[:100]
        )


def test_a_rule_returns_booleans_or_masks():
    def as_masks(positions):
        return hidden_singles(positions) @ (1 << np.arange(9))

    for rule in hidden_singles, as_masks:
        mine = counts(ninefold.Strategy("propagate", rules=[rule]), HARD[:60])
        assert mine["guesses"] == counts("singles", HARD[:60])["guesses"]


def test_positions_come_in_batches_and_are_the_functions_to_keep():
    kept = []

    def keeping(positions):
        cells = fewest(positions)
        kept.append((positions.masks.copy(), positions.puzzle, positions.depth))
        positions.masks[:] = 0
        return cells

    solved = counts(ninefold.Strategy(branching=keeping), threads=1)
    assert solved == counts("locked")
    masks, puzzle, depth = map(np.concatenate, zip(*kept, strict=True))
    assert max(len(rows) for _, rows, _ in kept) >= 200
    assert list(np.bincount(puzzle, minlength=len(HARD))) == solved["guesses"]
    assert depth.min() == 0 and depth.max() + 1 == max(solved["depth"])
    clues = np.array([[int(cell) for cell in text.replace(".", "0")] for text in HARD])[puzzle]
    assert (masks[clues > 0] == 1 << clues[clues > 0] - 1).all()


def test_a_comparison_names_it():
    mine = ninefold.Strategy(branching=fewest, name="mine")
    table = ninefold.compare(HARD, ["locked", mine])
    assert list(table["strategy"]) == ["locked", "mine"] and table["ratio"][1] == 1


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"branching": lambda at: fewest(at)[:, None]}, "shape"),
        ({"branching": lambda at: fewest(at) / 1}, "float64"),
        ({"branching": lambda at: None}, "shape"),
        ({"branching": lambda at: fewest(at) * 0 + 81}, "cell 81"),
        ({"branching": lambda at: np.bitwise_count(at.masks).argmin(1)}, "is fixed"),
        ({"branching": lambda at: (fewest(at), fewest(at) * 0 + 10)}, "no candidate"),
        ({"rules": [lambda at: at.masks[:, 1:]]}, "shape"),
    ],
)
def test_a_wrong_answer_is_named(parts, cause):
    with pytest.raises(ValueError, match=cause):
        counts(ninefold.Strategy(**parts))


def test_the_functions_own_exception_comes_through():
    with pytest.raises(ZeroDivisionError):
        counts(ninefold.Strategy(rules=[lambda _: 1 // 0]), threads=2)


def test_ctrl_c_ends_an_endless_function():
    script = """
import ninefold, os, signal, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
ninefold.solve("." * 81, strategy=ninefold.Strategy(branching=lambda _: time.sleep(1000)))
"""
    ended = subprocess.run([sys.executable, "-Ic", script], capture_output=True, timeout=60)
    assert ended.returncode == -signal.SIGINT


def test_the_walk_through(run_page, tmp_path):
    names = run_page("comparing.md")
    assert names["table"]["ratio_high"][1] < 1
    assert names["held_out"]["ratio_high"][1] < 1
    assert "<svg" in (tmp_path / "guesses.svg").read_text()


def test_a_puzzle_that_only_a_rule_makes_unique_is_not_rated():
    twofold = ".2.4.4.221434321"

    def first_is_no_three(positions):
        positions.masks[:, 0] &= ~np.uint16(0b100)
        return positions.masks

    strategy = ninefold.Strategy(rules=[first_is_no_three])
    assert ninefold.solve(twofold)["status"][0] == "multiple"
    found = ninefold.solve(twofold, strategy, columns="status,te_depth,braid,note")
    assert found["status"][0] == "unique" and np.isnan(found["te_depth"][0])
    assert "several solutions" in found["note"][0]
