import numpy as np

import ninefold


def test_the_training_set_goes_from_parquet_to_arrays(run_page):
    names = run_page("training-set.md")
    x, y = names["x"], names["y"]
    assert (x.shape, x.dtype) == ((4 * 450, 81), np.uint8)
    assert ninefold.check(x, y)["right"].all()
    assert list(map(len, names["orders"])) == list((x[::4] == 0).sum(1))
    assert not set(ninefold.canon(x)) & set(ninefold.canon(names["test"]))
