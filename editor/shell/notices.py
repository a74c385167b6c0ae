"""Messages along the top of the canvas, which never block the designer or take the focus."""

import traceback
from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QBoxLayout, QFrame, QLabel, QPushButton, QToolButton, QWidget

from editor.widgets.layouts import NO_MARGINS, column, row
from solver_core.errors import LeapcountError

Kind = Literal["info", "warning", "error"]
Buttons = Mapping[str, Callable[[], object]]

# Tints are translucent, so that they suit both themes.
_TINTS = {"info": "58, 155, 220", "warning": "230, 159, 0", "error": "213, 94, 0"}
_LONGEST = 600


class Notice(QFrame):
    def __init__(self, text: str, kind: Kind, buttons: Buttons, parent: QWidget) -> None:
        super().__init__(parent)
        self.text = text
        self.buttons: dict[str, QPushButton] = {}
        self.setStyleSheet(
            f"Notice {{ background: rgba({_TINTS[kind]}, 45);"
            f" border-left: 4px solid rgb({_TINTS[kind]}); }}"
        )
        label = QLabel(self, textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        label.setText(text if len(text) <= _LONGEST else text[:_LONGEST] + "…")
        label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        label.setMinimumWidth(60)  # Otherwise one long path would widen the window.
        for title in buttons:
            self.buttons[title] = QPushButton(title, self)
            self.buttons[title].setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.close_button = QToolButton(self, autoRaise=True)
        self.close_button.setText("✕")
        self.close_button.setAccessibleName("Dismiss")
        row((label, 1), *self.buttons.values(), self.close_button, on=self, margins=(10, 3, 3, 3))


class Notices(QWidget):
    """At most one notice for each key. They lie over the canvas, so that it never shifts."""

    def __init__(self, canvas: QWidget) -> None:
        # Not the canvas's child, which would pass its clicks on to the painting tools.
        super().__init__(canvas.parentWidget(), autoFillBackground=True, visible=False)
        self._canvas = canvas
        self._floating = True
        self._outliving: set[str] = set()
        canvas.installEventFilter(self)
        self.shown: dict[str, Notice] = {}
        self._column = column(on=self, spacing=1, margins=NO_MARGINS)

    def post(
        self,
        key: str,
        text: str,
        kind: Kind = "info",
        buttons: Buttons | None = None,
        *,
        outlives_pack: bool = False,
    ) -> None:
        """Show plain `text` until a button is pressed or, by default, another pack is opened."""
        self.dismiss(key)
        if outlives_pack:
            self._outliving.add(key)
        notice = self.shown[key] = Notice(text, kind, buttons or {}, self)
        notice.close_button.clicked.connect(lambda: self.dismiss(key))
        for title, run in (buttons or {}).items():
            notice.buttons[title].clicked.connect(partial(self._answer, key, run))
        self._column.addWidget(notice)
        notice.show()
        self._place()

    def dismiss(self, key: str) -> None:
        if notice := self.shown.pop(key, None):
            notice.hide()
            notice.deleteLater()
            self._outliving.discard(key)
            self._place()

    def clear(self) -> None:
        """Dismiss those that are about the open pack."""
        for key in self.shown.keys() - self._outliving:
            self.dismiss(key)

    def set_floating(self, floating: bool, layout: QBoxLayout) -> None:
        """Lie over the canvas, or else take the first row of `layout`."""
        self._floating = floating
        layout.removeWidget(self)
        if not floating:
            layout.insertWidget(0, self)
        self._place()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._place()
        return False

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # A change of font or theme rewraps the text.
            self._place()
        return super().event(event)

    def take_focus(self) -> None:
        """Give the keyboard to the first notice's first button."""
        if notice := next(iter(self.shown.values()), None):
            next(iter(notice.buttons.values()), notice.close_button).setFocus()

    def report(self, error: BaseException, doing: str = "") -> None:
        """Show a failure. Anything but a `LeapcountError` is a bug, and gets a traceback."""
        if isinstance(error, LeapcountError):
            self.post("error", f"{doing}: {error}" if doing else str(error), "error")
        else:
            summary = f"Something went wrong inside Leapcount ({type(error).__name__})."
            self.report_bug(summary, "".join(traceback.format_exception(error)))

    def report_bug(self, summary: str, details: str) -> None:
        text = f"{summary} Your work is still here. Please copy the details for a bug report."
        self.post("error", text, "error", {"Copy details": lambda: _copy(details)})

    def _place(self) -> None:
        self.setVisible(bool(self.shown))
        if self.shown and self._floating:
            area = self._canvas.geometry()
            area.setHeight(self._column.totalHeightForWidth(area.width()))
            self.setGeometry(area)
            self.raise_()

    def _answer(self, key: str, run: Callable[[], object], _checked: bool = False) -> None:
        self.dismiss(key)
        run()


def _copy(text: str) -> None:
    QGuiApplication.clipboard().setText(text)
