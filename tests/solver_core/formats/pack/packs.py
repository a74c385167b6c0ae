"""Packs that the format's tests share."""

from dataclasses import replace
from pathlib import Path

from hypothesis import strategies as st

from solver_core.formats.pack import parse_pack
from solver_core.model import (
    Level,
    Pack,
    Rect,
    Skill,
    Source,
    TargetCurve,
)
from tests import strategies

VERSIONS = Path(__file__).parent / "versions"
EVERY_OLD_KEY = (VERSIONS / "1.leap").read_text(encoding="utf-8")
EVERY_KEY = (VERSIONS / "2.leap").read_text(encoding="utf-8")
EXAMPLE = """\
{
  "format": "leapcount-pack",
  "version": 1,
  "name": "Tank corridor",
  "characters": [
    {"id": "tank", "name": "Tank", "jump_height": 0, "forward_only": true}
  ],
  "levels": [
    {
      "id": "corridor",
      "name": "Corridor",
      "moves": 5,
      "start": [0, 1],
      "starts": {"tank": [0, 1]},
      "enemies": [{"at": [3, 0], "to": [1, 0], "speed": 2, "spiky": false}],
      "rows": [
        "....",
        "..G.",
        "####"
      ]
    }
  ]
}
"""


def parse(text):
    return parse_pack(text.encode(), "my.leap")


def edited(old, new, text=EXAMPLE):
    assert old in text
    return text.replace(old, new, 1)


ids = st.text(min_size=1, max_size=5)
shares = st.floats(0, 1)
json_values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=30),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(ids, inner, max_size=4),
    max_leaves=6,
)
extras = st.dictionaries(ids.map("x-{}".format), json_values, max_size=2)


@st.composite
def characters(draw, id_, version):
    return replace(
        draw(strategies.characters(id_, version)),
        name=draw(st.text()),
        colour=draw(st.none() | st.integers(0, 0xFFFFFF).map("#{:06x}".format)),
        extra=draw(extras),
    )


@st.composite
def levels(draw, id_, cast, version):
    width, height = draw(st.integers(1, 5)), draw(st.integers(1, 4))
    row = st.text(strategies.tiles_of(version), min_size=width, max_size=width)
    cells = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    entities = draw(strategies.entity_lists(cells, version))
    return Level(
        id_,
        tuple(draw(row) for _ in range(height)),
        name=draw(st.text()),
        start=draw(st.none() | cells),
        starts=draw(st.dictionaries(st.sampled_from(cast), cells)),
        ceiling=draw(st.booleans()),
        moves=draw(st.none() | st.integers(1, 20_000)),
        characters=draw(st.none() | st.lists(st.sampled_from(cast), unique=True).map(tuple)),
        locks=tuple(draw(st.lists(st.builds(Rect.spanning, cells, cells), max_size=2))),
        source=draw(st.none() | st.builds(Source, ids, st.text(), extras)),
        variant_slip=draw(st.none() | shares),
        extra=draw(extras),
    ).with_entities([replace(entity, extra=draw(extras)) for entity in entities])


@st.composite
def packs(draw):
    version = draw(st.integers(1, 2))
    cast = draw(st.lists(ids, min_size=1, max_size=2, unique=True))
    first, *others = draw(st.lists(ids, min_size=1, max_size=2, unique=True))
    points = st.lists(st.tuples(shares, shares), min_size=1, max_size=3).map(sorted).map(tuple)
    offsets = st.dictionaries(st.sampled_from(cast), st.floats(-1, 1))
    return Pack(
        name=draw(st.text()),
        characters=tuple(draw(characters(id_, version)) for id_ in cast),
        levels=(draw(levels(first, cast, version)),),
        variants=tuple(draw(levels(id_, cast, version)) for id_ in others),
        skills=tuple(draw(st.lists(st.builds(Skill, st.text(), shares), min_size=1, max_size=3))),
        gap_limit=draw(shares),
        target=draw(st.none() | st.builds(TargetCurve, points, shares, offsets)),
        mapping=draw(extras),
        extra=draw(extras),
    )
