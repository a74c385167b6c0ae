import json
import subprocess
import sys
from dataclasses import replace

import pytest

from solver_core.errors import FileError
from solver_core.formats.pack import dump_pack, load_pack, parse_pack, save_pack
from solver_core.formats.pack.schema import known_keys
from solver_core.formats.pack.writing import SizeGuard, renaming_notice
from solver_core.model import Character, Checkpoint, Enemy, Level, Lift, Pack, Portal, Spring
from tests.conftest import ROOT
from tests.solver_core.formats.pack.packs import EVERY_KEY, EVERY_OLD_KEY, EXAMPLE, edited, parse

LEVEL = Level("a", ("...", "###"))
A, B = (0, 0), (2, 0)
LIFT = Lift(A, B)
NEW_TRAITS = [
    {"height": 3},
    {"speed": 31},
    {"width": 2},
    {"late_jump": True},
    {"swim": False},
    {"bounce": 3},
    {"descent": (1,)},
    {"air_rise": (1,)},
]
NEW_ENTITIES = [
    LIFT,
    Portal(A, B),
    Spring(A),
    Checkpoint(A),
    Enemy(A, (1, 1)),
    Enemy(A, B, 1.5),
    Enemy(A, B, via=[(1, 0)]),
    Enemy(A, B, repeat="loop"),
    *(Enemy(A, B, **{key: 2}) for key in ("wait", "gone", "offset", "width", "height")),
]


def written(pack):
    return json.loads(dump_pack(pack))


@pytest.mark.parametrize(
    "pack",
    [
        *(Pack(characters=(Character("c", **each),), levels=(LEVEL,)) for each in NEW_TRAITS),
        *(Pack(levels=(LEVEL.with_entities([each]),)) for each in NEW_ENTITIES),
        *(Pack(levels=(LEVEL.with_tiles({A: tile}),)) for tile in "/~"),
        Pack(levels=(LEVEL,), variants=(Level("b", ("...",), lifts=[LIFT]),)),
    ],
)
def test_each_new_mechanic_makes_a_pack_version_2(pack):
    assert written(pack)["version"] == 2
    assert parse_pack(dump_pack(pack), "any") == pack


def test_a_pack_that_uses_nothing_new_is_version_1():
    assert dump_pack(parse(edited('"version": 1', '"version": 2'))).decode() == EXAMPLE
    assert dump_pack(parse(edited('"speed": 2', '"speed": 2.0'))).decode() == EXAMPLE


def test_version_1_never_gains_a_trait_or_an_enemy_key():
    """A new key needs a new version, or an older Leapcount would ignore it and misjudge."""
    sample = json.loads(EVERY_OLD_KEY)
    assert known_keys(Character, 1) == sample["characters"][1].keys() - {"sprite"}
    assert known_keys(Enemy, 1) == {"at", "to", "speed", "spiky"}


@pytest.mark.parametrize(
    ("old", "new", "feature"),
    [
        ('"jump_height": 0', '"height": 3', "character 'tank': a height over 2"),
        ('"jump_height": 0', '"speed": 31', "character 'tank': a speed over 30"),
        ("..G.", "./G.", "level 'corridor': row 1, column 1: '/'"),
        ('"speed": 2', '"speed": 2.5', "level 'corridor': enemies[0]: a speed in tenths"),
    ],
)
def test_what_version_1_refused_is_refused_with_advice(old, new, feature):
    with pytest.raises(FileError) as caught:
        parse(edited(old, new))
    assert str(caught.value) == f'my.leap: {feature} needs "version": 2 at the top of the pack'


OWN_KEYS = (
    EXAMPLE.replace("true}", 'true, "width": "wide"}')
    .replace("false}", 'false, "wait": null}')
    .replace('      "rows"', '      "lifts": 3,\n      "x-lifts": 4,\n      "rows"')
)


def with_lift(pack):
    return pack.with_level(replace(pack.levels[0], lifts=(LIFT,)))


def test_in_version_1_the_new_names_are_the_designer_s_own():
    pack, plain = parse(OWN_KEYS), parse(EXAMPLE)
    assert pack.levels[0].content_key == plain.levels[0].content_key
    assert pack.characters[0].traits == plain.characters[0].traits
    assert pack.levels[0].extra == {"lifts": 3, "x-lifts": 4}
    assert (dump_pack(pack).decode(), renaming_notice(pack)) == (OWN_KEYS, "")


@pytest.mark.parametrize("value", ["3", "[]", "null", '["hall"]', '[{"name": "hall"}]'])
def test_in_version_1_the_key_of_rooms_may_be_the_designer_s_own(value):
    pack = parse(edited('      "rows"', f'      "world_rooms": {value},\n      "rows"'))
    assert (pack.levels[0].rooms, renaming_notice(pack)) == ((), "")
    assert written(pack)["levels"][0]["world_rooms"] == json.loads(value)
    assert written(with_lift(pack))["levels"][0]["x-world_rooms"] == json.loads(value)


def test_own_keys_are_renamed_when_the_pack_becomes_version_2():
    guard, pack = SizeGuard(), parse(OWN_KEYS)
    guard.size(pack)
    pack = replace(pack, levels=(*pack.levels, replace(LEVEL, lifts=(LIFT,))))
    assert guard.size(pack) == len(dump_pack(pack))
    reopened = parse_pack(dump_pack(with_lift(pack)), "any")
    level = reopened.levels[0]
    assert (level.lifts, level.extra) == ((LIFT,), {"x-lifts-2": 3, "x-lifts": 4})
    assert level.enemies[0].extra == {"x-wait": None}
    assert reopened.characters[0].extra == {"x-width": "wide"}
    assert renaming_notice(pack).endswith(
        "“width” as “x-width”, “lifts” as “x-lifts-2”, “wait” as “x-wait”."
    )
    assert not renaming_notice(reopened)


def test_saving_reports_a_renamed_key_on_standard_error(tmp_path):
    program = (
        "import sys; from solver_core import Level, Lift, Pack, save_pack\n"
        "level = Level('a', ['..'], lifts=[Lift((0, 0), (1, 0))], extra={'lifts': 1})\n"
        "save_pack(Pack(levels=(level,)), sys.argv[1])"
    )
    command = [sys.executable, "-c", program, tmp_path / "a.leap"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    assert "x-lifts" in done.stderr


def test_a_long_own_list_in_version_1_is_not_held_to_the_limit_on_lifts():
    text = edited('"moves"', f'"lifts": {[0] * 2**19}, "moves"')
    assert len(parse(text).levels[0].extra["lifts"]) == 2**19
    with pytest.raises(FileError, match="the number of lifts is over the limit of 200"):
        parse(edited('"version": 1', '"version": 2', text))


CAVE, GIANT = "level 'cave': ", "character 'giant': "
MISTAKES = [
    ("[0, 1, 16]", "[1, 0]", GIANT + "descent must not end in 0"),
    ("[0, 1, 16]", "[0, 1, 17]", GIANT + "descent[2] is 17; it must be from 0 to 16"),
    ("[0, 1, 16]", "[]", GIANT + "the length of descent is 0; it must be from 1 to 64"),
    ("[0, 1, 16]", "null", GIANT + "rise needs descent"),
    ("[0, 1, 16]", "[1.5]", GIANT + "descent[0] is 1.5; it must be a whole number"),
    ('"width": 4', '"width": 5', GIANT + "width is 5; it must be from 1 to 4"),
    ("[[8, 2]]", "[[10, 2]]", CAVE + "lifts[0].via[0] [10, 2] is outside the 10×4 grid"),
    ("[[8, 2]]", "[8, 2]", CAVE + "lifts[0].via[0] is 8; it must be a list"),
    ("[[8, 2]]", str([[8, 2]] * 65), CAVE + "lifts[0]: the length of via is 65"),
    ('"speed": 1.5', '"speed": 1.55', CAVE + "lifts[0]: speed is 1.55; it must be in tenths"),
    ('"speed": 1.5', '"speed": 30.1', CAVE + "lifts[0]: speed is 30.1; it must be from 0 to 30"),
    ('"wait": 2', '"height": 2', CAVE + "lifts[0]: height is 2; it must be 1"),
    ('"wait": 2', '"wait": 10001', CAVE + "lifts[0]: wait is 10,001; it must be from 0 to 10,000"),
    ('"gone": 4', '"gone": 0', CAVE + "enemies[2]: gone is 0; it must be from 1 to 10,000"),
    ('"loop"', '"Loop"', CAVE + "lifts[1]: repeat is 'Loop'; it must be one of 'bounce', 'loop'"),
    ('"to": [4, 0], ', "", CAVE + "portals[0].to is missing"),
    ('"to": [4, 0]', '"to": [4, 4]', CAVE + "portals[0].to [4, 4] is outside the 10×4 grid"),
    ('"height": 13', '"height": 33', CAVE + "springs[0]: height is 33; it must be from 1 to 32"),
    ("13}", '13}, {"at": [3, 3]}', CAVE + "springs[0] and springs[1] are both at [3, 3]"),
    ('"ab"', '"A"', CAVE + "checkpoints[0]: keys is 'A'; it may hold only the letters a, b, c"),
    ('{"at": [2, 2]}', ", ".join(['{"at": [2, 2]}'] * 100), CAVE + "101 checkpoints in a level"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=[row[2] for row in MISTAKES])
def test_a_mistake_in_a_new_key_is_named_with_its_place(old, new, message):
    with pytest.raises(FileError) as caught:
        parse(edited(old, new, EVERY_KEY))
    assert str(caught.value).startswith(f"my.leap: {message}")


def test_saving_an_unedited_version_2_pack_changes_no_byte(tmp_path):
    path = tmp_path / "a.leap"
    path.write_text(json.dumps(json.loads(EVERY_KEY), indent=1))
    before = path.read_bytes()
    save_pack(load_pack(path), path)
    assert path.read_bytes() == before
