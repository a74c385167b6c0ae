"""Where real players died, to lay over the Danger overlay."""

import math
from collections import Counter
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPen

from editor.canvas.overlays.marks import CASING
from editor.canvas.overlays.scene import LegendEntry, OverlayScene
from editor.canvas.viewport import Viewport
from solver_core.model import Cell
from solver_core.phrasing import plural

_MOST_RINGS = 600
_SMALLEST_CELL = 12
"""In pixels, however far the view is zoomed out."""


@dataclass(frozen=True, slots=True)
class DeathRings:
    """Hollow, so that the model's own symbol shows through."""

    radii: dict[Cell, float]

    def paint(self, painter: QPainter, view: Viewport) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for colour, width in ((CASING, 4), (QColor("white"), 2)):
            painter.setPen(QPen(colour, width))
            for cell, radius in self.radii.items():
                pixels = radius * max(view.scale, _SMALLEST_CELL)
                painter.drawEllipse(view.centre(cell), pixels, pixels)


def with_deaths(scene: OverlayScene, deaths: Counter[Cell]) -> OverlayScene:
    if not deaths:
        return replace(scene, legend=[*scene.legend, LegendEntry("no recorded deaths")])
    worst, total = max(deaths.values()), deaths.total()
    radii = {at: 0.15 + 0.5 * math.sqrt(n / worst) for at, n in deaths.most_common(_MOST_RINGS)}
    entry = LegendEntry(plural(total, "recorded death"), DeathRings({(0, 0): 0.35}))

    def reading(cell: Cell) -> str:
        recorded = f"{deaths[cell]:,} of {entry.text}" if deaths[cell] else ""
        return "; ".join(filter(None, (scene.reading and scene.reading(cell), recorded)))

    marks, legend = [*scene.marks, DeathRings(radii)], [*scene.legend, entry]
    return replace(scene, marks=marks, legend=legend, reading=reading)
