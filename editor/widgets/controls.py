"""Buttons and a progress bar that look the same in every panel."""

from PySide6.QtWidgets import QProgressBar, QPushButton, QToolButton, QWidget

from editor.widgets.icons import icon

_STEPS = 1000


def icon_button(icon_name: str, title: str, parent: QWidget) -> QToolButton:
    button = QToolButton(parent)
    button.setIcon(icon(icon_name))
    button.setToolTip(title)
    button.setAccessibleName(title)
    return button


def compact_button(text: str, parent: QWidget) -> QPushButton:
    button = QPushButton(text, parent, autoDefault=False)
    button.setProperty("compact", True)
    return button


class ProgressBar(QProgressBar):
    def __init__(self, parent: QWidget, height: int = 8) -> None:
        super().__init__(parent, maximum=_STEPS, textVisible=False)
        self.setFixedHeight(height)

    def show_fraction(self, fraction: float | None) -> None:
        """None shows work of unknown length."""
        self.setMaximum(0 if fraction is None else _STEPS)
        self.setValue(round(_STEPS * (fraction or 0)))
