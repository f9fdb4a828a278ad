import multiprocessing
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import ninefold

ROOT = Path(__file__).parents[2]
GRADED = pd.read_csv(ROOT / "corpora/graded.csv", dtype=str)


def as_array(texts):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts])


@pytest.mark.parametrize(
    "convert",
    [
        list,
        iter,
        lambda column: column,
        lambda column: column.astype("string[pyarrow]"),
        lambda column: column.to_numpy(dtype=str),
        as_array,
        lambda column: as_array(column).reshape(-1, 9, 9).astype(np.uint8),
        lambda column: np.asfortranarray(as_array(column).astype(np.int16)),
        lambda column: as_array(column).tolist(),
    ],
)
def test_every_kind_of_input_gives_the_stored_solutions(convert):
    frame = pd.DataFrame(ninefold.solve(convert(GRADED.puzzle)))
    assert list(frame.solution) == list(GRADED.solution)
    assert list(frame.clues) == list(GRADED.clues.astype(int))
    assert set(frame.status) == {"unique"}


def test_counters_match_the_fixtures():
    fixture = ROOT / "crates/engine/tests/fixtures/counters.csv"
    expected = pd.read_csv(fixture, dtype=str, keep_default_na=False)
    expected = expected[expected.strategy == "crook"]
    columns = ["status", "solutions", "solution", "guesses", "backtracks", "fills", "depth"]
    for (box, limit), rows in expected.groupby(["box", "limit"]):
        frame = pd.DataFrame(ninefold.solve(rows.puzzle, "crook", int(limit), box=box))
        assert frame[columns].astype(str).values.tolist() == rows[columns].values.tolist()


def test_one_string_and_none():
    result = ninefold.solve("11" + "." * 79)
    assert (result["status"][0], result["solution"][0]) == ("unsolvable", "")
    assert "r1c1 and r1c2" in result["note"][0]
    assert len(pd.DataFrame(ninefold.solve([]))) == 0
    assert len(pd.DataFrame(ninefold.solve(np.zeros((0, 9, 9), int)))) == 0


def test_other_shapes():
    jigsaw = pd.read_csv(ROOT / "corpora/shapes/jigsaw.csv", dtype=str)
    assert set(ninefold.solve(jigsaw.puzzle, regions=jigsaw.regions)["status"]) == {"unique"}
    diagonal = (ROOT / "corpora/shapes/diagonal.txt").read_text().split()
    assert set(ninefold.solve(diagonal, variant="diagonal")["status"]) == {"unique"}
    eight = ninefold.solve("." * 8, limit=9, layout=ROOT / "corpora/layouts/eight-cells.toml")
    assert eight["solutions"][0] == 4
    small = np.array([[[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]]])
    assert ninefold.solve(small)["solution"][0] == "1243342143122134"


@pytest.mark.parametrize(
    ("bad", "error", "message"),
    [
        ("." * 82, ValueError, "row 2: 82 cells, expected 81"),
        ("." * 16, ValueError, "row 2: 16 cells, expected 81"),
        ("", ValueError, "row 2: no cells"),
        ("?" + "." * 80, ValueError, "row 2: unexpected '?'"),
        (None, TypeError, "row 2: expected a string"),
        (4.3e78, TypeError, "row 2: expected a string"),
    ],
)
def test_errors_name_the_row(bad, error, message):
    for call in (ninefold.solve, ninefold.canon):
        with pytest.raises(error, match=re.escape(message)):
            call([*GRADED.puzzle[:2], bad, *GRADED.puzzle, bad])


@pytest.mark.parametrize("value", [-2, 10, 257])
def test_values_out_of_range_name_the_row(value):
    array = np.zeros((3000, 81), int)
    array[2500, 5] = value
    with pytest.raises(ValueError, match=f"row 2500: value {value}"):
        ninefold.solve(array)


def test_bad_arguments():
    with pytest.raises(ValueError, match='did you mean "crook"'):
        ninefold.solve(GRADED.puzzle, "crok")
    with pytest.raises(ValueError, match="80 cells"):
        ninefold.solve(np.zeros((2, 80), int))
    with pytest.raises(TypeError, match="integers"):
        ninefold.solve(np.zeros((2, 81)))
    with pytest.raises(ValueError, match="limit"):
        ninefold.solve(GRADED.puzzle, limit=0)


def test_a_file_comes_back_with_its_solutions_whole(tmp_path):
    counts = ninefold.solve_file(ROOT / "corpora/graded.csv", tmp_path / "out.csv", keep="grade")
    frame = ninefold.read_csv(tmp_path / "out.csv")
    assert counts["unique"] == len(frame) == 500
    assert list(frame.solution) == list(GRADED.solution)
    assert list(frame.grade) == list(GRADED.grade)
    assert frame.guesses.dtype == np.int64


def test_a_failed_file_leaves_the_old_output(tmp_path):
    output = tmp_path / "out.csv"
    output.write_text("old")
    with pytest.raises(FileNotFoundError):
        ninefold.solve_file(tmp_path / "missing.txt", output)
    with pytest.raises(ValueError, match="also an input"):
        ninefold.solve_file(output, output)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_generate_repeats_the_shipped_corpus():
    made = ninefold.generate(20, seed=3, symmetry="rotational", with_grades=True)
    assert pd.DataFrame(made).astype(str).values.tolist() == GRADED[:20].values.tolist()
    with pytest.warns(RuntimeWarning, match="made 0 of 2"):
        assert len(ninefold.generate(2, clues=17, budget=1000)["puzzle"]) == 0


def test_canon_ignores_a_transposition():
    grids = as_array(GRADED.puzzle).reshape(-1, 9, 9)
    forms = ninefold.canon(grids)
    assert list(forms) == list(ninefold.canon(grids.transpose(0, 2, 1)))
    assert ninefold.canon(GRADED.puzzle[0]) == forms[0]
    assert len(set(forms)) == 500


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_worker_can_solve():
    expected = list(ninefold.solve(GRADED.puzzle)["solution"])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        result = pool.apply_async(ninefold.solve, (list(GRADED.puzzle),)).get(timeout=60)
    assert list(result["solution"]) == expected


def test_other_threads_run_meanwhile(tmp_path):
    """The call waits on a pipe that only another Python thread can fill."""
    pipe = tmp_path / "pipe"
    subprocess.run(["mkfifo", pipe], check=True)
    writer = threading.Timer(0.2, pipe.write_text, ["\n".join(GRADED.puzzle)])
    writer.start()
    assert ninefold.solve_file(pipe, tmp_path / "out.csv")["unique"] == 500


def test_ctrl_c_ends_an_endless_count():
    script = """
import ninefold, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
ninefold.solve("." * 81, limit=10**18)
"""
    ended = subprocess.run([sys.executable, "-Ic", script], capture_output=True, timeout=60)
    assert ended.returncode == -signal.SIGINT
    assert b"KeyboardInterrupt" in ended.stderr


def test_the_examples_of_the_manual(run_page):
    names = run_page("python.md", without="cluster")
    assert list(names["stats"].solution) == list(GRADED.solution)
