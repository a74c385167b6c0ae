import json
from dataclasses import replace

import pytest

from solver_core.errors import FileError
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import AcceptedProblem, Level, Mark, MarkRule, Pack, Rect

MARK = Mark(MarkRule.CLOSED, Rect(1, 0, 2, 1), ("tank",), "“Later”, <b>")
PLAIN = Level("a", ("...G", "####"), start=(0, 0))
LEVEL = replace(PLAIN, marks=(MARK,), accepted=(AcceptedProblem("trap", "Stuck.", "A lesson"),))


def test_marks_are_kept_and_need_no_version_2():
    data = dump_pack(Pack(levels=(LEVEL,)))
    assert (json.loads(data)["version"], parse_pack(data, "a").levels) == (1, (LEVEL,))
    assert LEVEL.content_key == PLAIN.content_key


@pytest.mark.parametrize("key", ["intent_marks", "accepted_problems"])
@pytest.mark.parametrize("own", [7, [], ["a"], [{"rule": "mine"}], {"area": 1}])
def test_a_designer_s_own_key_of_the_same_name_is_kept(key, own):
    data = dump_pack(Pack(levels=(replace(PLAIN, extra={key: own}),)))
    assert json.loads(data)["levels"][0][key] == own
    assert dump_pack(parse_pack(data, "a")) == data
    both = dump_pack(Pack(levels=(replace(LEVEL, extra={key: own}),)))
    assert parse_pack(both, "a").levels == (replace(LEVEL, extra={f"x-{key}": own}),)


@pytest.mark.parametrize(
    ("old", "new", "place"),
    [
        ('"closed"', '"shut"', r'intent_marks\[0\].rule is "shut"; it must be one of "required"'),
        ('"area"', '"aera"', r"intent_marks\[0\].aera is not a key"),
        ('["tank"]', '["tnak"]', r"intent_marks\[0\]: characters names 'tnak'"),
        ("[1, 0, 2, 1]", "[1, 0, 0, 1]", r"intent_marks\[0\].*area"),
        ("A lesson", " ", r"accepted_problems\[0\]: reason is empty"),
    ],
)
def test_a_typing_error_is_refused(old, new, place):
    with pytest.raises(FileError, match=place):
        parse_pack(dump_pack(Pack(levels=(LEVEL,))).replace(old.encode(), new.encode()), "a")
