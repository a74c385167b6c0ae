"""The manual holds together, and the tutorial's figures are the engine's."""

import re

import pytest

from solver_core import Tile, analyze_level, load_pack
from solver_core.phrasing import percent
from solver_core.runtime.folders import resource
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def links(page):
    """The file and the anchor of each link that stays in the project."""
    for target in re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page)):
        name, _, anchor = target.partition("#")
        yield (page.parent / name).resolve() if name else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{file.name}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_to():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    files = {
        path.resolve() for suffix in ("md", "png") for path in ROOT.glob(f"docs/**/*.{suffix}")
    }
    assert not files - linked


@pytest.mark.parametrize("width", [3, 4])
def test_the_tutorials_figures(width):
    pack = load_pack(resource("samples", "tour.leap"))
    gap = {(x, y): Tile.EMPTY for x in range(19, 19 + width) for y in range(10, 14)}
    analysis = analyze_level(pack.levels[0].with_tiles(gap), pack.characters, counts=False)
    figures = [percent(analysis.results[each.id].difficulty(0.25)) for each in pack.characters]
    assert f"| {width} wide | {' | '.join(figures)} |" in prose(ROOT / "docs" / "tutorial.md")
