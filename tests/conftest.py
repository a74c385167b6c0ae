"""Keeps every test away from the display and from the user's own settings."""

import gc
import os
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.effort import EFFORT, examples

ROOT = Path(__file__).resolve().parent.parent

os.environ["QT_QPA_PLATFORM"] = "offscreen"
# Kept between runs, so that the kernels are compiled once.
os.environ.setdefault("LEAPCOUNT_CACHE", str(ROOT / ".test_cache"))
# As in the application. BLAS would start a spinning thread for each core, in every process.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# Many containers turn this off, and then each child process spends seconds on parsing our source.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "leapcount", examples(100), deadline=None, suppress_health_check=list(HealthCheck)
)
settings.register_profile("ci", settings.get_profile("leapcount"), derandomize=True)
settings.load_profile("ci" if os.environ.get("CI") else "leapcount")


def pytest_collection_modifyitems(config, items):
    left_out = [item for item in items if EFFORT == 1 and item.get_closest_marker("slow")]
    config.hook.pytest_deselected(items=left_out)
    items[:] = [item for item in items if item not in left_out]


def pytest_collection_finish():
    """Spares the collection after each window a search through every imported module."""
    gc.collect()
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_state_folder(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("LEAPCOUNT_STATE", str(tmp_path_factory.mktemp("state")))


@pytest.fixture(scope="session")
def shared_levels():
    """Other people's level files, which are not part of the project."""
    folder = ROOT.parent / "shared" / "levels"
    if not folder.is_dir():
        pytest.skip("../shared/levels is absent")
    return folder
