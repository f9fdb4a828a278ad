import gzip
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client, LocalCluster

import ninefold
import ninefold.cluster

CORPORA = Path(__file__).parents[2] / "corpora"


@pytest.fixture(scope="module")
def client():
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
        ) as cluster,
        Client(cluster) as client,
    ):
        yield client


def rows(parts):
    return pd.concat(map(ninefold.read_csv, parts)).drop(columns="nanos").values.tolist()


def one_run(paths, folder, **options):
    outputs = [folder / f"whole-{index}.csv" for index in range(len(paths))]
    for path, output in zip(paths, outputs, strict=True):
        ninefold.solve_file(path.resolve(), output, **options)
    return rows(outputs)


def test_parts_equal_one_run_and_only_missing_ones_are_redone(client, tmp_path):
    packed = tmp_path / "easy.gz"
    packed.write_bytes(gzip.compress((CORPORA / "easy.txt").read_bytes()))
    paths = [CORPORA / "graded.csv", packed, CORPORA / "minimal.txt"]
    parts = ninefold.cluster.solve(paths, tmp_path / "out", client, shard_bytes=30_000)
    assert len(parts) > 10
    assert rows(parts) == one_run(paths, tmp_path)

    before = [part.stat().st_mtime_ns for part in parts]
    parts[3].unlink()
    assert ninefold.cluster.solve(paths, tmp_path / "out", client, shard_bytes=30_000) == parts
    redone = [i for i, part in enumerate(parts) if part.stat().st_mtime_ns != before[i]]
    assert redone == [3]
    assert rows(parts) == one_run(paths, tmp_path)


def test_other_inputs_or_options_are_never_mixed_in(client, tmp_path):
    source, out = tmp_path / "in.txt", tmp_path / "out"
    source.write_bytes((CORPORA / "easy.txt").read_bytes())
    ninefold.cluster.solve(source, out, client)
    for options in ({"strategy": "singles"}, {"shard_bytes": 1000}):
        with pytest.raises(ValueError, match="other inputs"):
            ninefold.cluster.solve(source, out, client, **options)
    source.write_bytes((CORPORA / "hard.txt").read_bytes())
    with pytest.raises(ValueError, match="other inputs"):
        ninefold.cluster.solve(source, out, client)


def test_a_killed_worker_loses_no_row_and_doubles_none(client, tmp_path):
    source, out = tmp_path / "in.txt", tmp_path / "out"
    source.write_bytes((CORPORA / "hard.txt").read_bytes() * 24)
    pids = list(client.run(os.getpid).values())
    with ThreadPoolExecutor() as threads:
        options = {"shard_bytes": 60_000, "backend": "general"}
        job = threads.submit(ninefold.cluster.solve, source, out, client, **options)
        while not job.done() and not any(out.glob("part-*")):
            time.sleep(0.005)
        assert not job.done()
        os.kill(pids[0], signal.SIGKILL)
        parts = job.result(timeout=120)
    assert rows(parts) == one_run([source], tmp_path)
    assert sorted(out.iterdir()) == [out / "manifest.json", *parts]


def test_parquet_is_split_and_written_with_its_own_columns(client, tmp_path):
    graded = pd.read_csv(CORPORA / "graded.csv", dtype=str)
    graded.to_parquet(tmp_path / "in.parquet", row_group_size=50)
    options = {
        "format": "parquet",
        "append": "guesses",
        "where": "guesses=0",
        "shard_bytes": 20_000,
    }
    parts = ninefold.cluster.solve(tmp_path / "in.parquet", tmp_path / "out", client, **options)
    joined = pd.concat(map(pd.read_parquet, parts))
    assert len(parts) > 1 and parts[0].suffix == ".parquet"
    # A folder that was resumed opens as one table.
    parts[0].unlink()
    ninefold.cluster.solve(tmp_path / "in.parquet", tmp_path / "out", client, **options)
    assert list(pd.read_parquet(tmp_path / "out").puzzle) == list(joined.puzzle)
    expected = graded[ninefold.solve(graded.puzzle)["guesses"] == 0]
    assert joined.drop(columns="guesses").values.tolist() == expected.values.tolist()


def test_invalid_records_reach_the_caller_of_every_call(client, tmp_path):
    source = tmp_path / "in.txt"
    source.write_text((CORPORA / "easy.txt").read_text() + "1..2..3..4..5\n")
    for _ in range(2):
        with pytest.warns(UserWarning, match=r"in.txt:\d+: 13 cells"):
            ninefold.cluster.solve(source, tmp_path / "out", client, shard_bytes=30_000)


def test_no_file_of_the_users_is_touched(client, tmp_path):
    own = {
        tmp_path / name: f'{{"name": "{name}"}}' for name in ("manifest.json", ".ninefold-notes")
    }
    for path, text in own.items():
        path.write_text(text)
    with pytest.raises(ValueError, match="not a manifest of ninefold"):
        ninefold.cluster.solve(CORPORA / "easy.txt", tmp_path, client)
    ninefold.cluster.solve(CORPORA / "easy.txt", tmp_path, client, format="parquet")
    assert {path: path.read_text() for path in own} == own


def test_parts_and_workers_of_another_build_are_refused(client, tmp_path, monkeypatch):
    ninefold.cluster.solve(CORPORA / "easy.txt", tmp_path / "out", client)
    monkeypatch.setattr(ninefold.cluster, "_build", lambda: "another")
    with pytest.raises(ValueError, match="another build"):
        ninefold.cluster.solve(CORPORA / "easy.txt", tmp_path / "out", client)
    with pytest.raises(ValueError, match="a worker has the build"):
        ninefold.cluster.solve(CORPORA / "easy.txt", tmp_path / "new", client)
