"""A picture of an imported level, in which a cell can be picked."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QResizeEvent,
)
from PySide6.QtWidgets import QComboBox, QScrollArea, QToolTip, QWidget

from editor.canvas.rooms import paint_rooms
from editor.canvas.terrain import CHUNK_SECONDS, TerrainCache
from editor.canvas.viewport import Viewport
from editor.features.import_export.importing.meaning_labels import label_of, object_label
from editor.state.art_library import ArtLibrary, ArtView
from editor.widgets import ElidedLabel, LevelPainter, Theme, faded, plain_label, set_role, tooltip
from editor.widgets.layouts import NO_MARGINS, column, row
from editor.widgets.turns import in_turns
from solver_core.analysis.problems import Problem
from solver_core.formats.importer.baseline import can_have_art, source_cell
from solver_core.formats.importer.building import lacks
from solver_core.formats.importer.items import Item
from solver_core.formats.maps.meanings import Meaning, Section
from solver_core.model import Cell, Level, Pack, Rect
from solver_core.model.editing.shapes import bounds, overlap
from solver_core.phrasing import plural

_SMALLEST_CELL, _LARGEST_CELL = 8, 32
_MOST_OBJECTS_AT_A_CELL = 6
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}


class _Picture(QWidget):
    picked = Signal(object, QPoint)
    """A cell, and where its menu belongs on the screen."""
    cursor_moved = Signal(QPoint)

    def __init__(self, theme: Theme, art: ArtLibrary, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme, self._art = theme, art
        art.changed.connect(self.update)
        self.level: Level | None = None
        self.pack: Pack | None = None
        self.objects: Sequence[Item] = ()
        self.marks: Sequence[Rect] = ()
        self._cell = _SMALLEST_CELL
        self._cursor: Cell = (0, 0)
        self._terrain = TerrainCache()
        self._is_on_screen = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Preview")

    def fit_into(self, available: QSize) -> None:
        """Scale the level to fit. If it would be too small to read, it scrolls instead."""
        self.setVisible(self.level is not None)
        if level := self.level:
            fitting = min(available.width() // level.width, available.height() // level.height)
            self._cell = min(max(fitting, _SMALLEST_CELL), _LARGEST_CELL)
            self.resize(level.width * self._cell, level.height * self._cell)
            self._cursor = self._cursor if level.contains(self._cursor) else (0, 0)
        self.update()

    def box_of(self, block: Rect) -> QRect:
        return QRect(*(side * self._cell for side in block))

    def objects_at(self, cell: Cell) -> list[Item]:
        """The smallest first."""
        found = [it for it in self.objects if it.block.covers(cell)]
        found.sort(key=lambda it: it.block.width * it.block.height)
        return found[:_MOST_OBJECTS_AT_A_CELL]

    def event(self, event: QEvent) -> bool:
        if not (isinstance(event, QHelpEvent) and self.level):
            return super().event(event)
        cell = self._cell_at(event.pos())
        lines = (
            f"{object_label(it)}: {label_of(it.meaning, Section.OBJECTS)}"
            for it in self.objects_at(cell)
        )
        title = "Column {}, row {}".format(*source_cell(self.level, cell))
        QToolTip.showText(event.globalPos(), tooltip("\n".join(lines), title), self)
        return True

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.rect().contains(point := event.position().toPoint()):
            self._move_cursor(self._cell_at(point))
            self.picked.emit(self._cursor, event.globalPosition().toPoint())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        x, y = self._cursor
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._move_cursor((x + step[0], y + step[1]))
        elif event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Menu):
            corner = self.box_of(Rect(x, y, 1, 1)).bottomRight()
            self.picked.emit(self._cursor, self.mapToGlobal(corner))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._is_on_screen:  # The dialog's own first frame takes long enough.
            self._is_on_screen = True
            in_turns(self, self.update)
        elif self.level:
            self._paint(self.level, event.rect())

    def _paint(self, level: Level, box: QRect) -> None:
        cell, colours = self._cell, self._theme.colours
        cells = Rect.spanning(self._cell_at(box.topLeft()), self._cell_at(box.bottomRight()))
        cells = overlap(cells, bounds(level)) or Rect(0, 0, 1, 1)
        size = round(cell * self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.save()
            painter.scale(cell / size, cell / size)
            game = self._art.to_draw(level, is_open=True)
            art = LevelPainter(colours, size, game, self._art.view is ArtView.BOTH)
            if not self._terrain.paint(painter, art, level, cells, False, CHUNK_SECONDS):
                in_turns(self, self.update)
            art.paint_entities(painter, level, cells)
            art.paint_starts(painter, level, self.pack)
            painter.restore()
            painter.save()
            paint_rooms(painter, Viewport(cell), level, colours, QRectF(self.rect()))
            painter.restore()
            # An object with no meaning leaves nothing else to click on.
            painter.setPen(QPen(faded(colours.text, 0.45), 1, Qt.PenStyle.DotLine))
            for item in self.objects:
                if item.meaning is Meaning.EMPTY:
                    painter.drawRect(self.box_of(item.block).adjusted(0, 0, -1, -1))
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours.bad, 2))
            for mark in self.marks:
                painter.drawRoundedRect(self.box_of(mark).adjusted(-4, -4, 4, 4), 8, 8)
            if self.hasFocus():
                painter.setPen(QPen(colours.accent, 2))
                painter.drawRect(self.box_of(Rect(*self._cursor, 1, 1)))

    def _cell_at(self, point: QPoint) -> Cell:
        return point.x() // self._cell, point.y() // self._cell

    def _move_cursor(self, cell: Cell) -> None:
        if self.level and self.level.contains(cell):
            self._cursor = cell
            self.cursor_moved.emit(self.box_of(Rect(*cell, 1, 1)).center())
            self.update()


class Preview(QWidget):
    def __init__(self, theme: Theme, art: ArtLibrary, parent: QWidget) -> None:
        super().__init__(parent)
        self._art = art
        self.views = QComboBox(self)
        self.views.setAccessibleName("Show")
        self.views.addItems(list(ArtView))
        self.views.setCurrentText(art.view)
        self.views.currentTextChanged.connect(lambda text: art.show(ArtView(text)))
        self.art_note = plain_label(parent=self, role="muted", wrap=True)
        art.changed.connect(self._show_art_note)
        self.facts = ElidedLabel(parent=self, role="muted")
        self.verdict = plain_label(parent=self, wrap=True)
        self._area = QScrollArea(self, alignment=Qt.AlignmentFlag.AlignCenter)
        self._area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.picture = _Picture(theme, art, self._area)
        self.picture.cursor_moved.connect(self._scroll_to)
        self._area.setWidget(self.picture)
        top = row((self.facts, 1), self.views)
        column(top, (self._area, 1), self.art_note, self.verdict, on=self, margins=NO_MARGINS)

    @property
    def level(self) -> Level | None:
        return self.picture.level

    def show_level(
        self, level: Level | None, pack: Pack, objects: Sequence[Item], problems: Sequence[Problem]
    ) -> None:
        self._art.use_pack(pack)
        picture = self.picture
        picture.level, picture.pack, picture.objects = level, pack, objects
        picture.marks = [it.place for it in problems if it.place]
        self.views.setVisible(level is not None and can_have_art(level))
        self._show_art_note()
        picture.fit_into(self._area.maximumViewportSize())
        self.verdict.setText("\n".join(it.text for it in problems[:3]))
        set_role(self.verdict, "bad" if any(it.is_error for it in problems) else "warning")
        if picture.marks:
            self._scroll_to(picture.box_of(picture.marks[0]).center())
        if level is None:
            self.facts.clear()
            return
        missing = lacks(level)
        facts = f"{level.width}×{level.height}, {plural(len(level.enemies), 'enemy')}."
        draft = f" Draft: no {' or '.join(missing)}." if missing else ""
        hint = "Click the picture to set the start, the goal, or what an object is."
        self.facts.setText(f"{facts}{draft} {hint}")
        set_role(self.facts, "warning" if missing else "muted")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.picture.fit_into(self._area.maximumViewportSize())

    def _show_art_note(self) -> None:
        wanted = self._art.view is not ArtView.MEANINGS
        loaded = self._art.loaded(self.level, is_open=True) if self.level and wanted else None
        self.art_note.setText(f"{loaded.note}." if loaded and loaded.note else "")
        self.art_note.setVisible(bool(self.art_note.text()))

    def _scroll_to(self, point: QPoint) -> None:
        self._area.ensureVisible(point.x(), point.y())
