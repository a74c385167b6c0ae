import pickle

import pytest


@pytest.fixture(autouse=True)
def _search_without_a_new_process(monkeypatch):
    """Starting one takes seconds. The work and its result must still survive being sent."""

    def sent(value):
        return pickle.loads(pickle.dumps(value))

    def in_this_process(work):
        return lambda job: sent(sent(work)(job))

    for module in ("repair", "tune", "variants"):
        monkeypatch.setattr(f"editor.features.design.{module}.in_process", in_this_process)
