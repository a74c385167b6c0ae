import codecs
import json
from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given

from solver_core.errors import FileError
from solver_core.formats.pack import dump_pack, load_pack, parse_pack, save_pack
from solver_core.formats.pack.writing import SizeGuard
from solver_core.model import STARTER_CHARACTERS, Enemy, Level, Pack, Source
from solver_core.runtime.folders import resource
from tests.effort import examples
from tests.solver_core.formats.pack.packs import (
    EVERY_KEY,
    EVERY_OLD_KEY,
    EXAMPLE,
    edited,
    packs,
    parse,
)


@pytest.mark.parametrize("text", [EXAMPLE, EVERY_OLD_KEY, EVERY_KEY], ids=["example", "v1", "v2"])
def test_reading_then_writing_changes_no_byte(text):
    assert dump_pack(parse(text)).decode() == text


@pytest.mark.parametrize("name", ["tour.leap", "corridor.leap"])
def test_the_samples_are_in_the_standard_layout(name):
    path = resource("samples", name)
    assert dump_pack(load_pack(path)) == path.read_bytes()


@examples(20)
@given(packs())
def test_whatever_is_written_reads_back(pack):
    data = dump_pack(pack)
    assert parse_pack(data, "any") == pack
    assert dump_pack(parse_pack(data, "any")) == data
    assert SizeGuard().size(pack) == len(data)


def test_a_one_tile_edit_is_a_one_line_diff():
    pack = parse(EVERY_KEY)
    painted = pack.with_level(pack.level("cave").with_tiles({(0, 1): "#"}))
    pairs = zip(EVERY_KEY.splitlines(), dump_pack(painted).decode().splitlines(), strict=True)
    assert [(old.strip(), new.strip()) for old, new in pairs if old != new] == [
        ('"..o+.=H%..",', '"#.o+.=H%..",')
    ]


def test_the_smallest_pack_gets_every_default():
    pack = parse(
        '{"format": "leapcount-pack", "version": 1, "levels":'
        ' [{"id": "a", "rows": [".."], "moves": null, "enemies": [{"at": [1, 0]}]}]}'
    )
    enemy = Enemy((1, 0), (1, 0), speed=2, spiky=False)
    assert pack == Pack(
        characters=STARTER_CHARACTERS, levels=(Level("a", ("..",), enemies=(enemy,)),)
    )


def test_unknown_keys_keep_their_order_and_exact_values():
    added = '"z": 1e400, "a": [0.12345678901234567890123, 1.0, -0.0], "m": ' + "9" * 40 + ", "
    saved = dump_pack(parse(edited('"moves"', added + '"moves"')))
    level = json.loads(saved, parse_float=Decimal)["levels"][0]
    assert [key for key in level if len(key) == 1] == ["z", "a", "m"]
    assert (level["z"], level["m"]) == (Decimal("1e400"), int("9" * 40))
    assert b'"a": [0.12345678901234567890123, 1.0, -0.0]' in saved


AS_PEOPLE_SAVE = {
    "BOM": lambda text: codecs.BOM_UTF8 + text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "Notepad's UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "big-endian UTF-16": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "trailing spaces and blank lines": lambda text: ("\n" + text.replace("\n", " \t\n\n")).encode(),
    "one line, escaped": lambda text: json.dumps(json.loads(text)).encode(),
}


@pytest.mark.parametrize("form", AS_PEOPLE_SAVE)
def test_a_hand_edited_pack_opens_and_is_kept_until_it_is_edited(form, tmp_path):
    clean, path = tmp_path / "clean.leap", tmp_path / "Мой пак.LEAP"
    clean.write_bytes(EVERY_KEY.encode())
    path.write_bytes(AS_PEOPLE_SAVE[form](EVERY_KEY))
    pack = load_pack(path)
    assert pack == load_pack(clean)
    save_pack(pack, path)
    assert path.read_bytes() == AS_PEOPLE_SAVE[form](EVERY_KEY)
    save_pack(replace(pack, name="Edited"), path)
    assert path.read_bytes().decode() == edited("Every key", "Edited", EVERY_KEY)


def test_a_linked_level_follows_its_source_when_saved_elsewhere(tmp_path):
    (tmp_path / "packs").mkdir()
    (tmp_path / "packs/a.leap").write_bytes(EVERY_KEY.encode())
    pack = load_pack(tmp_path / "packs/a.leap")
    assert pack.level("cave").source.path == (tmp_path / "maps/world.ldtk").as_posix()
    save_pack(pack, tmp_path / "b.leap")
    assert b'"path": "maps/world.ldtk"' in (tmp_path / "b.leap").read_bytes()
    assert load_pack(tmp_path / "b.leap") == pack


def test_mentions_of_a_removed_character_are_dropped():
    pack = parse(EVERY_KEY)
    reopened = parse_pack(dump_pack(replace(pack, characters=pack.characters[:1])), "any")
    cave = reopened.level("cave")
    assert (cave.starts, cave.characters, reopened.target.offsets) == ({}, (), {})


def test_numpy_numbers_and_broken_text_are_saved():
    level = Level("a", ("..",), name="caf\udce9", start=(np.int64(1), np.int32(0)))
    reopened = parse_pack(dump_pack(Pack(levels=(level,))), "any").levels[0]
    assert (reopened.name, reopened.start) == ("caf\ufffd", (1, 0))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"levels": ()}, "at least one level"),
        ({"characters": (replace(STARTER_CHARACTERS[0], colour="red"),)}, "colour"),
        ({"extra": {"x": float("nan")}}, "JSON cannot"),
        ({"levels": (Level("a", (".",), source=Source("a", imported={"x": {1}})),)}, "JSON cannot"),
    ],
)
def test_a_pack_that_would_not_open_again_is_not_saved(change, cause, tmp_path):
    path = tmp_path / "my.leap"
    path.write_bytes(EXAMPLE.encode())
    with pytest.raises(FileError, match=f"my.leap: cannot save: .*{cause}"):
        save_pack(replace(parse(EXAMPLE), **change), path)
    assert path.read_bytes() == EXAMPLE.encode()
