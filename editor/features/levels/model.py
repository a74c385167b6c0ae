"""The pack's levels as rows, each with its status icons and followed by its variants."""

from collections import defaultdict
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor

from editor.shell.workbench import Workbench
from editor.widgets import tooltip
from solver_core import phrasing
from solver_core.model import Level, Pack, Status
from solver_core.model.editing.packs import rename_level
from solver_core.write_back.edits import is_edited

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole


class LevelRow(NamedTuple):
    level: Level
    number: int | None
    """Its place in the order of play, from 1. A variant has none."""


class LevelsModel(QAbstractListModel):
    def __init__(self, workbench: Workbench, parent: QObject) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self.rows = _rows(workbench.document.pack)
        workbench.document.changed.connect(self._follow_pack)

    def index_of(self, level_id: str) -> QModelIndex:
        found = (index for index, row in enumerate(self.rows) if row.level.id == level_id)
        return self.index(next(found, -1))

    def rowCount(self, parent: Index | None = None) -> int:
        return 0 if parent is not None and parent.isValid() else len(self.rows)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if not index.isValid():
            return None
        level = self.rows[index.row()].level
        if role in (_Role.DisplayRole, _Role.EditRole):
            return level.label
        if role == _Role.ToolTipRole:
            return tooltip("\n".join(self._facts(level)), level.label)
        if role == _Role.AccessibleDescriptionRole:
            return ". ".join(self._facts(level))
        return None

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        level, name = self.rows[index.row()].level, str(value).strip()
        if not name or name == level.label:
            return False
        return self._workbench.document.apply(
            f"Rename {level.label}", lambda pack: rename_level(pack, level.id, name)
        )

    def _facts(self, level: Level) -> list[str]:
        facts = [f"{level.width}×{level.height}, id {level.id}"]
        if level.variant_slip is not None:
            facts.append(f"For players who slip on {phrasing.percent(level.variant_slip)} of ticks")
        return facts + [mark.text for mark in status_icons(self._workbench, level)]

    def _follow_pack(self) -> None:
        rows = _rows(self._workbench.document.pack)
        if _outline(rows) == _outline(self.rows):
            old, self.rows = self.rows, rows
            for index, (before, now) in enumerate(zip(old, rows, strict=True)):
                # The view lays out every row again on this signal: too much for each edit.
                if before.level.label != now.level.label:
                    self.dataChanged.emit(self.index(index), self.index(index))
        else:
            self.beginResetModel()
            self.rows = rows
            self.endResetModel()


class StatusIcon(NamedTuple):
    icon: str
    colour: QColor
    text: str


def status_icons(workbench: Workbench, level: Level) -> list[StatusIcon]:
    colours = workbench.theme.colours
    problems: dict[str, list[str]] = {}
    stale = False
    for character in workbench.document.pack.characters:
        if level.is_meant_for(character.id):
            figure = workbench.figures.figure(level.id, character.id, lambda result: result)
            if figure and figure.value.status is not Status.OK:
                name = "blocked" if figure.value.status is Status.UNBEATABLE else "warning"
                line = f"{character.label}: {phrasing.verdict(figure.value)}"
                problems.setdefault(name, []).append(line)
                stale |= figure.stale
    icons = []
    for name, lines in problems.items():
        colour = colours.bad if name == "blocked" else colours.warning
        icons.append(StatusIcon(name, colours.dimmed if stale else colour, "\n".join(lines)))
    if level.source and is_edited(level):
        text = f"Has edits that {level.source.path} lacks"
        icons.append(StatusIcon("write_back", colours.warning, text))
    elif level.source:
        icons.append(StatusIcon("link", colours.muted, f"Follows {level.source.path}"))
    return icons


def _rows(pack: Pack) -> list[LevelRow]:
    variants: defaultdict[str | None, list[LevelRow]] = defaultdict(list)
    for variant in pack.variants:
        variants[variant.variant_of].append(LevelRow(variant, None))
    rows = []
    for number, level in enumerate(pack.levels, 1):
        rows += [LevelRow(level, number), *variants.pop(level.id, ())]
    return rows + [orphan for orphans in variants.values() for orphan in orphans]


def _outline(rows: list[LevelRow]) -> list[tuple[str, int | None, int, int]]:
    """What determines the rows' order and heights."""
    return [(level.id, number, level.width, level.height) for level, number in rows]
