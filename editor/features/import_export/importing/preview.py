"""Pictures of the levels that an import gives."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QScrollArea, QVBoxLayout, QWidget

from editor.widgets import LevelPainter, Theme, plain_label, set_role
from solver_core.formats.importer.building import lacks
from solver_core.model import Level, Pack, Rect
from solver_core.phrasing import plural

_SMALLEST_CELL, _LARGEST_CELL = 8, 32


class _Picture(QWidget):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme = theme
        self._level: Level | None = None
        self._pack: Pack | None = None
        self._cell = _SMALLEST_CELL

    def show_level(self, level: Level | None, pack: Pack | None, available: QSize) -> None:
        """Scale the level to fit. If it would be too small to read, it scrolls instead."""
        self._level, self._pack = level, pack
        self.setVisible(level is not None)
        if level:
            fitting = min(available.width() // level.width, available.height() // level.height)
            self._cell = min(max(fitting, _SMALLEST_CELL), _LARGEST_CELL)
            self.resize(level.width * self._cell, level.height * self._cell)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._level is None:
            return
        box, cell = event.rect(), self._cell
        cells = Rect.spanning(
            (box.left() // cell, box.top() // cell), (box.right() // cell, box.bottom() // cell)
        )
        size = round(cell * self.devicePixelRatioF())
        with QPainter(self) as painter:
            painter.scale(cell / size, cell / size)
            LevelPainter(self._theme.colours, size).paint_level(
                painter, self._level, cells, self._pack
            )


class Preview(QWidget):
    level_shown = Signal(str)
    """The id of the level, or "" for none."""

    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._pack: Pack | None = None
        self._preferred = ""
        self.chooser = QComboBox(self)
        self.chooser.setAccessibleName("Level")
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setMinimumContentsLength(24)
        self.chooser.currentIndexChanged.connect(self._show_level)
        self.facts = plain_label(parent=self, role="muted")
        self._area = QScrollArea(self, alignment=Qt.AlignmentFlag.AlignCenter)
        self._area.setAccessibleName("Preview")
        self._picture = _Picture(theme, self._area)
        self._area.setWidget(self._picture)

        top = QHBoxLayout()
        top.addWidget(self.chooser)
        top.addWidget(self.facts, 1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self._area, 1)

    @property
    def level(self) -> Level | None:
        index = self.chooser.currentIndex()
        return self._pack.levels[index] if self._pack and index >= 0 else None

    def prefer(self, level_id: str) -> None:
        self._preferred = level_id

    def show_pack(self, pack: Pack | None) -> None:
        self._preferred = self.level.id if self.level else self._preferred
        levels = pack.levels if pack else ()
        self.chooser.clear()
        self._pack = pack
        names = (f"{at} of {len(levels)}: {level.label}" for at, level in enumerate(levels, 1))
        self.chooser.addItems(list(names))
        ids = [level.id for level in levels]
        if self._preferred in ids:
            self.chooser.setCurrentIndex(ids.index(self._preferred))
        self._show_level()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show_level()

    def _show_level(self) -> None:
        level = self.level
        self._picture.show_level(level, self._pack, self._area.maximumViewportSize())
        self.level_shown.emit(level.id if level else "")
        if level is None:
            self.facts.clear()
            return
        missing = lacks(level)
        facts = f"{level.width}×{level.height}, {plural(len(level.enemies), 'enemy')}"
        self.facts.setText(f"{facts}. Draft: no {' or '.join(missing)}" if missing else facts)
        set_role(self.facts, "warning" if missing else "muted")
