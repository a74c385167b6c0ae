import pytest

from tests.monkey.launching import CAN_FIND_PROCESSES, Application

pytestmark = pytest.mark.skipif(not CAN_FIND_PROCESSES, reason="needs /proc")


@pytest.mark.parametrize("scene", ["compiling", "counting", "repairing"])
def test_quitting_in_mid_job_is_clean(scene):
    with Application("quitting", scene, "quit", first_run=scene == "compiling") as application:
        reports = list(application.reports())
        assert not (fault := application.fault()), fault
        assert "quit_at" in reports[-1]
        assert not application.survivors(5)


@pytest.mark.parametrize("scene", ["compiling", "generating"])
def test_no_process_outlives_a_killed_editor(scene):
    with Application("quitting", scene, "stay", first_run=scene == "compiling") as application:
        assert next(application.reports(), None), application.fault()
        assert len(application.family()) > 1
        application.process.kill()
        assert not application.survivors(5)
