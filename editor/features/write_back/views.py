"""The two pages of the Write back dialog: the edits, and the lines that they change."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, takewhile
from operator import eq

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontDatabase, QSyntaxHighlighter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QPlainTextEdit, QWidget

from editor.shell.workbench import Workbench
from editor.widgets import Theme, icon
from solver_core.analysis.clusters import bounds
from solver_core.write_back.edits import ListedEdit
from solver_core.write_back.plan import LevelPlan

_MOST_ROWS = 200
_CONTEXT, _LONGEST = 24, 400


class EditsView(QListWidget):
    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench = workbench
        self._places: list[tuple[str, ListedEdit]] = []
        self.setWordWrap(True)
        self.setSpacing(2)
        self.setIconSize(QSize(18, 18))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAccessibleName("Edits")
        self.currentRowChanged.connect(self._reveal)

    def show_levels(self, levels: Sequence[LevelPlan]) -> None:
        """What cannot be written comes first."""
        self._places.clear()
        self.clear()
        colours, room = self._workbench.theme.colours, _MOST_ROWS // max(len(levels), 1) + 1
        for plan in levels:
            id_ = plan.before.id
            heading = self._add(id_, ListedEdit(" ".join(plan.before.label.split())))
            font = heading.font()
            font.setBold(True)
            heading.setFont(font)
            for edits, mark in (
                (plan.unwritten, icon("warning", colours.warning)),
                (plan.written, icon("check", colours.good)),
                (
                    [ListedEdit(f"{it[0].upper()}{it[1:]}.") for it in plan.notes],
                    icon("info", colours.muted),
                ),
            ):
                more = [ListedEdit(f"…and {len(edits) - room:,} more")] if edits[room:] else []
                for edit in edits[:room] + more:
                    self._add(id_, edit).setIcon(mark)

    def _add(self, level_id: str, edit: ListedEdit) -> QListWidgetItem:
        self._places.append((level_id, edit))
        reason = f"\nNot written: {edit.reason}." if edit.reason else ""
        return QListWidgetItem(edit.text + reason, self)

    def _reveal(self, number: int) -> None:
        if 0 <= number < len(self._places):
            level_id, edit = self._places[number]
            self._workbench.reveal(level_id, bounds(edit.cells) if edit.cells else None)


def abridged(diff: Iterable[str]) -> Iterator[str]:
    """Long lines, such as rows of tiles, are cut to begin just before what changes in them."""
    for is_change, run in groupby(diff, lambda line: line[:1] in "+-"):
        lines = list(run)
        old, new = ([it[1:] for it in lines if it[:1] == sign] for sign in "-+")
        same = (sum(takewhile(bool, map(eq, a, b))) for a, b in zip(old, new, strict=False))
        first = min(same, default=0) if is_change else 0
        skipped = first - _CONTEXT if first > 2 * _CONTEXT else 0
        for line in lines:
            rest = line[1 + skipped :]
            yield line[:1] + "…" * bool(skipped) + rest[:_LONGEST] + "…" * (len(rest) > _LONGEST)


class DiffView(QPlainTextEdit):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent, readOnly=True, tabChangesFocus=True)
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.setAccessibleName("Changes to the files")
        theme.changed.connect(_DiffColours(theme, self).rehighlight)

    def show_lines(self, lines: Sequence[str]) -> None:
        self.setPlainText("\n".join(lines).expandtabs(1))


class _DiffColours(QSyntaxHighlighter):
    def __init__(self, theme: Theme, view: QPlainTextEdit) -> None:
        super().__init__(view.document())
        self._theme = theme

    def highlightBlock(self, text: str) -> None:
        colours = self._theme.colours
        inks = {"+": colours.good, "-": colours.bad, "@": colours.muted, " ": colours.muted}
        self.setFormat(0, len(text), inks.get(text[:1], colours.text))
