"""A searchable list of commands: the command finder, and the list of shortcuts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QHeaderView, QLineEdit, QTreeWidget, QTreeWidgetItem, QWidget

from editor.widgets.layouts import column

_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class Command(NamedTuple):
    text: str
    place: str
    keys: str = ""
    run: Callable[[], object] | None = None
    tip: str = ""
    available: bool = True


def matching(commands: Sequence[Command], query: str) -> list[Command]:
    """The commands that contain every word of `query`, best match first."""
    words = query.casefold().split()

    def distance(command: Command) -> tuple[bool, bool, bool]:
        text = command.text.casefold()
        starts = text.startswith(" ".join(words))
        return not all(word in text for word in words), not command.available, not starts

    found = [
        each
        for each in commands
        if all(
            word in f"{each.text} {each.place} {each.keys} {each.tip}".casefold() for word in words
        )
    ]
    return sorted(found, key=distance) if words else found


class Finder(QDialog):
    def __init__(self, title: str, commands: Sequence[Command], parent: QWidget) -> None:
        super().__init__(parent)
        self._commands = commands
        self.found: list[Command] = []
        self.setWindowTitle(title)
        self.resize(720, 460)
        self.query = QLineEdit(self, placeholderText="Type to search", clearButtonEnabled=True)
        self.list = QTreeWidget(self, columnCount=3)
        self.list.setRootIsDecorated(False)
        self.list.setUniformRowHeights(True)
        self.list.setHeaderLabels(["Command", "Where", "Keys"])
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.setStyleSheet("QTreeView::item { padding: 2px 6px; }")
        header = self.list.header()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        column(self.query, self.list, on=self)

        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._run)
        self.list.itemActivated.connect(self._run)
        self.finished.connect(self.deleteLater)
        self._search()
        for section in (1, 2):  # Once: Qt would measure every row again at each layout.
            self.list.resizeColumnToContents(section)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS:
            # Called directly: a sent key that the list has no use for would come back here.
            self.list.keyPressEvent(event)
            event.accept()
        else:
            super().keyPressEvent(event)

    def _search(self) -> None:
        self.found = matching(self._commands, self.query.text())
        self.list.clear()
        muted = self.palette().placeholderText()
        for command in self.found:
            item = QTreeWidgetItem(self.list, [command.text, command.place, command.keys])
            item.setForeground(1, muted)
            if not command.available:
                item.setForeground(0, muted)
        if first := self.list.topLevelItem(0):
            self.list.setCurrentItem(first)

    def _run(self) -> None:
        row = self.list.currentIndex().row()
        if row >= 0 and self.found[row].available and (run := self.found[row].run):
            self.accept()
            run()
