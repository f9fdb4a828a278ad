import re
from pathlib import Path

import numpy as np

import ninefold

ROOT = Path(__file__).parents[2]


def test_the_training_set_goes_from_parquet_to_arrays(tmp_path, monkeypatch):
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    monkeypatch.chdir(tmp_path)
    page, names = (ROOT / "docs/training-set.md").read_text(), {}
    for block in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(block, names)
    x, y = names["x"], names["y"]
    assert (x.shape, x.dtype) == ((4 * 450, 81), np.uint8)
    assert ninefold.check(x, y)["right"].all()
    assert not set(ninefold.canon(x)) & set(ninefold.canon(names["test"]))
