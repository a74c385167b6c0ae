from tests.effort import EFFORT
from tests.solver_core.formats.importer.fuzzing import fuzz


def test_a_damaged_file_loads_or_gets_a_clear_error(tmp_path):
    outcomes = fuzz(tmp_path, rounds=200 * EFFORT, seed=1)
    assert min(outcomes["loaded"], outcomes["refused"]) > 40 * EFFORT
