"""The clear rates as rows. There may be thousands, so each is worded only when it is in view."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from editor.widgets import tooltip
from solver_core.calibration.result import RATE_COLUMNS, ClearRate

_Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class RateTable(QAbstractTableModel):
    rates: Sequence[ClearRate] = ()

    def show_rates(self, rates: Sequence[ClearRate]) -> None:
        self.beginResetModel()
        self.rates = rates
        self.endResetModel()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rates)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(RATE_COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        return RATE_COLUMNS[section] if role == _Role.DisplayRole else None

    def data(self, index: _Index, role: int = 0) -> object:
        rate = self.rates[index.row()]
        if role == _Role.TextAlignmentRole and index.column() >= 2:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == _Role.ToolTipRole:
            return tooltip(rate.left_out and f"Left out: {rate.left_out}", rate.level.label)
        return rate.cells[index.column()] if role == _Role.DisplayRole else None
