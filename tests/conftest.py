"""Fixtures for every test. Those for real servers and browsers are in tests/fixtures, a module each."""

from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

pytest.register_assert_rewrite("tests.fixtures")
pytest_plugins = [f"tests.fixtures.{path.stem}" for path in sorted((ROOT / "tests/fixtures").glob("[a-z]*.py"))]


@pytest.fixture(scope="session")
def shared():
    """The evaluation data, which stands beside the checkout and is not part of the project."""
    folder = ROOT.parent / "shared/data"
    if not folder.is_dir():
        pytest.skip("needs the evaluation data in ../shared/data")
    return folder
