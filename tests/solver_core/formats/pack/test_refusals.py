import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from solver_core.errors import FileError
from solver_core.formats.pack import dump_pack, parse_pack
from tests.effort import examples
from tests.solver_core.formats.pack.packs import EVERY_KEY, EXAMPLE, edited, json_values, parse

MOVES, NAME, VERSION = '"moves": 5', '"name": "Tank",', '"version": 1'
LEVEL, TANK = "level 'corridor': ", "character 'tank': "
MISTAKES = [
    (MOVES, '"moves": true', LEVEL + "moves is true; it must be a whole number"),
    (MOVES, '"moves": 5.5', LEVEL + "moves is 5.5; it must be a whole number"),
    (MOVES, '"moves": "5"', LEVEL + 'moves is "5"; it must be a whole number'),
    (MOVES, '"moves": 20001', LEVEL + "moves is 20,001; it must be from 1 to 20,000"),
    (MOVES, '"moves": 5, "moves": 6', LEVEL + "moves is given twice"),
    (MOVES, '"x": {"y": [NaN]}', LEVEL + "x.y[0] is NaN, which JSON does not allow"),
    (MOVES, '"x": ' + "9" * 5000, LEVEL + "x has more digits than the limit of 1,000"),
    (MOVES, '"x": 1e' + "9" * 30, LEVEL + "x has too large an exponent"),
    (MOVES, '"x": ' + "[" * 99 + "]" * 99, LEVEL + "x is nested deeper than the limit of 64"),
    (MOVES, '"x": ' + "[" * 99_999, "the JSON is nested deeper than the limit of 64"),
    (MOVES, '"ceiling": 1', LEVEL + "ceiling is 1; it must be true or false"),
    (MOVES, '"locks": [[0, 0, 0, 1]]', LEVEL + "locks[0][2] is 0; it must be at least 1"),
    (MOVES, '"characters": ["tnak"]', LEVEL + "characters names 'tnak', but the characters are"),
    (MOVES, '"source": {"path": "a", "prat": ""}', LEVEL + "source.prat is not a key of the pack"),
    ('{"tank": [0, 1]}', '{"agile": [0, 1]}', LEVEL + "starts names 'agile', but"),
    ('{"tank": [0, 1]}', '{"tank": [0]}', LEVEL + 'starts holds a bad value in {"tank": [0]}'),
    ('"start": [0, 1]', '"start": [4, 1]', LEVEL + "start [4, 1] is outside the 4×3 grid"),
    ('"start": [0, 1]', '"start": [1]', LEVEL + "start is [1]; it must be a list of 2 numbers"),
    ('"at": [3, 0], ', "", LEVEL + "enemies[0].at is missing"),
    (
        '"to": [1, 0]',
        '"to": [1, 1]',
        LEVEL + "enemies[0]: a diagonal route, from [3, 0] to [1, 1],",
    ),
    ('"speed": 2', '"speed": 31', LEVEL + "enemies[0]: speed is 31; it must be from 0 to 30"),
    ("..G.", "..X.", LEVEL + "row 1, column 2: 'X' is not a tile"),
    ("..G.", "..G", LEVEL + "row 1 has 3 cells, but row 0 has 4"),
    ('"id": "corridor",', "", "level number 1: id is missing"),
    ('"Corridor"', r'"\ud83d"', LEVEL + "name holds half of a surrogate pair"),
    (NAME, r'"\udc00": 1,', "characters[0] has a key with half of a surrogate pair"),
    (NAME, '"colour": "red",', TANK + 'colour is "red"; it must be a colour such as "#e69f00"'),
    (NAME, r'"colour": "#aabbcc\n",', TANK + "colour is"),
    (NAME, '"hearts": 0,', TANK + "hearts is 0; it must be from 1 to 5"),
    ("true}", 'true}, {"id": "tank"}', "two characters have the id 'tank'"),
    (VERSION, '"version": 3', "the pack is version 3, from a newer Leapcount"),
    (VERSION, '"version": true', "version must be a whole number"),
    (VERSION, VERSION + ', "skills": []', "a pack needs at least one skill"),
    (VERSION, VERSION + ', "skills": [{"name": "a", "slip": 2}]', "skills: slip is 2"),
    (VERSION, VERSION + ', "target": {"points": []}', "target: a target curve needs"),
    ("leapcount-pack", "other", "not a Leapcount pack"),
    ('"####"', '"####",', "line 20, column 7: not valid JSON: remove the comma before ]"),
    ('"..G.",', '"..G."', "line 19, column 9: not valid JSON: expecting ',' delimiter"),
    ('"....",', "\n<<<<<<< HEAD", "line 18, column 1: not valid JSON: a merge conflict"),
    ("  ]\n}\n", "", "line 22, column 1: not valid JSON: the file ends too early"),
    (EXAMPLE, " \n", "the file is empty"),
    (MOVES, "“moves”: 5", "line 12, column 7: not valid JSON: '“' does not belong here"),
    (MOVES, "// five\n" + MOVES, "line 12, column 7: not valid JSON: comments are not allowed"),
    (EXAMPLE, f"```\n{EXAMPLE}```", "line 1, column 1: not valid JSON: '`' does not belong here"),
    (EXAMPLE, "[]", "not a Leapcount pack"),
]


@pytest.mark.parametrize(("old", "new", "message"), MISTAKES, ids=[row[2] for row in MISTAKES])
def test_a_mistake_is_named_with_its_place(old, new, message):
    with pytest.raises(FileError) as caught:
        parse(edited(old, new))
    assert str(caught.value).startswith(f"my.leap: {message}")


@pytest.mark.parametrize("key", ["levels", "characters"])
def test_a_pack_with_nothing_to_check_is_refused(key):
    with pytest.raises(FileError, match=f"{key} is empty"):
        parse(json.dumps(json.loads(EXAMPLE) | {key: []}))


def test_another_encoding_is_refused_with_its_line():
    with pytest.raises(FileError, match="line 4 is not UTF-8"):
        parse_pack(edited("Tank corridor", "Café").encode("cp1252"), "my.leap")


def test_a_whole_surrogate_pair_is_text():
    assert parse(edited("Tank corridor", r"\ud83d\ude00")).name == "😀"


def loads_or_is_refused_in_one_line(data):
    try:
        pack = parse_pack(data, "my.leap")
    except FileError as error:
        assert str(error).startswith("my.leap: ")
        assert "\n" not in str(error)
    else:
        assert parse_pack(dump_pack(pack), "again") == pack


def slots(value):
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


AWKWARD = [None, True, -1, 0.5, 10**30, 10**400, "", "a\nb", [], [[]], {}, {"`": " - at `$.x`"}]


def test_every_value_can_be_missing_or_of_any_kind():
    document = json.loads(EVERY_KEY)
    for holder, key in slots(document):
        original = holder.copy()
        for holder[key] in AWKWARD:
            loads_or_is_refused_in_one_line(json.dumps(document).encode())
        del holder[key]
        loads_or_is_refused_in_one_line(json.dumps(document).encode())
        holder.clear()
        (holder.update if isinstance(holder, dict) else holder.extend)(original)


@examples(50)
@given(st.data(), json_values, st.text(max_size=12) | st.just(" - at `$.x`"))
@pytest.mark.slow
def test_fuzzed_keys_and_values(data, value, new_key):
    document = json.loads(EVERY_KEY)
    places = list(slots(document))
    holder, key = places[data.draw(st.integers(0, len(places) - 1))]
    holder[new_key if isinstance(holder, dict) and data.draw(st.booleans()) else key] = value
    loads_or_is_refused_in_one_line(json.dumps(document).encode())


@examples(100)
@given(st.integers(0, len(EVERY_KEY)), st.integers(0, 12), st.binary(max_size=6))
def test_fuzzed_bytes(start, length, junk):
    data = EVERY_KEY.encode()
    loads_or_is_refused_in_one_line(data[:start] + junk + data[start + length :])
