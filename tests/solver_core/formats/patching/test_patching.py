import json
from xml.etree.ElementTree import Element, SubElement, fromstring, tostring

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver_core.formats.patching import patched

XML = """<?xml version="1.0" encoding="{encoding}"?>
<!-- Café level -->
<map  width='2' note="a > b &amp; c" >
\t<layer id="1"><data>
1,2
</data></layer>
\t<objectgroup id="2">
\t\t<!-- the hero -->
\t\t<object id="1" x="1.50"/>
\t\t<object id="2" x="3" />
\t</objectgroup>
\t<objectgroup id="3"/>
</map>
"""
JSON = """{ "b" : 1.50, "path":"..\\/caf\\u00e9",
 "data":[1, 2,
    3, 4],
 "objects":[
    {
     "id":1,
     "x":5
    },
    {
     "id":2,
     "x":6
    }]
}
"""


@pytest.mark.parametrize(
    ("encoding", "declared", "bom", "newline"),
    [
        ("utf-8", "UTF-8", "", "\n"),
        ("utf-8", "UTF-8", "\ufeff", "\r\n"),
        ("utf-16-be", "UTF-16", "\ufeff", "\n"),
        ("latin-1", "ISO-8859-1", "", "\r\n"),
    ],
)
def test_xml_changes_only_where_its_content_does(encoding, declared, bom, newline):
    def saved(text):
        return (bom + text).replace("\n", newline).encode(encoding)

    text = XML.format(encoding=declared)
    root = fromstring(text)
    assert patched(saved(text), root) == saved(text)

    root.set("width", "3")
    root.find("layer/data").text = "\n1,7\n"
    actors, empty = root.findall("objectgroup")
    actors.remove(actors[0])
    actors[0].set("name", 'é "x"')
    SubElement(SubElement(empty, "object", id="3"), "point")
    for old, new in [
        ("'2'", "'3'"),
        ("1,2", "1,7"),
        ('\n\t\t<object id="1" x="1.50"/>', ""),
        ('x="3" />', 'x="3" name="é &quot;x&quot;" />'),
        ('"3"/>', '"3">\n\t\t<object id="3">\n\t\t\t<point/>\n\t\t</object>\n\t</objectgroup>'),
    ]:
        text = text.replace(old, new)
    assert patched(saved(XML.format(encoding=declared)), root) == saved(text)


def test_json_changes_only_where_its_content_does_and_new_items_look_like_the_old():
    value = json.loads(JSON)
    assert patched(JSON.encode(), value) == JSON.encode()

    value["data"][2] = 30
    value["objects"] = [value["objects"][1], {"id": 3, "x": 7, "y": True}]
    expected = JSON.replace("3, 4", "30, 4").replace(
        '"id":2,\n     "x":6', '"id":3,\n     "x":7,\n     "y":true'
    )
    expected = expected.replace('"id":1,\n     "x":5', '"id":2,\n     "x":6')
    assert patched(JSON.encode(), value).decode() == expected


values = st.recursive(
    st.none() | st.integers(2, 5) | st.text('a"é\\,]', max_size=2),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text('ab"', max_size=1), inner, max_size=3)
    ),
    max_leaves=8,
)


@settings(max_examples=60)
@given(values, values, st.sampled_from([None, 1, "\t"]))
def test_any_json_can_be_patched_into_any_other(old, new, indent):
    data = json.dumps({"it": old}, indent=indent).encode()
    assert json.loads(patched(data, {"it": new})) == {"it": new}


def element(tag, attributes, children):
    made = Element(tag, attributes)
    made.extend(children)
    return made


attributes = st.dictionaries(st.sampled_from(["id", "x"]), st.text("1<'\"\n/", max_size=2))
elements = st.recursive(
    st.builds(element, st.sampled_from("ab"), attributes, st.just(())),
    lambda inner: st.builds(
        element, st.sampled_from("ab"), attributes, st.lists(inner, max_size=3)
    ),
    max_leaves=6,
)


@settings(max_examples=60)
@given(elements, elements)
def test_any_xml_can_be_patched_into_any_other(old, new):
    def shape(it):
        return it.tag, it.attrib, [shape(child) for child in it]

    assert shape(fromstring(patched(tostring(old), new))) == shape(new)
