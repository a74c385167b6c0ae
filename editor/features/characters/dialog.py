"""The character editor. The cards and the curve update as it is used."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QDialog, QListWidget, QListWidgetItem

from editor.features.characters.form import CharacterForm
from editor.features.characters.jump_view import JumpView
from editor.features.characters.progress import SolverProgress
from editor.shell.workbench import Workbench
from editor.widgets import Badge, badge_of
from editor.widgets.controls import push_button
from editor.widgets.layouts import column, row
from solver_core.model import Pack
from solver_core.model.editing import packs
from solver_core.model.limits import MAX_CHARACTERS

_HISTORY_KEYS = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class CharactersDialog(QDialog):
    """Not modal: every change applies at once, as an undo step."""

    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self.setWindowTitle("Characters")
        self._document = workbench.document
        self._view = workbench.view
        self._gesture = object()
        self._listed: list[tuple[str, Badge]] = []
        self.list = QListWidget(self)
        self.list.setAccessibleName("Characters")
        self.add_button = push_button("&Add", self, self._add, "add")
        self.duplicate_button = push_button("&Duplicate", self, self._duplicate, "duplicate")
        self.remove_button = push_button("&Remove", self, self._remove, "delete")
        self.form = CharacterForm(self)
        self.jump = JumpView(workbench, self)
        self.progress = SolverProgress(workbench.figures, self)
        self.undo_button = push_button("Undo", self, self._document.undo, "undo")
        self.redo_button = push_button("Redo", self, self._document.redo, "redo")
        self.close_button = push_button("Close", self, self.close)
        self._lay_out()

        for key, run in zip(_HISTORY_KEYS, (self._document.undo, self._document.redo), strict=True):
            QShortcut(key, self).activated.connect(run)
        for field in (self.form.name, *self.form.numbers.values(), *self.form.arcs.fields.values()):
            field.installEventFilter(self)
        self.list.currentRowChanged.connect(self._choose)
        self.form.edited.connect(self._edit)
        self.form.finished.connect(self._end_gesture)
        self._document.changed.connect(self._refresh)
        self._view.character_changed.connect(self._refresh)
        workbench.closing.connect(self.close)

    def _lay_out(self) -> None:
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 19)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget::item { padding: 3px; }")
        buttons = self.add_button, self.duplicate_button, self.remove_button
        left = column(self.list, *buttons, spacing=4)
        middle = row(left, (column(self.form, (self.jump, 1)), 1), spacing=10)
        bottom = row((self.progress, 1), self.undo_button, self.redo_button, self.close_button)
        column((middle, 1), bottom, on=self)
        self.resize(680, 660)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._refresh()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Send Undo and Redo to the document. Text fields would otherwise take those keys."""
        return (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and any(map(event.matches, _HISTORY_KEYS))
        )

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        pack, chosen = self._document.pack, self._view.character
        listed = [(each.label, badge_of(pack, each.id)) for each in pack.characters]
        with QSignalBlocker(self.list):
            if listed != self._listed:
                self._listed = listed
                self.list.clear()
                for label, badge in listed:
                    self.list.addItem(QListWidgetItem(badge.icon(), label))
            self.list.setCurrentRow(pack.characters.index(chosen))
        self.form.show_character(chosen, badge_of(pack, chosen.id))
        self.jump.show_character(chosen, badge_of(pack, chosen.id))
        for button in (self.add_button, self.duplicate_button):
            button.setEnabled(len(listed) < MAX_CHARACTERS)
            button.setToolTip("" if button.isEnabled() else f"{MAX_CHARACTERS} is the limit")
        self.remove_button.setEnabled(len(listed) > 1)
        self.undo_button.setEnabled(self._document.undo_text is not None)
        self.redo_button.setEnabled(self._document.redo_text is not None)

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._view.choose_character(self._document.pack.characters[index].id)

    def _edit(self, changes: dict[str, Any], words: str) -> None:
        character = self._view.character
        allowed = self._document.apply(
            f"Change {character.label}: {words.lower()}",
            lambda pack: packs.update_character(pack, replace(character, **changes)),
            gesture=(self._gesture, character.id, words),
        )
        if not allowed:
            self._refresh()

    def _end_gesture(self) -> None:
        self._gesture = object()

    def _add(self) -> None:
        self._append("Add a character", packs.add_character)

    def _duplicate(self) -> None:
        original = self._view.character
        self._append(
            f"Duplicate {original.label}", lambda pack: packs.duplicate_character(pack, original.id)
        )

    def _append(self, text: str, change: Callable[[Pack], Pack]) -> None:
        if self._document.apply(text, change):
            self._view.choose_character(self._document.pack.characters[-1].id)
            self.form.name.setFocus()
            self.form.name.selectAll()

    def _remove(self) -> None:
        gone, index = self._view.character, self.list.currentRow()
        if self._document.apply(
            f"Remove {gone.label}", lambda pack: packs.remove_character(pack, gone.id)
        ):
            self._choose(min(index, len(self._document.pack.characters) - 1))


def edit_characters(workbench: Workbench) -> CharactersDialog:
    """Bring up the editor, on the chosen character."""
    dialog = workbench.require(CharactersDialog)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog
