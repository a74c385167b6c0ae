from dataclasses import replace

import pytest

from solver_core import Level, Pack, Tile, save_pack
from solver_core.analysis import inspection, pack_inspection
from solver_core.model import RUNNER
from tests.editor.cli.test_frame import imported_by

OPEN = Level("open", ("....", "...G", "####"), start=(0, 1), ceiling=True)
WALLED = replace(OPEN.with_tiles({(2, 0): Tile.SOLID, (2, 1): Tile.SOLID}), id="walled")
PACK = Pack(characters=(RUNNER,), levels=(OPEN, WALLED))


@pytest.fixture
def check(leapcount, tmp_path, monkeypatch):
    """Gives the outcome, and the ids of the levels that were really inspected."""
    inspect, ids = inspection.inspect_level, []
    monkeypatch.setattr(inspection, "inspect_level", lambda *a: ids.append(a[3].id) or inspect(*a))

    def run(pack, *flags):
        ids.clear()
        save_pack(pack, tmp_path / "a.leap")
        return leapcount("check", tmp_path / "a.leap", "--json", *flags), ids.copy()

    return run


@pytest.mark.parametrize("flags", [(), ("--strict",)])
def test_an_unchanged_pack_fails_again_with_no_work(check, flags):
    first, ids = check(PACK, *flags)
    assert (first.status, ids) == (1, ["open", "walled"])
    assert check(PACK, *flags) == (first, [])
    assert check(PACK, *flags, "--fresh") == (first, ids)


def test_only_an_edited_level_is_checked_again(check):
    check(PACK)
    outcome, ids = check(PACK.with_level(replace(OPEN, id="walled")))
    assert (outcome.status, ids) == (0, ["walled"])


def test_other_characters_options_or_code_have_every_level_checked_again(check, monkeypatch):
    check(PACK, "--no-gaps")
    runs = [
        check(replace(PACK, characters=(replace(RUNNER, name="Ada"),)), "--no-gaps"),
        check(PACK, "--no-gaps", "--slip", "0.3"),
        check(PACK, "--no-gaps", "--no-traps"),
    ]
    monkeypatch.setattr(pack_inspection, "source_stamp", lambda _: "newer")
    runs.append(check(PACK, "--no-gaps"))
    assert [ids for _, ids in runs] == [["open", "walled"]] * 4


def test_a_pack_needs_no_importer_and_an_unchanged_one_no_engine(tmp_path):
    save_pack(PACK, tmp_path / "a.leap")
    assert not imported_by(["check", "a.leap"], folder=tmp_path) & {"natsort", "PIL", "jinja2"}
    assert not imported_by(["check", "a.leap"], folder=tmp_path) & {"numba", "numpy"}
