import json
from functools import cache, partial
from typing import NamedTuple

import pytest

from editor.cli import progress
from editor.cli.commands import check
from editor.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    @property
    def refusal(self):
        """The one line that a command gives for bad input."""
        assert (self.status, self.out) == (2, "")
        [line] = self.err.splitlines()
        return line.removeprefix("leapcount: ")


@pytest.fixture
def leapcount(capsys, monkeypatch, tmp_path_factory):
    # A test may change the engine's limits, which the keys of kept checks do not cover.
    monkeypatch.setattr(check, "cache_folder", cache(partial(tmp_path_factory.mktemp, "cache")))
    # How soon a line of progress comes depends on the machine.
    monkeypatch.setattr(progress, "SECONDS_BEFORE_FIRST_LINE", 3600)

    def run(*words):
        return Outcome(main([str(word) for word in words]), *capsys.readouterr())

    return run
