"""Small random levels and characters that use every tile, trait and entity of a pack version."""

from dataclasses import replace
from functools import cache

from hypothesis import strategies as st

from solver_core.formats.pack.versions import VERSION, keys_added_after, version_needed
from solver_core.model import (
    ENTITY_KINDS,
    FLOORS,
    KEYS,
    TRAITS,
    Character,
    Checkpoint,
    Enemy,
    Level,
    Lift,
    Portal,
    Tile,
)

_COMMON_TILES = "." * 21 + "###%=HH^"
_COMMON_BOTTOM_TILES = "#######..HH"
_SMALL = {"width": 3, "height": 3, "wait": 3, "gone": 3, "offset": 9}
"""The highest values drawn for a mover, so that it matters in a small level and a short play."""


@cache
def traits_of(version=VERSION):
    """The traits of a version, with the bounds that they have in it."""

    def highest(trait):
        values = range(trait.bounds[1], 0, -1)
        return next(n for n in values if version_needed(Character("a", **{trait.key: n})) == 1)

    if version > 1:
        return TRAITS
    old = (trait for trait in TRAITS if trait.key not in keys_added_after(version, Character))
    return tuple(replace(t, bounds=(t.bounds[0], highest(t))) if t.bounds else t for t in old)


@cache
def tiles_of(version=VERSION):
    return "".join(tile for tile in Tile if version_needed(Level("a", (tile,))) <= version)


@st.composite
def characters(draw, id_="hero", version=VERSION):
    values = {trait.key: draw(_trait_values(trait)) for trait in traits_of(version)}
    if values.get("descent"):
        values["descent"] = (*values["descent"][:-1], values["descent"][-1] or 1)
    else:
        values.pop("rise", None)
    if version > 1 and draw(st.integers(0, 3)):  # Large bodies fit almost nowhere in small levels.
        values |= {"width": draw(st.integers(1, 2)), "height": draw(st.integers(1, 2))}
    return Character(id_, **values)


def _trait_values(trait):
    if trait.is_arc:
        rows = st.integers(0, 2) | st.integers(*trait.bounds)
        return st.none() | st.lists(rows, min_size=1, max_size=5).map(tuple)
    return st.integers(*trait.bounds) if trait.bounds else st.booleans()


@st.composite
def entities(draw, kind, cells):
    """One of any kind, with every declared field drawn."""

    def values(field):
        if field.key in kind.POINTS:
            return cells
        if field.length:
            return st.lists(cells, max_size=2)
        if field.key == "keys":
            return st.lists(st.sampled_from(KEYS), unique=True).map("".join)
        if field.key == "speed":
            return st.integers(*field.bounds) | st.integers(0, 300).map(lambda n: n / 10)
        if field.bounds:
            low, high = field.bounds
            return st.integers(low, high if kind.TILE else min(high, _SMALL.get(field.key, high)))
        return st.sampled_from(field.choices) if field.choices else st.booleans()

    return kind(**{field.key: draw(values(field)) for field in kind.FIELDS})


@st.composite
def entity_lists(draw, cells, version=VERSION):
    """A few entities of each kind that the version has."""
    if version == 1:
        ends = draw(st.lists(st.tuples(cells, cells, st.booleans()), max_size=3))
        straight = ((a, (b[0], a[1]) if level else (a[0], b[1])) for a, b, level in ends)
        return [Enemy(*each, draw(st.integers(0, 30)), draw(st.booleans())) for each in straight]
    return [
        entity
        for kind in ENTITY_KINDS
        for entity in draw(
            st.lists(
                entities(kind, cells),
                max_size=3 if kind is Enemy else 2,
                unique_by=(lambda each: each.at) if kind.TILE else None,
            )
        )
    ]


@st.composite
def levels(draw, moves=None, width=7, height=6, version=VERSION):
    width, height = draw(st.integers(2, width)), draw(st.integers(2, height))
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    tiles = tiles_of(version).replace(Tile.GOAL, "")

    def row_of(tiles):
        return "".join(draw(st.lists(st.sampled_from(tiles), min_size=width, max_size=width)))

    rows = [row_of(_COMMON_TILES + tiles) for _ in range(height - 1)]
    rows.append(row_of(_COMMON_BOTTOM_TILES + "".join(each for each in tiles if each in FLOORS)))
    start, goal, placed = draw(cells), draw(cells), draw(entity_lists(cells, version))
    level = Level(
        "random",
        rows,
        start=start,
        ceiling=draw(st.booleans()),
        moves=draw(st.integers(1, 10) if moves is None else moves),
    )
    under_settings = {
        each.at: each.TILE for each in placed if each.TILE and draw(st.integers(0, 3))
    }
    ends = {start: draw(st.sampled_from("...Ha=")), goal: Tile.GOAL}
    return level.with_entities(placed).with_tiles(under_settings | ends)


def busy_level(chance, width=8, height=6):
    """A level and a character, from a `random.Random`, in which plays are sure to meet lifts.

    Few of the levels above put a lift under a body, and fewer still carry it into a portal.
    """
    pick = chance.choice

    def cell():
        return chance.randrange(width), chance.randrange(1, height)

    def route(at):
        return {
            "at": at,
            "to": cell(),
            "via": [cell() for _ in range(pick((0, 0, 1)))],
            "speed": pick((1, 2, 2.5, 4, 6, 12)),
            "repeat": pick(("bounce", "bounce", "loop", "restart")),
            "wait": pick((0, 0, 2)),
            "offset": pick((0, 0, 0, 3)),
            "width": pick((1, 2, 3)),
        }

    def some(make, *counts):
        return [make() for _ in range(pick(counts))]

    character = Character(
        "hero",
        speed=pick((2, 4, 5)),
        width=pick((1, 1, 2)),
        height=pick((1, 1, 2)),
        jump_height=pick((0, 1, 2)),
        jump_distance=pick((2, 3, 4)),
        dash=pick((0, 0, 2)),
        hearts=pick((1, 2)),
        **{key: pick((False, True)) for key in ("late_jump", "stomp", "drop_through", "swim")},
    )
    rows = ["".join(chance.choices("." * 30 + "##=//~H^!a", k=width)) for _ in range(height)]
    x, y = chance.randrange(width - 1), chance.randrange(1, height - 1)
    level = Level(
        "busy",
        rows,
        start=(x, y),
        moves=pick((6, 9, 12)),
        lifts=[Lift(**route((x, y + 1))), *some(lambda: Lift(**route(cell())), 0, 1, 2)],
        enemies=some(lambda: Enemy(**route(cell()), spiky=pick((False, True))), 0, 0, 1),
        portals=some(lambda: Portal(cell(), cell(), pick((False, True, True))), 0, 1, 3),
        checkpoints=some(lambda: Checkpoint(cell(), pick(("", "", "a"))), 0, 1, 2),
    )
    room = {(x + right, y - up): Tile.EMPTY for right in (0, 1) for up in (0, 1)}
    return level.with_tiles(room | {cell(): Tile.GOAL}), character
