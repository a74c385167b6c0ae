"""What other features add to a card."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from editor.widgets import menu_text, plain_label, set_role, tooltip
from editor.widgets.controls import compact_button
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row


@dataclass(frozen=True, slots=True)
class CardNote:
    text: str = ""
    buttons: Mapping[str, Callable[[], object]] = field(default_factory=dict)
    stale: bool = False
    """The text is from before the last edit."""


NoteSource = Callable[[str], CardNote | None]
"""Gives the note, if any, on the character with this id in the open level."""


class CardNotesView(QWidget):
    """Text above a row of buttons. Buttons are reused between updates, so they keep focus."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.label = plain_label(parent=self, wrap=True)
        self.buttons: dict[str, QPushButton] = {}
        self._runs: dict[str, Callable[[], object]] = {}
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row = row(STRETCH, spacing=4)
        column(self.label, self._row, on=self, spacing=1, margins=NO_MARGINS)

    def show_notes(self, notes: Sequence[CardNote]) -> None:
        if not notes and self.isHidden():
            return
        text = "\n".join(note.text for note in notes if note.text)
        self.label.setText(text)
        self.label.setToolTip(tooltip(text))
        self.label.setVisible(bool(text))
        set_role(self.label, "dimmed" if any(note.stale for note in notes) else "")

        self._runs = {title: run for note in notes for title, run in note.buttons.items()}
        for title in self.buttons.keys() - self._runs.keys():
            gone = self.buttons.pop(title)
            gone.hide()
            gone.deleteLater()
        for title in self._runs:
            if title not in self.buttons:
                self._add_button(title)
        self.setVisible(bool(text or self.buttons))

    def _add_button(self, title: str) -> None:
        button = self.buttons[title] = compact_button(menu_text(title), self)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(partial(self._run, title))
        # By title, so that a button's place does not depend on which note came first.
        self._row.insertWidget(sorted(self.buttons).index(title), button)

    def _run(self, title: str, _checked: bool = False) -> None:
        self._runs[title]()
