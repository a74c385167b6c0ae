import pytest

from tests.monkey.launching import CAN_FIND_PROCESSES, Application

pytestmark = pytest.mark.skipif(not CAN_FIND_PROCESSES, reason="needs /proc")


@pytest.mark.parametrize(
    "activity",
    ["counting", *(pytest.param(it, marks=pytest.mark.slow) for it in ("compiling", "repairing"))],
)
def test_quitting_in_mid_job_is_clean(activity):
    with Application(
        "quitting", activity, "quit", first_run=activity == "compiling"
    ) as application:
        reports = list(application.reports())
        assert not (fault := application.fault()), fault
        assert "quit_at" in reports[-1]
        assert not application.survivors(5)


@pytest.mark.parametrize("activity", ["compiling", "generating"])
@pytest.mark.slow
def test_no_process_outlives_a_killed_editor(activity):
    with Application(
        "quitting", activity, "stay", first_run=activity == "compiling"
    ) as application:
        assert next(application.reports(), None), application.fault()
        assert len(application.processes()) > 1
        application.process.kill()
        assert not application.survivors(5)
