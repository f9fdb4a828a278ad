"""No call changes a value or drops a row in silence."""

import json
from pathlib import Path

import numpy as np
import pytest

import ninefold

MADE = ninefold.generate(5, seed=27, grids=True)
X, Y = MADE["puzzle"], MADE["solution"]
PUZZLES = ["".join(map(str, row)) for row in X]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_masked_cells_are_blanks():
    masked = np.ma.array(Y, mask=X == 0)
    for given in (masked, list(masked)):
        assert list(ninefold.solve(given)["clues"]) == list((X > 0).sum(1))


def test_no_call_drops_a_row_in_silence():
    Path("in.txt").write_text(f"{PUZZLES[0]}\n{PUZZLES[1][:70]}\n")
    with pytest.raises(ValueError, match=r"in\.txt:2"):
        ninefold.compare("in.txt")
    with pytest.warns(UserWarning, match=r"in\.txt:2"):
        ninefold.solve_file("in.txt", "out.csv")
    with pytest.raises(ValueError, match="rating_budget"):
        ninefold.solve_file("in.txt", "never.csv", where="se>=2", rating_budget=1)
    assert not Path("never.csv").exists()


@pytest.mark.parametrize("large", [2**53 + 1, 2**64 - 1])
def test_large_ids_stay_exact(large):
    records = [{"puzzle": PUZZLES[0], "id": large}, {"puzzle": PUZZLES[1], "id": None}]
    Path("in.jsonl").write_text("".join(json.dumps(record) + "\n" for record in records))
    assert ninefold.steps(Path("in.jsonl"), keep="id", hint=True)["id"][0] == large


def test_a_variant_is_not_rearranged():
    puzzles = ninefold.generate(5, seed=1, variant="diagonal")["puzzle"]
    for job in (ninefold.shuffle, ninefold.canon, ninefold.dedupe):
        with pytest.raises(ValueError, match='variant="diagonal"'):
            job(puzzles)
        assert len(job(puzzles, box="3x3")) == 5
