"""Overlays of where players go and fail: traffic, danger and chokes."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from editor.canvas.overlays.marks import Numbered, OverlayMark, SymbolMarks, Tint, points
from editor.canvas.overlays.reach import with_blockage
from editor.canvas.overlays.scene import Caption, LegendEntry, OverlayScene
from editor.canvas.overlays.subject import Subject
from editor.widgets import Badge, Colours, faded
from solver_core.analysis.clusters import bounds, clusters
from solver_core.analysis.findings import WIDEST_CHOKE, Flow, Heat, is_tall
from solver_core.model import Cell, Tile
from solver_core.phrasing import hardest_leg, percent
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

FAINTEST, BUSIEST = 0.03, 3.0
"""The traffic scale's range, in visits. It is fixed, so that edits can be compared."""
LOSS_BADGES = {
    "pits": Badge("#b48cff", 5),
    "spikes": Badge("#ffd23f", 2),
    "enemies": Badge("#ff5a52", 1),
}
_GLOW = 0xE02040
_SHADES = 64
_MOST_SYMBOLS, _MOST_CAPTIONS = 600, 60
_SMALLEST_SHOWN = 0.004
"""As a share of the deadliest cell's losses."""


def traffic_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    character, title = subject.character, f"Traffic: {subject.player}"
    if blockage := cache.blockage(character.id, job):
        return with_blockage(OverlayScene(title), blockage, subject)
    traffic = cache.flow(character.id, subject.skill.slip, job).traffic
    if not traffic.any():
        return OverlayScene(
            title, legend=[LegendEntry("wins are too rare to measure at this skill")]
        )
    legend = [
        LegendEntry(f"{visits:g}{unit}", _heat(np.array([[visits]]), subject.colours))
        for visits, unit in (
            (FAINTEST, ""),
            (0.1, ""),
            (0.3, ""),
            (1, ""),
            (BUSIEST, "+ visits by each winner"),
        )
    ]

    def reading(cell: Cell) -> str:
        visits = traffic[cell[1], cell[0]]
        return f"{visits:.2f} visits" if visits >= 0.005 else ""

    return OverlayScene(title, [_heat(traffic, subject.colours)], legend, reading=reading)


def danger_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    flow = cache.flow(subject.character.id, subject.skill.slip, job)
    danger, losses = flow.danger, flow.losses
    worst = danger.max()
    strength = np.sqrt(danger / (worst or 1))
    glow = np.where(strength**2 > _SMALLEST_SHOWN, 50 + 130 * strength, 0).astype(np.uint32)
    marks: list[OverlayMark] = [Tint((glow << 24 | _GLOW).astype(np.uint32))]
    legend: list[LegendEntry] = []
    groups: list[tuple[float, Caption]] = []
    drowns = not subject.character.swim and subject.level.find(Tile.WATER)
    for cause, badge in LOSS_BADGES.items():
        shares: Heat = getattr(flow, cause)
        rows, columns = np.nonzero(shares > worst * _SMALLEST_SHOWN)
        deadliest = np.argsort(-shares[rows, columns])[:_MOST_SYMBOLS]
        rows, columns = rows[deadliest], columns[deadliest]
        cells = list(zip(columns.tolist(), rows.tolist(), strict=True))
        sizes = 0.25 + 0.75 * np.sqrt(shares[rows, columns] / worst)
        marks.append(SymbolMarks(points(cells), sizes.tolist(), badge, smallest=12))
        swatch = SymbolMarks(points([(0, 0)]), [0.75], badge)
        name = "spikes and water" if cause == "spikes" and drowns else cause
        legend.append(LegendEntry(f"{name} {percent(getattr(losses, cause))}", swatch))
        groups += _captioned_groups(shares, cells)
    legend += [
        LegendEntry(f"out of time {percent(losses.time)}"),
        LegendEntry(f"clear {percent(losses.cleared)}"),
    ]
    if flow.leg_chances:
        legend.append(LegendEntry(hardest_leg(flow.leg_chances)))
    if not cache.character(subject.character.id, job).can_win:
        legend.append(LegendEntry("with no way to win, it wanders at random"))
    captions = [caption for _, caption in sorted(groups, reverse=True)[:_MOST_CAPTIONS]]
    return OverlayScene(
        f"Danger: {subject.player}", marks, legend, captions, lambda cell: _loss(flow, cell)
    )


def choke_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    character, level = subject.character, subject.level
    title, tall = f"Chokes: {character.label}", is_tall(level)
    if blockage := cache.blockage(character.id, job):
        return with_blockage(OverlayScene(title), blockage, subject)
    chokes = cache.chokes(character.id, job)
    if not chokes:
        line = "row" if tall else "column"
        return OverlayScene(
            title, legend=[LegendEntry(f"none: no {line} narrows all wins to {WIDEST_CHOKE} cells")]
        )
    bands = np.zeros((level.height, level.width), np.uint32)
    marks: list[OverlayMark] = [Tint(bands)]
    legend = []
    for width in range(1, WIDEST_CHOKE + 1):
        colour = subject.colours.heat(1 - (width - 1) / (WIDEST_CHOKE - 1))
        alike = [choke for choke in chokes if len(choke.cells) == width]
        for choke in alike:
            (bands if tall else bands.T)[choke.line] = faded(colour, 0.3 * choke.strength).rgba()
        marks.append(Numbered(points([c for choke in alike for c in choke.cells]), width, colour))
        text = "cells for all wins" if width == WIDEST_CHOKE else "cells" if width > 1 else "cell"
        legend.append(
            LegendEntry(text, Numbered(points([(0, 0)]), width, colour), spelled=str(width))
        )
    return OverlayScene(title, marks, legend)


def _heat(visits: Heat, colours: Colours) -> Tint:
    shares = np.linspace(0, 1, _SHADES).tolist()
    shades = [faded(colours.heat(share), 0.2 + 0.65 * share).rgba() for share in shares]
    steps = np.geomspace(FAINTEST, BUSIEST, _SHADES) * (1 - 1e-9)
    return Tint(np.array([0, *shades], np.uint32)[np.digitize(visits, steps)])


def _captioned_groups(shares: Heat, cells: list[Cell]) -> Iterator[tuple[float, Caption]]:
    """The share lost in each group of cells, with a caption for it."""
    for group in clusters(cells):
        area = bounds(group)
        if (share := float(sum(shares[y, x] for x, y in group))) >= 0.001:
            yield share, Caption(area.x + area.width / 2, area.y, percent(share))


def _loss(flow: Flow, cell: Cell) -> str:
    shares = ((cause, getattr(flow, cause)[cell[1], cell[0]]) for cause in LOSS_BADGES)
    return ", ".join(f"{percent(share)} lost to {cause}" for cause, share in shares if share)
