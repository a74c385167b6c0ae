from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

from solver_core.formats.importer.baseline import last_import, linked
from solver_core.formats.importer.merging import merge
from solver_core.model import Checkpoint, Level, Lift, Spring

LEVEL = Level("a", (".......G", "#!######"), start=(0, 0))
SOURCE = SimpleNamespace(path=Path("a.tmx"), part="", origin=(0, 0), legend=None)
FIRST, SECOND, THIRD = (Checkpoint((x, 0)) for x in (2, 4, 6))


def merged(base, here, there):
    local = linked(LEVEL.with_entities(base), SOURCE).with_entities(here)
    return merge(local, linked(LEVEL.with_entities(there), SOURCE))


def test_the_record_holds_every_field_of_an_entity():
    lift = Lift((0, 0), (3, 0), 1.5, via=[(1, 1)], repeat="loop", width=2)
    level = replace(LEVEL, lifts=[lift], checkpoints=[THIRD, FIRST])
    assert lift.cycle
    assert last_import(linked(level, SOURCE)).level == level


def test_checkpoints_added_on_both_sides_are_put_in_the_order_of_play():
    result = merged([THIRD], [SECOND, THIRD], [FIRST, THIRD])
    assert (result.clash, result.ours.checkpoints) == ("", (FIRST, SECOND, THIRD))


def test_an_order_changed_here_is_kept_or_reported():
    result = merged([FIRST, SECOND], [SECOND, FIRST], [FIRST, SECOND, Spring((1, 1))])
    assert (result.clash, result.ours.checkpoints) == ("", (SECOND, FIRST))
    assert "reordered" in merged([FIRST, SECOND], [SECOND, FIRST], [FIRST, SECOND, THIRD]).clash


def test_two_heights_for_one_spring_are_a_clash():
    result = merged([], [Spring((1, 1), 3)], [Spring((1, 1), 5)])
    assert result.clash == "a spring changed both here and there"
    assert (result.ours.springs[0].height, result.theirs.springs[0].height) == (3, 5)
