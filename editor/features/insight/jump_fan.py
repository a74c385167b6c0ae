"""The chosen character's jumps from the place under the pointer, while Alt is held."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QPainter

from editor.canvas.canvas import ACTORS_Z
from editor.canvas.overlays.reach import jumps_scene
from editor.canvas.overlays.scene import LegendEntry, OverlayScene
from editor.canvas.overlays.subject import Subject
from editor.canvas.viewport import Viewport
from editor.features.insight.level_query import shown_subject
from editor.shell.workbench import Workbench
from editor.state.query import Query
from solver_core.errors import LeapcountError
from solver_core.model import FLOORS, Cell
from solver_core.runtime.job import Job


class JumpFan(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._canvas = workbench, workbench.canvas
        self._always = False
        self._query = Query[OverlayScene](workbench.jobs, "Finding the jumps", immediate=True)
        self._query.changed.connect(self._canvas.update)
        self._canvas.add_layer(self._paint, ACTORS_Z - 5)
        for signal in (
            self._canvas.hover_changed,
            self._canvas.mode_changed,
            self._canvas.preview_changed,
            workbench.document.level_changed,
            workbench.view.character_changed,
        ):
            signal.connect(self._follow)
        workbench.add_action(
            "overlay.jumps",
            "Jumps from the pointer",
            self._toggle,
            "J",
            menu="View/Overlay",
            tip="Or hold Alt over a standing place",
            checked=lambda: self._always,
        )

    @property
    def scene(self) -> OverlayScene | None:
        return self._query.value

    def _toggle(self) -> None:
        self._always = not self._always
        self._follow()

    def _follow(self) -> None:
        canvas, query = self._canvas, self._query
        wanted = self._always or canvas.modifiers & Qt.KeyboardModifier.AltModifier
        if not (wanted and canvas.hover and not canvas.mode):
            query.clear()
            return
        subject, cell = shown_subject(self._workbench), canvas.hover
        # When only the pointer has moved, the old jumps stay until the new ones arrive.
        if query.asked and query.asked[0] != subject:
            query.clear()
        query.ask((subject, cell), lambda job: _fan(subject, cell, job))

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        if self.scene:
            self.scene.paint_marks(painter, view)


def _fan(subject: Subject, cell: Cell, job: Job) -> OverlayScene:
    """Pointing at a floor tile means the place on top of it."""
    from solver_core.analysis.jumps import find_jumps

    level, character = subject.level, subject.character
    place = (cell[0], cell[1] - 1) if level.tile(cell) in FLOORS else cell
    try:
        if jumps := find_jumps(level, character, place, job):
            return jumps_scene(jumps, subject)
        reason = "point at a place where it can stand"
    except LeapcountError as error:
        reason = str(error)
    return OverlayScene(f"Jumps: {character.label}", legend=[LegendEntry(reason)])
