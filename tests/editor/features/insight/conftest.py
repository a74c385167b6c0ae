from dataclasses import replace

import pytest

from solver_core.model import RUNNER, TANK, Enemy, Pack
from tests.solver_core.analysis.brute_force import level_of

SKY = ["." * 20] * 5
PIT = level_of(*SKY, "S..................G", "######...###########", "######...###########")
WIDE_PIT = level_of(*SKY, "S..................G", "######......########", "######......########")
HOLE = level_of(*SKY[:2], "S..................G", *["##########..########"] * 5, "#" * 20)
LEVELS = (
    replace(PIT, id="pit", enemies=(Enemy((15, 5), (12, 5)),)),
    replace(WIDE_PIT, id="wide", name="<b>Wide</b> & deep"),
    replace(HOLE, id="hole"),
)


@pytest.fixture
def window(open_window, settle):
    """`window(*levels)` is settled, on the first level, with Tank chosen."""

    def open_(*levels, **settings):
        pack = Pack(
            levels=levels or LEVELS, characters=(TANK, RUNNER), **{"gap_limit": 1} | settings
        )
        workbench = open_window(pack, features=["characters", "insight"])
        settle(workbench)
        return workbench

    return open_
