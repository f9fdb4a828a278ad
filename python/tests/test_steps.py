import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

import ninefold

MADE = ninefold.generate(20, seed=25, grids=True)
GRIDS = MADE["puzzle"]
TEXTS = ["".join(map(str, row)) for row in GRIDS]


def test_steps_are_the_same_from_arrays_strings_and_files(tmp_path):
    frame = pd.DataFrame(ninefold.steps(GRIDS.reshape(-1, 9, 9)))
    assert list(frame.groupby("line").rating.max()) == list(
        ninefold.solve(GRIDS, columns="se")["se"]
    )
    assert frame.equals(pd.DataFrame(ninefold.steps(TEXTS)))
    (tmp_path / "in.txt").write_text("\n".join(TEXTS))
    ninefold.steps(str(tmp_path / "in.txt"), tmp_path / "out.parquet")
    assert list(pd.read_parquet(tmp_path / "out.parquet").reason) == list(frame.reason)
    hint = ninefold.steps(TEXTS[0], hint=True, columns="places")
    assert list(hint["places"]) == [frame.places[0]]
    assert list(ninefold.steps(TEXTS, where="rating>19", columns="step,rating")) == [
        "step",
        "rating",
    ]


def test_a_puzzle_with_no_path_is_an_error_unless_it_is_skipped():
    puzzles = [TEXTS[0], "." * 81]
    with pytest.raises(ValueError, match="puzzles:2: no steps: the puzzle has several solutions"):
        ninefold.steps(puzzles)
    assert set(ninefold.steps(puzzles, errors="skip")["line"]) == {1}


def test_arrays_that_the_command_reads_are_read():
    blanks = np.where(GRIDS == 0, -1, GRIDS.astype(np.int8))
    halves = pa.chunked_array([TEXTS[:9], TEXTS[9:]])
    for puzzles in (blanks, np.array(TEXTS, "S81"), GRIDS.astype("U1"), halves):
        assert (ninefold.solve(puzzles, grids=True)["solution"] == MADE["solution"]).all()
    with pytest.raises(ValueError, match=r"like logits.*a\.argmax\(-1\) \+ 1"):
        ninefold.check(GRIDS, np.random.default_rng(1).normal(size=(20, 81, 9)))
