"""The widget that shows a level, with whatever the features lay over it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt, QVariantAnimation, Signal
from PySide6.QtGui import QMoveEvent, QPainter, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from editor.canvas.camera import Camera
from editor.canvas.marks import outline
from editor.canvas.rooms import paint_rooms
from editor.canvas.rulers import paint_rulers
from editor.canvas.scroll_bars import ScrollBars
from editor.canvas.terrain import CHUNK_SECONDS, TerrainCache
from editor.canvas.tool import Mode, Tool
from editor.canvas.viewport import Viewport
from editor.state.art_library import ArtLibrary, ArtView
from editor.state.document import Document
from editor.widgets import LevelPainter, Theme, faded
from editor.widgets.turns import in_turns
from solver_core.model import Cell, Level, Rect
from solver_core.model.editing.shapes import bounds

Layer = Callable[[QPainter, Viewport], object]
"""Paints in logical pixels."""

TILES_Z, ACTORS_Z, TOOL_Z, RULERS_Z = 0, 50, 100, 200


class Canvas(QWidget):
    view_changed = Signal()
    label_area_changed = Signal()
    hover_changed = Signal()
    """`hover` or `modifiers` changed."""
    mode_changed = Signal()
    preview_changed = Signal()
    interrupted = Signal()
    """The tool, the mode or the level is about to change, so a drag in progress must end."""

    def __init__(self, document: Document, theme: Theme, art: ArtLibrary, parent: QWidget) -> None:
        super().__init__(parent)
        self._document, self._library = document, art
        self.theme = theme
        self.tool = Tool()
        self.borrower: Tool | None = None
        """Takes the clicks in place of `tool`, until a tool is chosen."""
        self.mode: Mode | None = None
        self.preview: Level | None = None
        self.hover: Cell | None = None
        """The cell under the mouse or the keyboard cursor. It may lie outside the level."""
        self.keyboard_cursor: Cell | None = None
        """Shown from the first arrow key until the mouse next moves."""
        self.followed: tuple[float, float] | None = None
        """The last place given to `follow`."""
        self.modifiers = Qt.KeyboardModifier.NoModifier
        self.shows_grid = self.shows_rulers = self.shows_rooms = self.shows_enemies = True
        self.shows_minimap = True

        self._covered_top = 0.0

        self.camera = Camera(document.level, self)
        self.scroll_bars = ScrollBars(self.camera, self)
        self._terrain = TerrainCache()
        self.is_complete = True
        """Whether the last frame had time for all of the terrain."""
        self._views: dict[str, Viewport] = {}
        self._shown_id = document.level.id
        self._flashed: Rect | None = None
        self._flash = QVariantAnimation(self, startValue=1.0, endValue=0.0, duration=1400)
        self._layers: list[tuple[int, Layer]] = [
            (TILES_Z, self._paint_tiles),
            (ACTORS_Z, self._paint_actors),
            (ACTORS_Z + 1, self._paint_rooms),
            (TOOL_Z, self._paint_pointer),
            (RULERS_Z, self._paint_rulers),
        ]

        self.setAccessibleName("Level canvas")
        self.setMouseTracking(True)
        self.setMinimumSize(QSize(200, 120))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.camera.changed.connect(self._view_moved)
        self._flash.valueChanged.connect(self._redraw)
        theme.changed.connect(self._redraw)
        art.changed.connect(self._redraw)
        document.changed.connect(self._redraw)
        document.loaded.connect(self._forget_views)
        document.level_opened.connect(self._level_opened)
        document.level_changed.connect(partial(self.show_preview, None))

    @property
    def view(self) -> Viewport:
        return self.camera.view

    @property
    def level(self) -> Level:
        """What is shown: the preview if there is one, or else the open level."""
        return self.preview or self._document.level

    @property
    def label_area(self) -> QRectF:
        """The pixels in which a label is clear of the rulers, the notices and the legend."""
        return self.camera.work_area.adjusted(0, self._covered_top, 0, 0)

    def cover_top(self, pixels: float) -> None:
        """Say how much of the work area the notices and an overlay's legend take."""
        if pixels != self._covered_top:
            self._covered_top = pixels
            self.label_area_changed.emit()

    @property
    def handler(self) -> Tool:
        """The tool or mode that gets the input. A preview ignores input."""
        return self.mode or (Tool() if self.preview else self.borrower or self.tool)

    def add_layer(self, paint: Layer, z: int = 20) -> None:
        self._layers.append((z, paint))
        self._layers.sort(key=lambda layer: layer[0])

    def use_tool(self, tool: Tool) -> None:
        self.interrupted.emit()
        self.end_mode()
        self.tool, self.borrower = tool, None
        self.update()

    def show_preview(self, level: Level | None) -> None:
        """Show `level`, read-only, until the next edit, change of level or Escape."""
        old, self.preview = self.preview, level
        self.camera.level = self.level
        self.scroll_bars.refresh()
        self.update()
        if level is not old:
            self.preview_changed.emit()

    def begin_mode(self, mode: Mode) -> None:
        self.interrupted.emit()
        self.end_mode()
        self.mode = mode
        self.setFocus()
        self.update()
        self.mode_changed.emit()

    def end_mode(self) -> None:
        mode, self.mode = self.mode, None
        if mode:
            mode.ended()
            self.update()
            self.mode_changed.emit()

    def reveal(self, place: Cell | Rect, *, flash: bool = True) -> None:
        cells = place if isinstance(place, Rect) else Rect(*place, 1, 1)
        self.camera.reveal(cells)
        if flash:
            self._flashed = cells
            self._flash.stop()
            self._flash.start()

    def follow(self, x: float, y: float) -> None:
        """Keep a moving place well inside the view."""
        self.followed = x, y
        self.camera.keep_in_view(x, y, 0.35)

    def set_hover(self, cell: Cell | None, modifiers: Qt.KeyboardModifier) -> None:
        if (cell, modifiers) != (self.hover, self.modifiers):
            self.hover, self.modifiers = cell, modifiers
            self.update()
            self.hover_changed.emit()

    @contextmanager
    def art(self, painter: QPainter) -> Iterator[LevelPainter]:
        """A level painter, with `painter` in its coordinates for the length of the block."""
        view = self.view
        size = max(round(view.scale * view.ratio), 1)
        painter.save()
        painter.translate(view.left, view.top)
        painter.scale(view.scale / size, view.scale / size)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, view.scale < 1)
        try:
            game = self._library.to_draw(self.level, is_open=True)
            yield LevelPainter(self.theme.colours, size, game, self._library.view is ArtView.BOTH)
        finally:
            painter.restore()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._measure()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._measure()

    def moveEvent(self, event: QMoveEvent) -> None:
        # A bar that appears above the canvas must not shift the level under a moving brush.
        if not self.camera.auto_frame:
            self.camera.pan(0, event.oldPos().y() - event.pos().y())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint_surround(painter)
            for _, paint in self._layers:
                painter.save()
                try:
                    paint(painter, self.view)
                finally:
                    painter.restore()

    def _paint_surround(self, painter: QPainter) -> None:
        # Only around the terrain, and under its edge, which may not fall on whole pixels.
        terrain = self.view.box(*bounds(self.level)).adjusted(1, 1, -1, -1) & QRectF(self.rect())
        painter.save()
        painter.setClipRegion(QRegion(self.rect()) - QRegion(terrain.toRect()))
        painter.fillRect(self.rect(), self.theme.colours.surround)
        painter.restore()

    def _paint_tiles(self, painter: QPainter, view: Viewport) -> None:
        level = self.level
        with self.art(painter) as art:
            self.is_complete = self._terrain.paint(
                painter, art, level, view.visible(level), self.shows_grid, CHUNK_SECONDS
            )
        if not self.is_complete:
            in_turns(self, self.update)
        if level.ceiling:
            roof = view.box(0, 0, level.width, 0).adjusted(0, -4, 0, 0)
            painter.fillRect(roof, self.theme.colours.muted)

    def _paint_actors(self, painter: QPainter, view: Viewport) -> None:
        if not (self.mode and self.mode.hides_actors):
            with self.art(painter) as art:
                art.paint_fixtures(painter, self.level, view.visible(self.level))
                if self.shows_enemies:
                    art.paint_movers(painter, self.level, view.visible(self.level))
                art.paint_starts(painter, self.level, self._document.pack)

    def _paint_rooms(self, painter: QPainter, view: Viewport) -> None:
        if self.shows_rooms:
            paint_rooms(painter, view, self.level, self.theme.colours, self.label_area)

    def _paint_pointer(self, painter: QPainter, view: Viewport) -> None:
        colours = self.theme.colours
        if self._flashed and (strength := self._flash.currentValue()):
            halo = 16 * strength**4
            box = view.box(*self._flashed).adjusted(-halo, -halo, halo, halo)
            outline(painter, box, faded(colours.warning, min(2 * strength, 1)), fill=0.35)
        if self.keyboard_cursor and self.hasFocus() and not self.mode:
            box = view.box(*self.keyboard_cursor).adjusted(-2, -2, 2, 2)
            outline(painter, box, colours.text)
        self.handler.paint(painter, view)

    def _paint_rulers(self, painter: QPainter, view: Viewport) -> None:
        if self.shows_rulers and not self.mode:
            paint_rulers(painter, view, self.level, self.theme.colours, self.hover)

    def _redraw(self) -> None:
        self.update()

    def _measure(self) -> None:
        self.camera.resize(self.width(), self.height(), self.devicePixelRatioF())

    def _view_moved(self) -> None:
        self.scroll_bars.refresh()
        self.update()
        self.view_changed.emit()

    def _forget_views(self) -> None:
        self._views.clear()
        self.camera.auto_frame = True

    def _level_opened(self) -> None:
        self.interrupted.emit()
        self.keyboard_cursor = self._flashed = None
        if not self.camera.auto_frame:
            self._views[self._shown_id] = self.view
        self.camera.level = self._document.level
        self._shown_id = self._document.level.id
        if view := self._views.get(self._shown_id):
            self.camera.restore(view)
        else:
            self.camera.frame()
        self._view_moved()
