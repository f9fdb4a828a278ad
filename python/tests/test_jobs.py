import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import ninefold

CORPORA = Path(__file__).parents[2] / "corpora"
GRADED = pd.read_csv(CORPORA / "graded.csv", dtype=str)


def as_array(texts):
    return np.array([[int(cell) for cell in text.replace(".", "0")] for text in texts])


PUZZLES, SOLUTIONS = as_array(GRADED.puzzle), as_array(GRADED.solution)


@pytest.mark.parametrize(
    "column",
    [
        pa.array(GRADED.puzzle),
        pa.chunked_array([list(GRADED.puzzle[:7]), list(GRADED.puzzle[7:])]),
        pa.array([[0], *PUZZLES.tolist()])[1:],
        pa.array(PUZZLES.tolist(), pa.list_(pa.int8(), 81)),
        pa.chunked_array([PUZZLES.reshape(-1, 9, 9).tolist()]),
        pa.array(PUZZLES.reshape(-1, 9, 9).tolist()).to_pandas(),
        pl.Series(list(GRADED.puzzle)),
        pl.Series(PUZZLES.tolist()),
        pl.Series(PUZZLES),
    ],
)
def test_arrow_columns_go_in_as_they_are(column):
    assert list(ninefold.solve(column)["solution"]) == list(GRADED.solution)


def test_any_column_equals_the_files(tmp_path):
    names = ["line", "puzzle", "grade", "canon", "te_depth", "braid", "redundant", "effort"]
    ninefold.solve_file(CORPORA / "hard.txt", tmp_path / "out.csv", columns=names, shuffles=2)
    expected = ninefold.read_csv(tmp_path / "out.csv")
    found = pd.DataFrame(ninefold.solve(expected.puzzle, columns=names, shuffles=2))
    pd.testing.assert_frame_equal(found, expected, check_dtype=False)
    assert found.braid.isna().any()
    assert list(ninefold.solve(PUZZLES, columns="+grade"))[-2:] == ["note", "grade"]


@pytest.mark.parametrize("shape", [(500, 81), (500, 9, 9)])
def test_grids_come_back_in_the_inputs_shape(shape):
    solutions = ninefold.solve(PUZZLES.reshape(shape), grids=True)["solution"]
    assert solutions.dtype == np.uint8
    assert np.array_equal(solutions, SOLUTIONS.reshape(shape))
    forms = ninefold.canon(PUZZLES.reshape(shape), grids=True)
    assert np.array_equal(forms, as_array(ninefold.canon(GRADED.puzzle)).reshape(shape))


def test_generate_gives_grids_and_meets_conditions():
    made = ninefold.generate(5, seed=3, symmetry="rotational", grids=True)
    assert np.array_equal(made["puzzle"], PUZZLES[:5])
    assert np.array_equal(made["solution"], SOLUTIONS[:5])
    rated = ninefold.solve(ninefold.generate(3, seed=1, where="braid=3")["puzzle"], columns="braid")
    assert list(rated["braid"]) == [3, 3, 3]


def test_bad_rows_can_be_marked():
    good, array = GRADED.puzzle[0], PUZZLES[:4].copy()
    array[1, 0], array[2, 0] = -2, 10
    for rows, notes in [
        ([good, None, "12", good], ["expected a string", "2 cells"]),
        (array, ["value -2", "value 10"]),
        (pa.array([PUZZLES[0].tolist(), None, [1] * 80, PUZZLES[0].tolist()]), ["NoneType", "80"]),
    ]:
        result = ninefold.solve(rows, errors="mark", grids=True)
        assert list(result["status"]) == ["unique", "invalid", "invalid", "unique"]
        assert all(words in note for words, note in zip(notes, result["note"][1:3], strict=True))
        assert not result["solution"][1:3].any()
        assert list(ninefold.dedupe(rows, errors="mark")[:3]) == [True, False, False]


def test_encodings_of_models_get_a_recipe_that_works():
    with_blank = np.eye(10, dtype=int)[PUZZLES]
    for a in [
        with_blank,
        with_blank[..., 1:],
        with_blank.transpose(0, 2, 1),
        with_blank[..., 1:].transpose(0, 2, 1),
        with_blank.reshape(-1, 810),
        with_blank[..., 1:].reshape(-1, 729),
    ]:
        with pytest.raises(ValueError, match="one-hot") as raised:
            ninefold.solve(a, errors="mark")
        recipe = str(raised.value).split("convert it with ")[1]
        assert np.array_equal(eval(recipe, {"a": a, "numpy": np}), PUZZLES)
    with pytest.raises(ValueError, match="subtract 1"):
        ninefold.solve(PUZZLES + 1)
    with pytest.raises(ValueError, match="subtract 1"):
        ninefold.check(PUZZLES, SOLUTIONS + 1)
    with pytest.raises(ValueError, match="if the digits are on axis 1"):
        ninefold.solve(with_blank[..., 1:].reshape(-1, 9, 9, 9))


def test_errors_name_the_argument_at_fault():
    for words, call in [
        ("not a whole table", lambda: ninefold.solve(GRADED)),
        ("limit must be a number", lambda: ninefold.solve(PUZZLES, limit="all")),
        ("exclude: row 0", lambda: ninefold.dedupe(PUZZLES, exclude=[None])),
        ("exclude: row 1", lambda: ninefold.dedupe(PUZZLES, exclude=[GRADED.puzzle[0], "12"])),
    ]:
        with pytest.raises((TypeError, ValueError), match=words):
            call()


def test_shuffle_moves_puzzles_and_solutions_together():
    many = np.tile(PUZZLES, (5, 1)), np.tile(SOLUTIONS, (5, 1))
    puzzles, solutions = ninefold.shuffle(*many, seed=1, copies=2, threads=1)
    assert np.array_equal(ninefold.solve(puzzles, grids=True)["solution"], solutions)
    assert list(ninefold.canon(puzzles[:1000])) == list(ninefold.canon(PUZZLES).repeat(2))
    assert len(np.unique(puzzles, axis=0)) == 5000
    assert np.array_equal(puzzles, ninefold.shuffle(many[0], seed=1, copies=2, threads=3))
    assert not np.array_equal(puzzles, ninefold.shuffle(many[0], seed=2, copies=2))
    with pytest.raises(ValueError, match="499 solutions for 500 puzzles"):
        ninefold.shuffle(PUZZLES, SOLUTIONS[1:])


def test_shuffle_gives_what_the_command_gives():
    path = CORPORA / "minimal.txt"
    program = [sys.executable, "-I", "-m", "ninefold"]
    command = [*program, "shuffle", path, "--seed", "7", "--copies", "3"]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert list(ninefold.shuffle(path.read_text().split(), seed=7, copies=3)) == printed.split()


def test_shuffle_keeps_strings_and_the_rules_of_a_variant():
    diagonal = (CORPORA / "shapes/diagonal.txt").read_text().split()
    shuffled = ninefold.shuffle(diagonal, seed=1, variant="diagonal")
    assert set(ninefold.solve(shuffled, variant="diagonal")["status"]) == {"unique"}
    assert shuffled.dtype.kind == "U" and not set(shuffled) & set(diagonal)


def test_pencilmarks_stay_whole_or_are_refused():
    marks = "".join(
        "123456789" if cell == "." else f"{cell:.>{cell}}".ljust(9, ".")
        for cell in GRADED.puzzle[0]
    )
    assert [len(text) for text in ninefold.shuffle(marks, seed=1)] == [729]
    with pytest.raises(ValueError, match="pencilmarks"):
        ninefold.shuffle(marks, grids=True)


def test_check_scores_each_prediction():
    puzzles, predictions = PUZZLES[:5].copy(), SOLUTIONS[:5].copy()
    blanks = np.flatnonzero(puzzles[1] == 0)
    predictions[1, blanks[:3]] = [0, -5, 77]
    predictions[2] = puzzles[2]
    puzzles[3], puzzles[4, 0] = 0, 12
    scores = ninefold.check(puzzles, predictions, errors="mark")
    assert list(scores["verdict"]) == ["right", "wrong", "wrong", "right", "invalid"]
    np.testing.assert_allclose(scores["share"], [1, 1 - 3 / len(blanks), 0, np.nan, np.nan])
    texts = ninefold.check(GRADED.puzzle[:3], [GRADED.solution[0], "no idea", None])
    assert list(texts["right"]) == [True, False, False]


def test_dedupe_keeps_the_first_of_each_class():
    rows = np.concatenate([PUZZLES[:10], ninefold.shuffle(PUZZLES[:20], seed=1)])
    assert list(np.flatnonzero(ninefold.dedupe(rows))) == [*range(10), *range(20, 30)]
    kept = ninefold.dedupe(rows, exclude=GRADED.puzzle[5:15])
    assert list(np.flatnonzero(kept)) == [*range(5), *range(25, 30)]


def test_compare_is_a_table_and_a_report():
    result = ninefold.compare(PUZZLES, ["locked", "singles"])
    table = pd.DataFrame(result).set_index("strategy")
    totals = [ninefold.solve(PUZZLES, name)["guesses"].sum() for name in table.index]
    assert table.ratio["singles"] == pytest.approx(totals[1] / totals[0], abs=1e-6)
    assert result._repr_html_().count("<svg") == 3 and "wins/ties/losses" in repr(result)
    files = ninefold.compare([CORPORA / "graded.csv", str(CORPORA / "hard.txt")], "locked,singles")
    assert list(files["mean_guesses"][:2]) == list(table.mean_guesses)
    jigsaw = pd.read_csv(CORPORA / "shapes/jigsaw.csv", dtype=str)
    assert list(ninefold.compare(jigsaw.puzzle, "locked", regions=jigsaw.regions)["puzzles"]) == [
        50
    ]


def test_pip_brings_the_command():
    command = Path(sys.executable).with_name("ninefold")
    for arguments, code, words in [
        (["solve", CORPORA / "easy.txt"], 0, b",unique,"),
        (["check", CORPORA / "multiple.txt"], 1, b",multiple,"),
        (["bench", CORPORA / "shapes/4x4.txt", "--seconds", "0"], 0, b"end to end"),
    ]:
        ran = subprocess.run([command, *arguments], capture_output=True, timeout=120)
        assert (ran.returncode, words in ran.stdout) == (code, True), ran.stderr
