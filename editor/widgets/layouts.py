"""Rows and columns in one expression."""

from typing import Final, TypeVar

from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLayout, QVBoxLayout, QWidget

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int | None
"""A widget or a layout, either with its stretch factor, a gap in pixels, or `STRETCH`."""
Insets = tuple[int, int, int, int]

STRETCH: Final = None
NO_MARGINS = (0, 0, 0, 0)

L = TypeVar("L", bound=QBoxLayout)


def row(
    *items: Item, on: QWidget | None = None, spacing: int = -1, margins: Insets | None = None
) -> QHBoxLayout:
    """With `on`, it becomes that widget's layout. Spacing and margins default to the style's."""
    return _filled(QHBoxLayout(on) if on else QHBoxLayout(), items, spacing, margins)


def column(
    *items: Item, on: QWidget | None = None, spacing: int = -1, margins: Insets | None = None
) -> QVBoxLayout:
    return _filled(QVBoxLayout(on) if on else QVBoxLayout(), items, spacing, margins)


def _filled(layout: L, items: tuple[Item, ...], spacing: int, margins: Insets | None) -> L:
    layout.setSpacing(spacing)
    if margins:
        layout.setContentsMargins(*margins)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(part, QWidget):
            layout.addWidget(part, stretch)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        elif part is STRETCH:
            layout.addStretch()
        else:
            layout.addSpacing(part)
    return layout
