"""The generated levels, which of them the designer keeps, and how each stands."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from editor.widgets import tooltip
from solver_core.design.generate.aims import AimResult, faults_of, judge
from solver_core.design.generate.outcome import Generated, Generation
from solver_core.phrasing import listed, percent

Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()


class GeneratedLevels(QAbstractListModel):
    """The aims are judged on the kept levels alone: leaving one out can undo the teaching order."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.best: Generation | None = None
        self.first_number = 1
        self.aims: list[AimResult] = []
        self._left_out: set[int] = set()
        self._standing: dict[int, tuple[tuple[str, ...], list[str]]] = {}
        """By the row of a kept level: its new mechanics, and its faults."""

    @property
    def levels(self) -> tuple[Generated, ...]:
        return self.best.levels if self.best else ()

    @property
    def kept_rows(self) -> list[int]:
        return [row for row in range(len(self.levels)) if self.is_kept(row)]

    def is_kept(self, row: int) -> bool:
        return row not in self._left_out

    def show(self, best: Generation | None) -> None:
        if best and self.best:
            self.best = best
            self._judge()
            return
        self.beginResetModel()
        self.best, self._left_out = best, set()
        self.endResetModel()
        self._judge()

    def keep(self, row: int, kept: bool) -> None:
        self._left_out = self._left_out - {row} if kept else self._left_out | {row}
        self._judge()

    def faults(self, row: int) -> list[str]:
        return self._standing[row][1] if row in self._standing else []

    def figure(self, row: int) -> str:
        each = self.levels[row]
        against = f"misses {percent(each.target.mean)}" if each.missed else "on target"
        return f"{percent(each.difficulty)}, {against}"

    def caption(self, row: int) -> str:
        if row not in self._standing:
            return "Left out"
        (new, faults), risk = self._standing[row], self.levels[row].experience.main_risk
        if faults:
            return f"Missed: {'; '.join(faults)}"
        return (f"New: {listed(new)}. " if new else "") + f"Main risk: {risk or 'none'}"

    def details(self, row: int) -> list[str]:
        assert self.best is not None
        each, characters = self.levels[row], self.best.settings.characters
        figures = zip(characters, each.difficulties, each.target.wanted, strict=True)
        losses = sorted(each.experience.losses.items(), key=lambda pair: -pair[1])
        causes = [f"{hazard} {percent(share)}" for hazard, share in losses if share >= 0.001]
        return [
            *(f"{who.label}: {percent(got)}, target {percent(to)}" for who, got, to in figures),
            f"Attempts lost to: {', '.join(causes) or 'nothing'}",
        ]

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.levels)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        row = index.row()
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return f"{self.first_number + row}  {self.levels[row].level.label}"
            case Qt.ItemDataRole.CheckStateRole:
                return Qt.CheckState.Checked if self.is_kept(row) else Qt.CheckState.Unchecked
            case Qt.ItemDataRole.AccessibleDescriptionRole:
                return f"{self.figure(row)}. {self.caption(row)}"
            case Qt.ItemDataRole.ToolTipRole:
                lines = [*self.details(row), self.caption(row)]
                return tooltip("\n".join(lines), self.levels[row].level.label)
        return None

    def _judge(self) -> None:
        self.aims, self._standing = [], {}
        if self.best and (rows := self.kept_rows):
            kept = self.best.only(rows)
            self.aims = judge(kept)
            for place, (row, new) in enumerate(zip(rows, kept.new_mechanics, strict=True)):
                self._standing[row] = new, faults_of(self.aims, place)
        if self.levels:
            self.dataChanged.emit(self.index(0), self.index(len(self.levels) - 1))
