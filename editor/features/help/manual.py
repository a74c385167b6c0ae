"""The window that shows the manual, with no need of a browser or a network."""

from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QImage, QKeySequence, QShortcut, QTextCursor, QTextDocument
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QTextBrowser, QWidget

from editor.features.help.pages import HOME, page_html, pages, picture
from editor.widgets import Theme
from editor.widgets.controls import push_button
from editor.widgets.layouts import column, row

_STYLE = """
a {{ color: {accent}; }}
h2, h3 {{ margin-top: 18px; }}
pre {{ background: {shade}; white-space: pre-wrap; }}
table {{ border-collapse: collapse; margin: 6px 0; }}
td, th {{ border: 1px solid {border}; padding: 3px 8px; }}
th {{ background: {shade}; text-align: left; }}
"""


class Manual(QDialog):
    def __init__(self, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._theme, self._texts = theme, pages()
        self._paths = list(self._texts)
        self.path = HOME
        self.setWindowTitle("Leapcount manual")
        self.resize(1020, 660)
        self.query = QLineEdit(self, placeholderText="Search", clearButtonEnabled=True)
        self.query.setToolTip("Enter goes to the next match")
        self.contents = QListWidget(self)
        self.contents.setAccessibleName("Pages")
        self.contents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.contents.addItems(
            [text.partition("\n")[0].lstrip("# ") for text in self._texts.values()]
        )
        self.page = _Page(self)
        back = push_button("Back", self, self.page.backward)
        back.setShortcut(QKeySequence.StandardKey.Back)
        back.setEnabled(False)
        for narrow in (self.query, self.contents):
            narrow.setFixedWidth(230)
        row(column(self.query, self.contents, back), (self.page, 1), on=self)

        QShortcut(QKeySequence.StandardKey.Find, self).activated.connect(self.query.setFocus)
        self.query.textChanged.connect(self._search)
        self.query.returnPressed.connect(self._find_next)
        self.contents.currentRowChanged.connect(self._open)
        self.page.backwardAvailable.connect(back.setEnabled)
        self.page.sourceChanged.connect(self._follow_page)
        self.finished.connect(self.deleteLater)
        theme.follow(self, self._restyle)
        self.page.setSource(QUrl.fromLocalFile(HOME))

    def _open(self, index: int) -> None:
        if index >= 0 and self._paths[index] != self.path:
            self.page.setSource(QUrl.fromLocalFile(self._paths[index]))
            self.page.find(self.query.text())

    def _follow_page(self, source: QUrl) -> None:
        path = self.path = Path(source.toLocalFile())
        self.contents.setCurrentRow(self._paths.index(path) if path in self._paths else -1)

    def _matching(self) -> list[int]:
        query = self.query.text().casefold()
        return [n for n, text in enumerate(self._texts.values()) if query in text.casefold()]

    def _search(self) -> None:
        found = self._matching()
        for index in range(len(self._paths)):
            self.contents.setRowHidden(index, index not in found)
        if self.query.text():
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self._find_next()

    def _find_next(self) -> None:
        """On this page, or else on the next that has a match."""
        if not self.page.find(self.query.text()) and (found := self._matching()):
            current = self.contents.currentRow()
            self.contents.setCurrentRow(next((n for n in found if n > current), found[0]))
            self.page.moveCursor(QTextCursor.MoveOperation.Start)
            self.page.find(self.query.text())

    def _restyle(self) -> None:
        colours = self._theme.colours
        self.page.document().setDefaultStyleSheet(
            _STYLE.format(
                accent=colours.accent.name(),
                shade=colours.window.name(),
                border=colours.border.name(),
            )
        )
        if not self.page.source().isEmpty():
            self.page.reload()


class _Page(QTextBrowser):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, openExternalLinks=True)
        self.setAccessibleName("Page")
        self.document().setDocumentMargin(14)

    def doSetSource(self, name: QUrl | str, /, type: Any = None) -> None:
        # Qt's own reading of Markdown gives headings no anchors.
        super().doSetSource(name, QTextDocument.ResourceType.HtmlResource)

    def loadResource(self, kind: int, name: QUrl | str, /) -> str | QImage:
        path = Path(QUrl(name).toLocalFile())
        if kind == QTextDocument.ResourceType.ImageResource.value:
            return picture(path, self.devicePixelRatioF())
        return page_html(path)
