"""What an import assumed, approximated or left out."""

from collections.abc import Sequence
from html import escape
from itertools import groupby
from operator import attrgetter

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from editor.widgets import plain_label
from solver_core.formats.importer.importer import ImportNote
from solver_core.formats.maps.draft import Concern
from solver_core.phrasing import plural

_HEADINGS = {
    Concern.LEFT_OUT: "Could change the verdict",
    Concern.UNKNOWN: "Left out, and may matter",
    Concern.ASSUMED: "Assumed",
    Concern.HARMLESS: "Probably harmless",
}


class ImportNotesView(QWidget):
    """The notes on whole files, and on the level in the preview."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._notes: Sequence[ImportNote] = ()
        self._html = ""
        self.elsewhere = plain_label(parent=self, role="muted")
        self.text = QPlainTextEdit(self, readOnly=True, tabChangesFocus=True)
        self.text.setAccessibleName("Notes")

        top = QHBoxLayout()
        top.addWidget(plain_label("Assumed, approximated or left out", role="heading"), 1)
        top.addWidget(self.elsewhere)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(top)
        column.addWidget(self.text)

    def show_notes(self, notes: Sequence[ImportNote]) -> None:
        self._notes = notes

    def show_level(self, level_id: str) -> None:
        shown = [note for note in self._notes if note.level_id in ("", level_id)]
        blocks = []
        for concern, notes in groupby(
            sorted(shown, key=attrgetter("concern")), attrgetter("concern")
        ):
            lines = (it.text[0].upper() + it.text[1:] if it.level_id else str(it) for it in notes)
            blocks += [f"<b>{_HEADINGS[concern]}</b>", *(f"• {escape(line)}" for line in lines)]
        html = "<br>".join(blocks) or ("Nothing in this level." if level_id else "")
        if html != self._html:  # Or a verdict's arrival would scroll it.
            self._html = html
            self.text.clear()
            self.text.appendHtml(html)
            self.text.moveCursor(QTextCursor.MoveOperation.Start)
        rest = len(self._notes) - len(shown)
        self.elsewhere.setText(f"{plural(rest, 'more note')} on other levels" if rest else "")
