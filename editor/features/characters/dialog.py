"""The character editor. The cards and the curve update as it is used."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QSpinBox,
    QTabWidget,
    QWidget,
)

from editor.features.characters.form import CharacterForm
from editor.features.characters.identity import IdentityFields
from editor.features.characters.jump_view import JumpView
from editor.features.characters.physics_page import PhysicsPage
from editor.features.characters.progress import SolverProgress
from editor.shell.workbench import Workbench
from editor.widgets import Badge, badge_of, plain_label
from editor.widgets.controls import push_button
from editor.widgets.layouts import column, row
from editor.widgets.turns import bring_up
from solver_core.model import Character, Pack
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
        self._typed_ids: set[str] = set()
        self._shown: Character | None = None
        self.list = QListWidget(self)
        self.list.setAccessibleName("Characters")
        self.add_button = push_button("&Add", self, self._add, "add")
        self.duplicate_button = push_button("&Duplicate", self, self._duplicate, "duplicate")
        self.remove_button = push_button("&Remove", self, self._remove, "delete")
        self.identity = IdentityFields(self)
        self.tabs = QTabWidget(self)
        self.form = CharacterForm(self)
        self.jump = JumpView(workbench, self)
        self.physics = PhysicsPage(workbench.theme, self)
        self.problem = plain_label(parent=self, role="bad", wrap=True)
        self.progress = SolverProgress(workbench.figures, self)
        self.undo_button = push_button("Undo", self, self._document.undo, "undo")
        self.redo_button = push_button("Redo", self, self._document.redo, "redo")
        self.close_button = push_button("Close", self, self.close)
        self._lay_out()

        for key, run in zip(_HISTORY_KEYS, (self._document.undo, self._document.redo), strict=True):
            QShortcut(key, self).activated.connect(run)
        for field in (*self.findChildren(QLineEdit), *self.findChildren(QSpinBox)):
            field.installEventFilter(self)
        self.list.currentRowChanged.connect(self._choose)
        self.form.edited.connect(self._edit)
        self.form.finished.connect(self._end_gesture)
        self.form.refused.connect(self._show_problem)
        self.physics.edited.connect(self._edit_once)
        self.identity.name_edited.connect(self._rename)
        self.identity.name.editingFinished.connect(self._end_gesture)
        self.identity.id_typed.connect(self._change_id)
        self.identity.colour_chosen.connect(lambda rgb: self._edit_once({"colour": rgb}, "colour"))
        self._document.changed.connect(self._refresh)
        self._view.character_changed.connect(self._refresh)
        workbench.closing.connect(self.close)

    def _lay_out(self) -> None:
        self.list.setFixedWidth(self.fontMetrics().horizontalAdvance("0") * 19)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setStyleSheet("QListWidget::item { padding: 3px; }")
        buttons = self.add_button, self.duplicate_button, self.remove_button
        left = column(self.list, *buttons, spacing=4)
        traits = QWidget(self)
        column(self.form, (self.jump, 1), on=traits)
        self.tabs.addTab(traits, "&Traits")
        self.tabs.addTab(self.physics, "From &physics")
        middle = row(left, (column(self.identity, (self.tabs, 1), self.problem), 1), spacing=10)
        bottom = row((self.progress, 1), self.undo_button, self.redo_button, self.close_button)
        column((middle, 1), bottom, on=self)
        self.resize(800, 680)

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
        if chosen != self._shown:
            self._shown = chosen
            self._show_problem("")
        self.form.show_character(chosen)
        for part in (self.identity, self.jump, self.physics):
            part.show_character(chosen, badge_of(pack, chosen.id))
        for button in (self.add_button, self.duplicate_button):
            button.setEnabled(len(listed) < MAX_CHARACTERS)
            button.setToolTip("" if button.isEnabled() else f"{MAX_CHARACTERS} is the limit")
        self.remove_button.setEnabled(len(listed) > 1)
        self.undo_button.setEnabled(self._document.undo_text is not None)
        self.redo_button.setEnabled(self._document.redo_text is not None)

    def _choose(self, index: int) -> None:
        if index >= 0:
            self._view.choose_character(self._document.pack.characters[index].id)

    def _show_problem(self, text: str) -> None:
        self.problem.setText(text)
        self.problem.setVisible(bool(text))

    def _edit(self, changes: dict[str, Any], words: str, new_id: str = "") -> None:
        character = self._view.character
        position = self._document.pack.characters.index(character)
        gesture = self._gesture, position, words

        def change(_: Pack) -> Pack:
            # Accepted problems must not follow a name that is half typed, and may be another's.
            pack = self._document.pack_before(gesture)
            old_id = pack.characters[position].id
            pack = packs.update_character(pack, replace(character, id=old_id, **changes))
            id_ = new_id or character.id
            return pack if id_ == old_id else packs.change_character_id(pack, old_id, id_)

        text = f"Change {character.label}: {words.lower()}"
        if not self._document.apply(text, change, gesture=gesture):
            self._refresh()

    def _edit_once(self, changes: dict[str, Any], words: str, new_id: str = "") -> None:
        self._edit(changes, words, new_id)
        self._end_gesture()

    def _rename(self, name: str) -> None:
        """An id that a file holds stays, since games and build scripts may refer to it."""
        pack, saved, old = self._document.pack, self._document.on_disk, self._view.character
        fixed = self._typed_ids | {each.id for each in (saved.characters if saved else ())}
        follows = not old.name or old.id == packs.id_for_name(pack, old.id, old.name)
        follows &= bool(name) and old.id not in fixed
        self._edit({"name": name}, "name", packs.id_for_name(pack, old.id, name) if follows else "")

    def _change_id(self, typed: str) -> None:
        owner = next((each for each in self._document.pack.characters if each.id == typed), None)
        if owner or not typed:
            why = f"{owner.label} already has “{typed}”" if owner else "it cannot be empty"
            self._show_problem(f"The id stays “{self._view.character.id}”: {why}.")
        else:
            self._typed_ids.add(typed)
            self._edit_once({}, "id", typed)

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
            self.identity.name.setFocus()
            self.identity.name.selectAll()

    def _remove(self) -> None:
        gone, index = self._view.character, self.list.currentRow()
        if self._document.apply(
            f"Remove {gone.label}", lambda pack: packs.remove_character(pack, gone.id)
        ):
            self._choose(min(index, len(self._document.pack.characters) - 1))


def edit_characters(workbench: Workbench) -> CharactersDialog:
    """Bring up the editor, on the chosen character."""
    dialog = workbench.require(CharactersDialog)
    bring_up(dialog)
    return dialog
