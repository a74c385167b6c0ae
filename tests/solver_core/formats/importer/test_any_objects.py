from hypothesis import given
from hypothesis import strategies as st

from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import Character, Physics
from tests.effort import examples
from tests.solver_core.formats.projects import box, line, properties

KINDS = [
    "player",
    "spawn",
    "door",
    "Door",
    "portal",
    "key",
    "Item",
    "checkpoint",
    "saw",
    "bat",
    "enemy",
    "Enemy Stop",
    "turret",
    "bouncer",
    "movingplatform",
    "platform",
    "slope",
    "Rope",
    "liquid",
    "trigger",
    "exit",
    "",
]
KEYS = [
    "speed",
    "line",
    "target",
    "to",
    "level",
    "key",
    "radius",
    "start_angle",
    "end_angle",
    "offNeg",
    "offPos",
    "isVertical",
    "moveX",
    "boundary_left",
    "boundary_right",
    "boundary_top",
    "boundary_bottom",
    "change_x",
    "change_y",
    "group",
    "wait",
    "loop",
    "dir",
    "range",
    "interval",
    "power",
    "height",
    "length",
    "order",
    "locked",
]
numbers = st.sampled_from([0, 1, -1, 0.3, 2, 7, 40, 100, -300, 1e-9, 9e6])
places = st.sampled_from([-3, 0, 0.5, 2, 6, 7, 11.9, 5000])
values = numbers | st.sampled_from([True, "", "a", "b", "cave", "left", "nan", "inf"])
shapes = st.builds(box, places, places, *[st.sampled_from([0, 0.2, 1, 3, 4000])] * 2) | st.builds(
    lambda cells, kind: line("", *cells, kind=kind),
    st.lists(st.tuples(places, places), min_size=1, max_size=4),
    st.sampled_from(["polyline", "polygon"]),
)
objects = st.builds(
    lambda shape, own, **more: shape | more | {"properties": properties(**own)},
    shapes,
    st.dictionaries(st.sampled_from(KEYS), values, max_size=8),
    type=st.sampled_from(KINDS),
    name=st.sampled_from(["", "a", "b", "main"]),
    id=st.integers(0, 2),
    gid=st.sampled_from([None, None, 1]),
)
HERO = Character("hero", width=2, height=3, physics=Physics(tile=16, run=90, jump=300, gravity=800))


@examples(20)
@given(st.lists(objects, max_size=8))
def test_any_objects_give_a_level_that_saves(game, things):
    pack = game(*things, characters=[HERO]).pack
    assert parse_pack(dump_pack(pack), "saved").levels == pack.levels
