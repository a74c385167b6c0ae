import re
from dataclasses import replace
from html.parser import HTMLParser

import pytest

from solver_core.export.report import report_html
from solver_core.export.report.curve import Curve
from solver_core.export.selection import Selection
from solver_core.formats.pack import load_pack
from solver_core.model import Character, Level, Pack, Skill, TargetCurve
from solver_core.runtime.folders import resource
from solver_core.runtime.job import Job

TOUR = load_pack(resource("samples", "tour.leap"))
PIT = Level("pit", (".....", "....G", "##.##"), start=(0, 1))
WALL = Level("wall", (".#.", ".#G", "###"), start=(0, 1), ceiling=True)
PLAIN = (Character("plain"),)


class Page(HTMLParser):
    def __init__(self, pack, *narrowing, counts=True):
        super().__init__()
        self.elements, self.text = [], ""
        self.source = report_html(Selection.of(pack, *narrowing), counts=counts, job=Job())
        self.feed(self.source)

    def handle_starttag(self, tag, attrs):
        self.elements.append({"tag": tag, **dict(attrs)})

    def handle_data(self, data):
        if self.lasttag != "style":
            self.text += data

    def find(self, **wanted):
        return [each for each in self.elements if wanted.items() <= each.items()]


@pytest.fixture(scope="module")
def tour():
    return Page(TOUR, counts=False)


def test_it_refers_to_nothing_outside_itself(tour):
    ids = [each["id"] for each in tour.elements if "id" in each]
    links = re.findall(r'(?:href="|src="|url\()([^")]*)', tour.source)
    assert len(ids) == len(set(ids))
    assert len(links) > 100
    assert set(links) <= {f"#{id_}" for id_ in ids}
    assert not tour.find(tag="script")


def test_every_level_has_a_picture_and_an_overlay_that_is_on(tour):
    pictures = tour.find(tag="svg", **{"class": "picture"})
    assert [each["aria-label"] for each in pictures] == [level.label for level in TOUR.levels]
    assert len(tour.find(tag="input", checked=None)) == len(TOUR.levels)
    assert "None found" in tour.text
    assert "Winning paths" not in tour.text


def test_mechanics_are_drawn_and_listed_with_their_legs(tour):
    def total(kind):
        return sum(len(getattr(level, kind)) for level in TOUR.levels)

    assert len(tour.find(tag="use", href="#sprite-checkpoint")) == total("checkpoints") > 0
    assert len(tour.find(tag="polyline", **{"class": "link"})) == total("portals") > 0
    assert tour.find(tag="use", href="#sprite-lift_left")
    assert re.search(r"\d lifts", tour.text)
    assert re.search(r"(?s)Leg 1, to checkpoint 1\s+\S+%.*hardest", tour.text)


def test_the_picture_covers_exactly_the_tiles():
    covered = set()
    for path in Page(TOUR, ["castle"], ["agile"], counts=False).find(**{"class": "tiles"}):
        for x, y, length in re.findall(r"M(\d+) (\d+)h(\d+)", path["d"]):
            covered |= {(int(x) + step, int(y)) for step in range(int(length))}
    rows = TOUR.level("castle").rows
    assert covered == {(x, y) for y, row in enumerate(rows) for x, t in enumerate(row) if t != "."}


def test_danger_is_marked_in_the_pit():
    page = Page(Pack(levels=(PIT,), characters=PLAIN))
    [worst] = page.find(tag="rect", **{"class": "shade-4"})
    assert (worst["x"], worst["y"]) == ("2", "2")


def test_figures_are_the_engine_s():
    text = " ".join(
        Page(load_pack(resource("samples", "corridor.leap")), (), (), [1.0]).text.split()
    )
    assert "Difficulty, slip 1.0 19%" in text
    assert "Shortest win 2 ticks (0.2 s) Winning paths 1010" in text  # The magnitude, then digits.


def test_drafts_and_blocked_levels_are_reported_as_problems():
    text = Page(Pack(levels=(WALL, Level("draft", (".",))), characters=PLAIN)).text
    assert "Error 1. wall: plain can't get past column 0" in text
    assert "Error 2. draft: " in text


def test_names_are_escaped():
    evil = '"><script>{{ 1 + 1 }}</title></style>&amp;'
    level = replace(WALL, id=evil, name=evil, starts={evil: (0, 0)})
    pack = Pack(
        name=evil,
        levels=(level, PIT),
        characters=(Character(evil, name=evil),),
        skills=(Skill(evil, 0.2),),
    )
    page = Page(pack)
    assert "<script" not in page.source
    assert page.text.count(evil) > 10
    assert page.find(**{"aria-label": evil})


def test_the_curve_breaks_at_an_unbeatable_level_and_shows_the_target():
    levels = (PIT, replace(PIT, id="b"), WALL, replace(PIT, id="d"))
    pack = Pack(levels=levels, characters=PLAIN, target=TargetCurve(((0, 0.5),), tolerance=0.25))
    selection = Selection.of(pack)
    curve = Curve(selection, selection.analyze(counts=False, job=Job()), 0.25)
    assert re.sub("[^ML]", "", curve.line("plain")) == "MLM"
    assert curve.marks("plain")[2].y < curve.y(1)
    assert set(re.findall(r" ([\d.]+)", curve.band())) == {str(curve.y(0.25)), str(curve.y(0.75))}
