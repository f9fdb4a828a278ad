import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def run_page(tmp_path, monkeypatch):
    """Runs the Python blocks of a page in `tmp_path`, and returns the names that they bind."""
    (tmp_path / "corpora").symlink_to(ROOT / "corpora")
    monkeypatch.chdir(tmp_path)

    def run(page, without=None):
        text, names = (ROOT / "docs" / page).read_text(), {}
        for block in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
            if without is None or without not in block:
                exec(block, names)
        return names

    return run
