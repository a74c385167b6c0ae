"""The overlay of the routes that break a level's marks or skip its keys."""

from typing import TYPE_CHECKING

from editor.canvas.overlays.marks import Highlight, LineMark, OverlayMark
from editor.canvas.overlays.reach import SHORT_LINE, route_points
from editor.canvas.overlays.scene import LegendEntry, OverlayScene
from editor.canvas.overlays.subject import Subject
from solver_core.model import Rect
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache

_MOST_SHOWN = 4


def intent_scene(cache: "AnalysisCache", subject: Subject, job: Job) -> OverlayScene:
    character, colours = subject.character, subject.colours
    title, faults = f"Intent: {character.label}", cache.intent_faults(character.id, job)
    marks: list[OverlayMark] = []
    legend = []
    for index, fault in enumerate(faults[:_MOST_SHOWN]):
        colour, place = (
            (subject.colour, colours.text, colours.good, colours.muted)[index],
            fault.place,
        )
        swatch = (
            LineMark(SHORT_LINE, colour) if fault.route else Highlight([Rect(0, 0, 2, 1)], colour)
        )
        # Side by side, so that routes over the same ground all show.
        marks.append(LineMark(route_points(fault.route, character) - 0.12 * index, colour))
        marks.append(Highlight([place], colour))
        legend.append(LegendEntry(fault.said_of([character]), swatch, 2))
    if rest := faults[_MOST_SHOWN:]:
        marks.append(Highlight([fault.place for fault in rest], colours.bad, dashed=True))
        legend.append(LegendEntry(f"and {len(rest)} more"))
    if not faults:
        can_win = cache.character(character.id, job).can_win
        legend.append(LegendEntry("breaks no mark and skips no key" if can_win else "no play wins"))
    return OverlayScene(title, marks, legend)
