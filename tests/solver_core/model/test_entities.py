from dataclasses import fields, replace

import pytest

from solver_core.model import ENTITY_KINDS, Enemy, Level, Rect, Source

LEVEL = Level("a", ("....", "####"), start=(0, 0), enemies=(Enemy((1, 0), (3, 0)),))


@pytest.mark.parametrize("kind", ENTITY_KINDS)
def test_every_field_of_an_entity_is_declared(kind):
    assert {field.key for field in kind.FIELDS} == {each.name for each in fields(kind)} - {"extra"}


def test_a_patrol_visits_each_end_once_a_cycle():
    assert Enemy((3, 1), (1, 1)).cycle == ((3, 1), (2, 1), (1, 1), (2, 1))
    assert Enemy((3, 1), (3, 1)).cycle == ((3, 1),)


@pytest.mark.parametrize(
    "change",
    [
        {"rows": ("...G", "####")},
        {"start": None},
        {"starts": {"tank": (1, 0)}},
        {"enemies": (Enemy((1, 0), (3, 0), spiky=True),)},
        {"ceiling": True},
        {"moves": 9},
        {"characters": ()},
    ],
    ids=lambda change: next(iter(change)),
)
def test_the_content_key_changes_with_whatever_changes_figures(change):
    assert replace(LEVEL, **change).content_key != LEVEL.content_key


def test_the_content_key_ignores_cosmetic_changes():
    cosmetic = replace(
        LEVEL,
        id="b",
        name="B",
        locks=(Rect(0, 0, 1, 1),),
        source=Source("b.txt"),
        extra={"music": "b.ogg"},
        enemies=(replace(LEVEL.enemies[0], extra={"drops": 1}),),
    )
    assert {cosmetic.content_key} == {LEVEL.content_key}
    assert repr(cosmetic.content_key) == repr(LEVEL.content_key)
