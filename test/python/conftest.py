from pathlib import Path

import pytest


@pytest.fixture
def docs(monkeypatch):
    """The manual's folder, with its examples as the current one."""
    folder = Path(__file__).parents[2] / "docs"
    monkeypatch.chdir(folder / "examples")
    return folder
