"""Files that other libraries write and read."""

import stat
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ninefold

CORPORA = Path(__file__).parents[2] / "corpora"
GRADED = pd.read_csv(CORPORA / "graded.csv", dtype=str)
PUZZLES = np.array([[int(cell) for cell in text.replace(".", "0")] for text in GRADED.puzzle])


def solved(path, **options):
    output = path.with_name("out.parquet")
    ninefold.solve_file(path, output, **options)
    return pd.read_parquet(output)


@pytest.mark.parametrize("compression", ["none", "snappy", "zstd", "gzip"])
@pytest.mark.parametrize(
    "column",
    [
        pa.array(GRADED.puzzle),
        pa.array(GRADED.puzzle).dictionary_encode(),
        pa.array(PUZZLES.tolist()),
        pa.array(PUZZLES.tolist(), pa.list_(pa.uint8(), 81)),
        pa.array(PUZZLES.reshape(-1, 9, 9).tolist()),
    ],
)
def test_parquet_from_pyarrow(tmp_path, column, compression):
    path = tmp_path / "in"
    pq.write_table(pa.table({"question": column}), path, compression=compression, row_group_size=64)
    assert list(solved(path).solution) == list(GRADED.solution)
    shards = pd.concat(solved(path, shard=(number, 3)) for number in (1, 2, 3))
    assert list(shards.line) == list(range(1, 501))


def test_a_bulky_column_is_not_decoded(tmp_path):
    path, random = tmp_path / "in", np.random.default_rng(1)
    pictures = [{"bytes": random.bytes(8000), "path": "a.png"} for _ in range(50)]
    table = pa.table({"image": pictures, "quiz": GRADED.puzzle[:50]})
    pq.write_table(table, path, write_page_checksum=True)
    damaged = bytearray(path.read_bytes())
    damaged[20_000] ^= 1
    path.write_bytes(damaged)
    assert list(solved(path).solution) == list(GRADED.solution[:50])
    with pytest.raises(OSError, match="corrupt"):
        solved(path, keep=["image"])


def test_a_bulky_column_is_read_if_the_puzzles_are_in_it(tmp_path):
    path = tmp_path / "in"
    prompts = [f"{'Think it through. ' * 200}\n{puzzle}" for puzzle in GRADED.puzzle[:50]]
    pq.write_table(pa.table({"prompt": prompts, "target": GRADED.solution[:50]}), path)
    result = solved(path)
    assert list(result.puzzle) == list(GRADED.puzzle[:50])


@pytest.mark.parametrize("dtype", ["u1", "<i2", ">i4", ">u8"])
@pytest.mark.parametrize("shape", [(500, 81), (500, 9, 9)])
def test_arrays_from_numpy(tmp_path, dtype, shape):
    array = PUZZLES.astype(dtype).reshape(shape)
    np.save(tmp_path / "c.npy", array)
    np.save(tmp_path / "f.npy", np.asfortranarray(array))
    np.savez_compressed(tmp_path / "z.npz", puzzles=array, ids=np.arange(500))
    for name in ["c.npy", "f.npy", "z.npz"]:
        assert list(solved(tmp_path / name).solution) == list(GRADED.solution)


def test_a_zip_of_one_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.write(CORPORA / "graded.csv", "graded.csv")
    assert list(solved(tmp_path / "in.zip").solution) == list(GRADED.solution)


def test_append_keeps_a_tables_values_and_types(tmp_path):
    frame = GRADED.assign(
        score=np.linspace(0, 1, 500, dtype=np.float32),
        day=pd.Timestamp("2024-01-01"),
        tags=[["a", "b"]] * 500,
        rank=pd.array([None, *range(499)], dtype="Int16"),
    )
    frame.to_parquet(tmp_path / "in.parquet")
    solved(tmp_path / "in.parquet", append="solution,guesses", where="guesses>0")
    before, after = (pq.read_table(tmp_path / name) for name in ["in.parquet", "out.parquet"])
    expected = before.filter(ninefold.solve(GRADED.puzzle)["guesses"] > 0)
    assert 0 < len(after) < 500 and after.select(before.column_names).equals(expected)
    assert after["ninefold_solution"].to_pylist() == expected["solution"].to_pylist()
    assert after.schema.field("guesses").type == pa.int64()


def test_a_null_puzzle_is_an_invalid_row(tmp_path):
    pq.write_table(
        pa.table({"puzzle": [GRADED.puzzle[0], None, GRADED.puzzle[1]]}), tmp_path / "in"
    )
    with pytest.warns(UserWarning, match="the puzzle is null"):
        assert list(solved(tmp_path / "in").status) == ["unique", "invalid", "unique"]


@pytest.mark.parametrize(
    ("array", "words"),
    [
        (PUZZLES.astype(float), "floating-point"),
        (PUZZLES + 1, "subtract 1"),
        (np.eye(10, dtype=np.uint8)[PUZZLES], "one-hot"),
        (PUZZLES.astype(object), "save integers"),
    ],
)
def test_an_array_that_holds_no_puzzles_says_why(tmp_path, array, words):
    np.save(tmp_path / "in.npy", array)
    with pytest.raises((ValueError, OSError), match=words):
        solved(tmp_path / "in.npy")


def test_rows_of_the_wrong_length_are_invalid(tmp_path):
    np.save(tmp_path / "in.npy", PUZZLES[:, :80])
    with pytest.warns(UserWarning, match="80 cells"):
        assert set(solved(tmp_path / "in.npy").note) == {"80 cells, expected 81"}


@pytest.mark.parametrize("name", ["in.parquet", "in.npy", "in.npz"])
def test_a_cut_file_is_an_error_that_names_it(tmp_path, name):
    GRADED.to_parquet(tmp_path / "in.parquet")
    np.save(tmp_path / "in.npy", PUZZLES)
    np.savez(tmp_path / "in.npz", PUZZLES)
    path = tmp_path / name
    whole = path.read_bytes()
    for length in [20, len(whole) // 2, len(whole) - 9]:
        path.write_bytes(whole[:length])
        with pytest.raises((ValueError, OSError), match=name):
            solved(path)


def test_an_output_keeps_its_mode_and_a_read_only_one_is_refused(tmp_path):
    output = tmp_path / "out.jsonl.gz"
    output.touch(mode=0o600)
    ninefold.solve_file(CORPORA / "graded.csv", output)
    assert stat.S_IMODE(output.stat().st_mode) == 0o600
    assert list(pd.read_json(output, lines=True, dtype=False).solution) == list(GRADED.solution)
    output.chmod(0o400)
    with pytest.raises(PermissionError):
        ninefold.solve_file(CORPORA / "easy.txt", output)
    with pytest.raises(FileNotFoundError):
        ninefold.solve_file(CORPORA / "easy.txt", tmp_path / "no folder/out.csv")


def test_read_csv_keeps_long_digits_as_text(tmp_path):
    kaggle = pd.DataFrame({"quizzes": GRADED.puzzle, "solutions": GRADED.solution})
    kaggle.to_csv(tmp_path / "in.csv", index=False)
    ninefold.solve_file(tmp_path / "in.csv", tmp_path / "out.csv", append="solutions")
    for name in ["in.csv", "out.csv"]:
        frame = ninefold.read_csv(tmp_path / name)
        assert list(frame.solutions) == list(GRADED.solution)
    assert frame.ninefold_solutions.sum() == 500
