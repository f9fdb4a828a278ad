"""Tables and arrays come through a rewrite as they were, or the run stops."""

import datetime as dt
import decimal
import json
import random
import subprocess
import sys
import uuid

import numpy as np
import pandas as pd
import polars as pl
import polars.testing
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import ninefold

ROWS = 40
MADE = ninefold.generate(ROWS, seed=27, grids=True)
X, Y = MADE["puzzle"], MADE["solution"]
PUZZLES = ["".join(map(str, row)) for row in X]


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command, code=0):
    arguments = [sys.executable, "-m", "ninefold", *command.split()]
    done = subprocess.run(arguments, capture_output=True, text=True)
    assert done.returncode == code, done.stderr
    return done


def filtered():
    """All rows but the first five, with no warning."""
    assert "warning" not in run("filter in.parquet --where line>5 -o out.parquet").stderr


def arrow_table(seed):
    draw = random.Random(seed)
    small, word = lambda: draw.randrange(100), lambda: draw.choice(["a", "é", "", "=1", "x,y"])

    def moment():
        return dt.datetime(2020, 1, 1) + dt.timedelta(seconds=draw.randrange(10**8))

    kinds = [
        *[
            (getattr(pa, f"{sign}int{bits}")(), small)
            for sign in ("", "u")
            for bits in (8, 16, 32, 64)
        ],
        *[(kind, lambda: small() / 4) for kind in (pa.float32(), pa.float64())],
        (pa.bool_(), lambda: small() < 50),
        (pa.null(), lambda: None),
        *[(kind, word) for kind in (pa.string(), pa.large_string(), pa.string_view())],
        *[
            (kind, lambda: draw.randbytes(16))
            for kind in (pa.binary(), pa.large_binary(), pa.binary(16), pa.uuid())
        ],
        *[(kind, lambda: moment().date()) for kind in (pa.date32(), pa.date64())],
        *[
            (kind, lambda: moment().time())
            for kind in (pa.time32("s"), pa.time32("ms"), pa.time64("us"), pa.time64("ns"))
        ],
        *[
            (pa.timestamp(unit, zone), moment)
            for unit in ("s", "ms", "us", "ns")
            for zone in (None, "UTC", "Europe/Paris")
        ],
        *[(pa.duration(unit), small) for unit in ("s", "ms", "us", "ns")],
        *[
            (kind, lambda: decimal.Decimal(small()) / 4)
            for kind in (pa.decimal128(9, 2), pa.decimal128(30, 2), pa.decimal256(50, 2))
        ],
        *[(pa.dictionary(keys, pa.string()), word) for keys in (pa.int8(), pa.int32())],
        *[
            (kind(pa.int32()), lambda: [small()] * draw.randrange(3))
            for kind in (pa.list_, pa.large_list)
        ],
        (pa.list_(pa.timestamp("s", "Asia/Tokyo")), lambda: [moment()]),
        (
            pa.struct([("a", pa.date64()), ("b", pa.list_(pa.string()))]),
            lambda: {"a": moment().date(), "b": [word()]},
        ),
        (pa.map_(pa.string(), pa.int8()), lambda: [(word(), small())]),
    ]
    columns = {
        f"column {at}": pa.array([None if draw.random() < 0.1 else make() for _ in PUZZLES], kind)
        for at, (kind, make) in enumerate(kinds)
    }
    vectors = pa.array([[small(), small()] for _ in PUZZLES], pa.list_(pa.int8(), 2))
    return pa.table({"puzzle": PUZZLES, "vector": vectors, **columns}, metadata={"licence": "CC0"})


@pytest.mark.parametrize("seed", range(3))
def test_every_arrow_type_survives_a_filter(seed):
    pq.write_table(arrow_table(seed), "in.parquet", row_group_size=7 + 20 * seed)
    filtered()
    before, after = pq.read_table("in.parquet").slice(5), pq.read_table("out.parquet")
    assert after.schema.names == before.schema.names
    for name in before.schema.names:
        assert (after[name].type, after[name].to_pylist()) == (
            before[name].type,
            before[name].to_pylist(),
        ), before[name].type
    assert pq.read_metadata("out.parquet").metadata[b"licence"] == b"CC0"
    run("filter out.parquet -o again.jsonl")
    with open("again.jsonl") as lines:
        assert len([json.loads(line, parse_constant=pytest.fail) for line in lines]) == ROWS - 5


INDEXES = [
    pd.RangeIndex(1, ROWS + 1, name="id"),
    pd.RangeIndex(100, 100 - 2 * ROWS, -2),
    pd.Index([f"p{at}" for at in range(ROWS)], name="key"),
    pd.MultiIndex.from_product([range(8), list("abcde")], names=["a", "b"]),
    pd.date_range("2024-01-01", periods=ROWS, tz="Asia/Tokyo"),
]


@pytest.mark.parametrize("index", INDEXES, ids=lambda index: type(index).__name__)
def test_every_pandas_type_survives_a_filter(index):
    numbers = np.random.default_rng(1).integers(0, 9, ROWS)
    some = pd.Series(numbers).where(numbers > 1)
    columns = {
        kind: some.astype(kind).array
        for kind in ("Int8", "UInt64", "Float32", "float16", "string", "category")
    }
    columns |= {
        "truth": (some > 4).astype("boolean").array,
        "level": pd.Categorical(np.array(list("abcdefghi"))[numbers]),
        "zoned": pd.to_datetime(numbers, unit="D").tz_localize("America/Lima").as_unit("s"),
        "span": pd.to_timedelta(numbers, unit="s"),
        "month": pd.period_range("2020-01", periods=ROWS, freq="M"),
        "between": pd.interval_range(0, ROWS),
        "lists": [[1.5] * count for count in numbers],
    }
    frame = pd.DataFrame({"puzzle": PUZZLES, **columns}, index=index)
    frame.attrs["source"] = "ours"
    frame.to_parquet("in.parquet")
    filtered()
    before, after = pd.read_parquet("in.parquet").iloc[5:], pd.read_parquet("out.parquet")
    pd.testing.assert_frame_equal(after, before, check_categorical=False)
    assert after.attrs == before.attrs


def test_every_polars_type_survives_a_filter():
    numbers = pl.Series(np.random.default_rng(1).integers(0, 3, ROWS))
    kinds = [
        pl.Int8,
        pl.UInt64,
        pl.Float32,
        pl.Boolean,
        pl.String,
        pl.Date,
        pl.Time,
        pl.Decimal(9, 2),
    ]
    kinds += [pl.Datetime("ms", "Europe/Paris"), pl.Duration("ns")]
    words = numbers.cast(pl.String)
    frame = pl.DataFrame({"puzzle": PUZZLES, **{str(kind): numbers.cast(kind) for kind in kinds}})
    frame = frame.with_columns(
        binary=words.cast(pl.Binary),
        category=words.cast(pl.Categorical),
        ordered=words.cast(pl.Enum(["2", "unused", "0", "1"])),
        list=pl.concat_list("Int8", "Int8"),
        array=pl.concat_arr("Int8", "Int8"),
        struct=pl.struct("Int8", "String"),
    )
    frame.write_parquet("in.parquet")
    filtered()
    polars.testing.assert_frame_equal(pl.read_parquet("out.parquet"), frame[5:])


def test_tables_join_whatever_the_spelling_and_dictionaries_grow():
    for half, (text, items) in enumerate(
        [(pa.string(), pa.list_), (pa.large_string(), pa.large_list)]
    ):
        tags = pa.DictionaryArray.from_arrays(
            pa.array(list(range(100)), pa.int8()), [f"{half}-{at}" for at in range(100)]
        )
        columns = {
            "puzzle": pa.array(PUZZLES[:1] * 100, text),
            "tag": tags,
            "list": pa.array([["a"]] * 100, items(text)),
        }
        pq.write_table(pa.table(columns), f"{half}.parquet")
    run("filter 0.parquet 1.parquet -o both.parquet")
    run("filter both.parquet -o again.parquet")
    assert pd.read_parquet("again.parquet").tag.nunique() == 200


def test_binary_ids_are_legible_and_a_checksum_is_verified():
    ids = [uuid.UUID(int=2**127 + at) for at in range(ROWS)]
    table = pa.table({"puzzle": PUZZLES, "id": pa.array([own.bytes for own in ids], pa.uuid())})
    pq.write_table(
        table,
        "in.parquet",
        write_page_checksum=True,
        compression="none",
        use_dictionary=False,
        write_statistics=False,
    )
    assert run("solve in.parquet --columns line --keep id").stdout.split()[1:] == [
        f"{at},{own}" for at, own in enumerate(ids, 1)
    ]
    with open("in.parquet", "rb") as whole, open("bad.parquet", "wb") as bad:
        bad.write(whole.read().replace(PUZZLES[5].encode(), b"." * 81))
    assert "checksum" in run("solve bad.parquet", 2).stderr


def test_members_of_structs_are_columns():
    info = [{"id": at, "inner": {"puzzle": puzzle}} for at, puzzle in enumerate(PUZZLES)]
    pq.write_table(
        pa.table({"info": info, "attention_mask": [[1] * 90 + [0] * 166] * ROWS}), "in.parquet"
    )
    done = run("solve in.parquet --columns status --keep info.id --where info.id>=38")
    assert done.stdout == "status,info.id\nunique,38\nunique,39\n"
    filtered()
    assert pq.read_table("out.parquet")["info"].to_pylist() == info[5:]
    assert (
        "inside a struct"
        in run("shuffle in.parquet --ignore-column attention_mask -o out.parquet", 2).stderr
    )


@pytest.mark.parametrize(
    "labels", [Y.astype("f4"), np.eye(9, dtype="u1")[Y - 1], Y + 1, Y - 1, X == 0]
)
@pytest.mark.parametrize("name", ["labels", "solutions", "extra"])
def test_shuffle_leaves_no_label_behind(labels, name):
    np.savez("in.npz", puzzles=X, **{name: labels})
    assert f'"{name}" ' in run("shuffle in.npz --seed 1 -o out.npz", 2).stderr


def test_arrays_of_another_length_are_kept_or_named():
    np.savez("in.npz", x_train=X[:30], x_test=X[30:], seed=7)
    run("filter in.npz --puzzle-column x_train --where line>5 -o out.npz")
    out = np.load("out.npz")
    assert (
        (out["x_train"] == X[5:30]).all() and (out["x_test"] == X[30:]).all() and out["seed"] == 7
    )
    to_csv = "filter in.npz --puzzle-column x_train -o out.csv"
    assert '"x_test"' in run(to_csv, 2).stderr
    run(f"{to_csv} --ignore-column x_test --ignore-column seed")


def test_results_are_written_as_arrays():
    np.save("in.npy", X)
    ninefold.solve_file("in.npy", "out.npz", columns="+se,se_technique,bxb")
    out, same = np.load("out.npz"), ninefold.solve(X, columns="guesses,status,se,se_technique,bxb")
    assert (
        out["solution"].dtype == np.uint8
        and (out["solution"] == Y).all()
        and (out["puzzle"] == X).all()
    )
    assert all((out[name] == column).all() for name, column in same.items())
    run("solve in.npy -o out.npy")
    run(f"generate -n {ROWS} --seed 27 -o made.npy")
    assert (np.load("out.npy") == Y).all() and (np.load("made.npy") == X).all()


@pytest.mark.parametrize("count", [1, 4, 300])
@pytest.mark.parametrize("ordered", [False, True])
def test_categories_keep_their_codes(count, ordered):
    draw = random.Random(count)
    names = draw.sample([f"level {number}" for number in range(count)], count)
    rows = 30 * ROWS
    levels = pd.Categorical(draw.choices([None, *names[::2]], k=rows), names, ordered)
    frame = pd.DataFrame({"puzzle": PUZZLES * 30, "level": levels})
    frame.to_parquet("in.parquet", row_group_size=500)
    run("filter in.parquet --where line>5 -o out.parquet")
    found = pd.read_parquet("out.parquet").level.array
    assert found.equals(levels[5:]) and list(found.categories) == names
    values = pl.read_parquet("out.parquet")["level"].to_list()
    assert values == pl.read_parquet("in.parquet")["level"].to_list()[5:]


@pytest.mark.parametrize(
    "column, text",
    [
        (pa.array([dt.datetime(9999, 12, 31)] * ROWS), "9999-12-31T00:00:00"),
        (pa.array([1] * ROWS, pa.timestamp("ns")), "1970-01-01T00:00:00.000000001"),
    ],
)
def test_old_timestamps_keep_their_year_and_their_nanoseconds(column, text):
    table = pa.table({"puzzle": PUZZLES, "until": column})
    pq.write_table(table, "in.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    assert run("solve in.parquet --columns line --keep until").stdout.split()[1] == f"1,{text}"


def test_spark_is_not_told_of_fewer_columns_than_there_are():
    key = b"org.apache.spark.sql.parquet.row.metadata"
    pq.write_table(pa.table({"puzzle": PUZZLES}).replace_schema_metadata({key: "{}"}), "in.parquet")
    run("dedupe in.parquet -o same.parquet")
    run("solve in.parquet --append guesses -o wider.parquet")
    assert key in pq.read_metadata("same.parquet").metadata
    assert key not in pq.read_metadata("wider.parquet").metadata


def test_an_index_array_does_not_go_stale():
    np.savez("in.npz", puzzle=X[[0, 0, 1]], holdout=np.array([2]), shape=np.array([3, 3]))
    assert "holdout" in run("dedupe in.npz -o out.npz", 2).stderr
    run("dedupe in.npz -o out.npz --ignore-column holdout")
    run("solve in.npz --append guesses -o out.npz")
    assert list(np.load("out.npz")["holdout"]) == [2]


def test_bytes_in_another_encoding_stay_bytes():
    np.savez("in.npz", puzzle=X[:2], name=np.array([b"M\xfcller", b"plain"], "S12"))
    run("filter in.npz -o out.npz")
    assert list(np.load("out.npz")["name"]) == [b"M\xfcller", b"plain"]
    assert "UTF-8" in run("filter in.npz -o out.parquet", 2).stderr


def test_labels_of_any_type_are_checked():
    np.savez("right.npz", x=X, y=Y.astype("f4"))
    assert f"{ROWS} of {ROWS} right" in run("check right.npz").stderr
    for labels in [np.ones((ROWS, 81), "f4"), np.eye(9, dtype="u1")[Y - 1]]:
        np.savez("wrong.npz", puzzle=X, solution=labels)
        run("check wrong.npz", 1)


def test_rules_and_moves_count_in_typed_columns():
    for name, value in [("cages", [[0, 1]]), ("variant", "windoku"), ("diagonal", 1)]:
        pq.write_table(pa.table({"puzzle": PUZZLES, name: [value] * ROWS}), "in.parquet")
        with pytest.raises(ValueError, match=f'ignore_column="{name}"'):
            ninefold.solve_file("in.parquet", "out.csv")
        assert ninefold.solve_file("in.parquet", "out.csv", ignore_column=name)["unique"] == ROWS
    for more in [{"order": X[:, :3]}, {"row": X[:, 0], "col": X[:, 1]}]:
        np.savez("in.npz", puzzle=X, **more)
        assert "refers to cells" in run("shuffle in.npz -o out.npz", 2).stderr
    np.savez("in.npz", puzzle=X, variant="diagonal")
    assert "--variant diagonal" in run("solve in.npz", 2).stderr
