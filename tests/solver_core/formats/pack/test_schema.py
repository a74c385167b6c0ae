import json

import jsonschema
import pytest

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.pack import load_pack
from solver_core.formats.pack.schema import json_schema
from solver_core.formats.pack.versions import VERSION, migrate
from solver_core.runtime.folders import resource
from tests.conftest import ROOT
from tests.solver_core.formats.pack.packs import EVERY_KEY, EXAMPLE, VERSIONS, edited, parse

SCHEMA = json.loads(json_schema())
VALIDATOR = jsonschema.Draft202012Validator(SCHEMA)


def test_the_shipped_schema_is_current():
    """If not: python resources/regenerate.py"""
    VALIDATOR.check_schema(SCHEMA)
    assert resource("pack.schema.json").read_text(encoding="utf-8") == json_schema()


@pytest.mark.parametrize(
    "path",
    [*resource("samples").glob("*.leap"), VERSIONS / f"{VERSION}.leap"],
    ids=lambda p: p.name,
)
def test_the_schema_accepts_good_packs(path):
    VALIDATOR.validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"jump_height": 0', '"jump_height": 13'),
        ('"moves": 5', '"moves": 0'),
        ('"version": 1', '"version": 3'),
        ('"speed": 2', '"speed": 31'),
        ('"start": [0, 1]', '"start": [-1, 1]'),
        ('"name": "Tank",', '"colour": "red",'),
        ("..G.", "..X."),
    ],
)
def test_the_schema_and_the_reader_refuse_alike(old, new):
    assert not VALIDATOR.is_valid(json.loads(edited(old, new)))
    with pytest.raises(FileError):
        parse(edited(old, new))


def known_keys():
    return {key for entry in SCHEMA["$defs"].values() for key in entry.get("properties", ())}


def test_the_newest_sample_uses_every_key():
    text = (VERSIONS / f"{VERSION}.leap").read_text(encoding="utf-8")
    assert {key for key in known_keys() if f'"{key}":' not in text} == set()


def test_the_manual_names_every_key_and_shows_the_example():
    page = (ROOT / "docs/pack-format.md").read_text(encoding="utf-8")
    assert {key for key in known_keys() if f"`{key}`" not in page} == set()
    assert EXAMPLE in page


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_every_version_still_opens(version):
    pack = load_pack(VERSIONS / f"{version}.leap")
    cave, ghost = pack.level("cave"), pack.character("ghost")
    assert ghost.traits[:13] == (2, 9, 5, 7, 2, 1, 4, 0, 1, 1, 1, 2, 1)
    assert (cave.name, cave.moves, cave.ceiling, cave.starts) == (
        "洞窟",
        60,
        True,
        {"ghost": (1, 2)},
    )
    assert (cave.enemies[0].to, cave.enemies[0].extra) == ((6, 2), {"drops": ["coin", None]})
    assert (cave.locks[0].height, cave.source.part, cave.characters) == (4, "Cave", ("ghost",))
    assert (pack.regular_skill.slip, pack.gap_limit, pack.target.at(1)) == (0.3, 0.2, 0.8)
    assert [variant.variant_slip for variant in pack.variants_of("cave")] == [0.4]


def test_migrations_run_in_order_from_the_pack_s_version():
    steps = [lambda old, mark=mark: old | {"name": old["name"] + mark} for mark in "23"]
    start = json.loads(EVERY_KEY) | {"name": ""}
    reached = [migrate(start | {"version": version}, steps) for version in (1, 2, 3)]
    assert [(each["version"], each["name"]) for each in reached] == [(3, "23"), (3, "3"), (3, "")]
    with pytest.raises(InvalidValueError, match="up to version 3"):
        migrate(start | {"version": 4}, steps)
