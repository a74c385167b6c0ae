"""Overlays of where characters can go: reach, routes, traps, the comparison and jumps."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QColor

from editor.canvas.overlays.marks import (
    FloorMark,
    Hatched,
    LineMark,
    NoEntry,
    OverlayMark,
    Points,
    Region,
    SymbolMarks,
    points,
    runs,
)
from editor.canvas.overlays.scene import Caption, LegendEntry, OverlayScene
from editor.canvas.overlays.subject import Subject
from editor.widgets import Badge
from solver_core import phrasing
from solver_core.analysis.findings import Blockage, Jumps, Mask, Obstacle
from solver_core.errors import LeapcountError
from solver_core.model import Cell, Character, Rect, Tile
from solver_core.runtime.job import Job
from solver_core.tile_art import letters_of

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

ONE_CELL = np.ones((1, 1), np.bool_)
SHORT_LINE = points([(-0.3, 0), (0.5, 0), (1.3, 0)])
"""The swatch of a line, two columns wide."""
_WHITE = QColor("white")
_PLACES_BETWEEN_BADGES = 18
_TIERS = 5


def reach_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    character, colour = subject.character, subject.colour
    reach = cache.reach(character.id, job)
    scene = OverlayScene(
        f"Reach: {character.label}",
        [Region(reach.cells, colour), FloorMark(_floors(reach.standing, subject), colour)],
        [
            LegendEntry("can get to", Region(ONE_CELL, colour)),
            LegendEntry("can stand", FloorMark(ONE_CELL, colour)),
        ],
    )
    return with_blockage(scene, cache.blockage(character.id, job), subject)


def route_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    character = subject.character
    shortest = cache.shortest(character.id, job)
    safest = cache.safest(character.id, subject.skill.slip, job)
    marks, legend = [], []
    for name, route, line in (
        ("shortest", shortest, LineMark(SHORT_LINE, subject.colour, 4.5)),
        ("safest", safest, LineMark(SHORT_LINE, _WHITE, 1.6, beaded=True)),
    ):
        if route:
            marks.append(replace(line, places=route_points(route.places, character)))
            legend.append(
                LegendEntry(f"{name}, {phrasing.ticks(route.ticks, character.speed)}", line, 2)
            )
    scene = OverlayScene(f"Route: {subject.player}", marks, legend)
    return with_blockage(scene, cache.blockage(character.id, job), subject)


def traps_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    character, colour = subject.character, subject.colours.bad
    title, traps = f"Traps: {character.label}", cache.traps(character.id, job)
    if not cache.character(character.id, job).can_win:
        return with_blockage(OverlayScene(title), cache.blockage(character.id, job), subject)
    if not traps:
        return OverlayScene(
            title, legend=[LegendEntry("none: wherever it can stand, it can still win")]
        )
    cells = np.zeros((subject.level.height + 1, subject.level.width), np.bool_)
    for trap in traps:
        for x, y in trap.cells:
            cells[y + 1, x] = True  # One row of sky: it may stand on top of row 0.
    return OverlayScene(
        title,
        [Hatched([Rect(x, y - 1, length, 1) for x, y, length in runs(cells)], colour)],
        [LegendEntry("alive, with no way left to win", Hatched([Rect(0, 0, 1, 1)], colour))],
        [
            Caption(area.x + area.width / 2, area.y, "trap" if always else "trap, at times")
            for area, always in ((trap.area, trap.always) for trap in traps)
        ],
    )


def compare_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    lines: list[OverlayMark] = []
    signs: list[OverlayMark] = []
    legend, captions, standing = [], [], {}
    count = len(subject.characters)
    for index, (character, badge) in enumerate(
        zip(subject.characters, subject.badges, strict=True)
    ):
        part, swatch = job.part(index / count, (index + 1) / count), _badges(badge, [(0, 0)], 0.8)
        try:
            standing[badge] = _floors(cache.reach(character.id, part).standing, subject)
            route, blockage = cache.shortest(character.id, part), cache.blockage(character.id, part)
        except LeapcountError:
            legend.append(LegendEntry(f"{character.label}: not analysed", swatch))
            continue
        if route:
            # Side by side, so that routes over the same ground all show.
            aside = (index - (count - 1) / 2) * min(0.24, 0.8 / count)
            places = route_points(route.places, character) + aside
            spaced = places[3 + 3 * index % _PLACES_BETWEEN_BADGES :: _PLACES_BETWEEN_BADGES]
            lines.append(LineMark(places, QColor(badge.colour), 2.5))
            signs.append(_badges(badge, spaced.tolist(), 0.55))
        elif blockage:
            signs.append(NoEntry(blockage.place))
            captions.append(
                Caption(blockage.place[0] + 0.5, blockage.place[1] - 1, character.label)
            )
        outcome = phrasing.plural(route.ticks, "tick") if route else "no win"
        legend.append(LegendEntry(f"{character.label}: {outcome}", swatch))
    legend.append(
        LegendEntry("ground only for those marked", FloorMark(ONE_CELL, subject.colours.muted))
    )
    return OverlayScene("Compare", [*_exclusive_ground(standing), *lines, *signs], legend, captions)


def jumps_scene(jumps: Jumps, subject: Subject) -> OverlayScene:
    colour = subject.colour
    arcs = LineMark.broken(jumps.arcs, _WHITE, 1.8)
    return OverlayScene(
        f"Jumps: {subject.character.label}",
        [Region(jumps.cells, colour, 0.22), FloorMark(jumps.landings, colour), arcs],
        [
            LegendEntry("taps and held jumps", LineMark(SHORT_LINE, _WHITE, 1.8), 2),
            LegendEntry("within one flight", Region(ONE_CELL, colour, 0.22)),
            LegendEntry("can land", FloorMark(ONE_CELL, colour)),
        ],
    )


def route_points(places: Sequence[Cell], character: Character) -> Points:
    """Through the middle of the feet."""
    return points(places) + points([((character.width - 1) / 2, 0)])


def with_blockage(scene: OverlayScene, blockage: Blockage | None, subject: Subject) -> OverlayScene:
    if blockage is None:
        return scene
    (x, y), area = blockage.place, blockage.area
    has_area = blockage.obstacle is not Obstacle.BUDGET and area != Rect(x, y, 1, 1)
    obstacle = [Hatched([area], subject.colours.bad)] if has_area else []
    top = max(min(y, area.y), y - 4)
    return replace(
        scene,
        marks=[*scene.marks, *obstacle, NoEntry(blockage.place)],
        legend=[*scene.legend, LegendEntry(blockage.where, NoEntry((0, 0)))],
        captions=[Caption(x + 0.5, top, blockage.why), *scene.captions],
    )


def _floors(standing: Mask, subject: Subject) -> Mask:
    """A swimmer can rest anywhere in water, but only its bed looks like a place to stand."""
    from solver_core.analysis.grids import tile_mask

    adrift = letters_of(subject.level) == ord(Tile.WATER)
    adrift[:-1] &= ~tile_mask(subject.level, lambda kind: kind.solid or kind.floor)[1:]
    floors: Mask = standing & ~adrift
    return floors


def _exclusive_ground(standing: dict[Badge, Mask]) -> list[OverlayMark]:
    """A bar and a badge for each character that can stand where another cannot."""
    bars: list[OverlayMark] = []
    signs: list[OverlayMark] = []
    shared = np.logical_and.reduce(list(standing.values()))
    for tier, (badge, cells) in enumerate(standing.items()):
        only = cells & ~shared
        offset = (tier - (len(standing) - 1) / 2) * min(0.45, 1.8 / len(standing))
        middles = [(x + (length - 1) / 2 + offset, y + 1.1) for x, y, length in runs(only)]
        bars.append(FloorMark(only, QColor(badge.colour), 1 + tier % _TIERS))
        signs.append(_badges(badge, middles, 0.45, 0))
    return bars + signs


def _badges(
    badge: Badge, places: list[tuple[float, float]], size: float, smallest: float = 12
) -> SymbolMarks:
    return SymbolMarks(points(places), [size] * len(places), badge, smallest)
