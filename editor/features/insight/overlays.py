"""The chosen overlay and its legend on the canvas, and the ways to choose one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QComboBox

from editor.canvas.canvas import ACTORS_Z, RULERS_Z, TILES_Z
from editor.canvas.marks import caption
from editor.canvas.overlays.catalogue import OVERLAYS
from editor.canvas.overlays.legend import legend_image
from editor.canvas.overlays.scene import LegendEntry, OverlayScene
from editor.canvas.overlays.subject import Subject
from editor.canvas.viewport import Viewport
from editor.features.insight.jump_fan import JumpFan
from editor.features.insight.level_query import LevelQuery
from editor.features.insight.scene_layer import STALE_OPACITY, SceneLayer
from editor.shell.workbench import Workbench
from editor.widgets import icon

_SETTING = "overlay"

Addition = Callable[[OverlayScene, Subject], OverlayScene]


class Overlays(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._canvas = workbench, workbench.canvas
        self.name = ""
        """One of `OVERLAYS`, or empty for none."""
        self.query = LevelQuery[OverlayScene](workbench, "Drawing the overlay", None)
        self.jumps = JumpFan(workbench)
        self.chooser = QComboBox(workbench.window)
        self._additions: dict[str, Addition | None] = {}
        self._layer = SceneLayer()
        self._legend: tuple[object, QImage] | None = None

        self._add_choices()
        self._canvas.add_layer(self._make_legend, TILES_Z)
        self._canvas.add_layer(self._paint_marks)
        self._canvas.add_layer(self._paint_captions, ACTORS_Z + 10)
        self._canvas.add_layer(self._paint_legend, RULERS_Z + 10)
        self.query.changed.connect(self._redraw)
        workbench.notices.installEventFilter(self)
        self.show(str(workbench.settings.value(_SETTING, "")))

    def show(self, name: str) -> None:
        name = name if name in OVERLAYS else ""
        if name != self.name or self.query.stopped:
            self.name = name
            self._workbench.settings.setValue(_SETTING, name)
            self.chooser.setCurrentIndex(self.chooser.findData(name))
            self._use(name)
            self._workbench.actions.refresh()

    @property
    def legend(self) -> OverlayScene | None:
        """The scene whose keys are shown, or one that says why there is none."""
        if self.jumps.scene or not self.name:
            return self.jumps.scene
        error = self.query.error_text
        return self.query.value or OverlayScene(
            OVERLAYS[self.name].label, legend=[LegendEntry(error)] * bool(error)
        )

    def add_to(self, name: str, addition: Addition | None) -> None:
        """Pass an overlay's scenes through `addition`, on a worker thread. None undoes that."""
        self._additions[name] = addition
        if name == self.name:
            self._use(name)

    def _use(self, name: str) -> None:
        build = OVERLAYS[name].build if name else None
        self.query.needs_only_verdict = name == "reach"
        if build and (add := self._additions.get(name)):
            self.query.use(lambda cache, subject, job: add(build(cache, subject, job), subject))
        else:
            self.query.use(build)

    def _add_choices(self) -> None:
        choices = [("", "No overlay", "Show the level alone")]
        choices += [(name, overlay.label, overlay.tip) for name, overlay in OVERLAYS.items()]
        for number, (name, label, tip) in enumerate(choices):
            self.chooser.addItem(icon("overlay"), label, name)
            self.chooser.setItemData(number, f"{tip} ({number})", Qt.ItemDataRole.ToolTipRole)
            self._workbench.add_action(
                f"overlay.{name or 'none'}",
                f"{label} overlay" if name else label,
                partial(self.show, name),
                str(number),
                menu="View/Overlay",
                section=40,
                tip=tip,
                checked=lambda name=name: name == self.name,
            )
        self.chooser.setAccessibleName("Overlay")
        self.chooser.setToolTip("Overlay (0 to 8)\nHold Alt over a standing place to see its jumps")
        self.chooser.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chooser.activated.connect(lambda index: self.show(self.chooser.itemData(index)))
        self._workbench.add_to_toolbar(self.chooser, 300)

    def _redraw(self) -> None:
        self.chooser.setAccessibleDescription(self.legend.summary if self.legend else "")
        self._canvas.update()

    def _paint_marks(self, painter: QPainter, view: Viewport) -> None:
        faint = self.query.stale or self.jumps.scene is not None
        self._layer.paint(painter, view, self.query.value, faint)

    def _paint_captions(self, painter: QPainter, view: Viewport) -> None:
        scene, canvas = self.query.value, self._canvas
        if scene is None or canvas.mode or self.jumps.scene:
            return
        painter.setOpacity(STALE_OPACITY if self.query.stale else 1)
        scene.paint_captions(painter, view, canvas.label_area)

    def _make_legend(self, _: QPainter, view: Viewport) -> None:
        """Before the layers with labels, so that they can keep clear of it."""
        scene, canvas = self.legend, self._canvas
        if scene is None or canvas.mode:
            self._legend = None
            canvas.cover_top(self._under_notices())
            return
        width = canvas.camera.work_area.width()
        look = (canvas.theme.colours, canvas.font(), width, view.ratio, self._note)
        if self._legend is None or self._legend[0] != (scene, look):
            self._legend = (scene, look), legend_image(scene, *look)
        canvas.cover_top(self._under_notices() + self._legend[1].height() / view.ratio + 2)

    def _under_notices(self) -> float:
        """How far the notices that float over the canvas reach into its work area."""
        notices, canvas = self._workbench.notices, self._canvas
        bottom = notices.geometry().bottom() - canvas.y() if notices.isVisible() else 0
        return max(bottom + 4 - canvas.camera.work_area.top(), 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide, QEvent.Type.Resize):
            self._canvas.update()
        return False

    @property
    def _note(self) -> str:
        return "" if self.jumps.scene else self.query.note

    def _paint_legend(self, painter: QPainter, view: Viewport) -> None:
        scene, canvas, note = self.legend, self._canvas, self._note
        if scene is None or self._legend is None:
            return
        image = self._legend[1]
        painter.translate(0, self._under_notices())
        painter.drawImage(canvas.camera.work_area.topLeft(), image)
        hover = canvas.hover
        if scene.reading and not note and hover and canvas.level.contains(hover):
            self._paint_reading(painter, scene.reading(hover), image.height() / view.ratio)

    def _paint_reading(self, painter: QPainter, text: str, below: float) -> None:
        """The figure at the pointer goes under the legend, where it hides nothing being drawn."""
        if text:
            text, metrics = f"Here: {text}", painter.fontMetrics()
            offset = QPointF(metrics.horizontalAdvance(text) / 2 + 6, below + metrics.height() + 11)
            caption(painter, self._canvas.camera.work_area.topLeft() + offset, text)
