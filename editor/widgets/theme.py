"""Applies the light or the dark theme to the application and its plots."""

from collections.abc import Callable
from dataclasses import fields
from string import Template
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from editor.widgets.colours import DARK, LIGHT, Colours
from solver_core.runtime.folders import resource


class Theme(QObject):
    """The colours in use. Making one styles the whole application."""

    changed = Signal()

    def __init__(self, parent: QObject | None = None, *, dark: bool | None = None) -> None:
        """With `dark` left out, start as the desktop is."""
        super().__init__(parent)
        if dark is None:
            dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        self.colours = DARK if dark else LIGHT
        self._apply()

    @property
    def dark(self) -> bool:
        return self.colours.dark

    def set_dark(self, dark: bool) -> None:
        if dark != self.dark:
            self.colours = DARK if dark else LIGHT
            self._apply()
            self.changed.emit()

    def follow(self, owner: QObject, restyle: Callable[[], object]) -> None:
        """Call `restyle` now, and after each change for as long as `owner` lives."""
        self.changed.connect(_ThemeListener(owner, restyle).restyle)
        restyle()

    def style_plot(self, plot: Any) -> None:
        """Keep a pyqtgraph `PlotWidget`'s background and axes in the theme."""

        def restyle() -> None:
            plot.setBackground(self.colours.plot)
            for side in ("left", "bottom", "right", "top"):
                axis = plot.getPlotItem().getAxis(side)
                axis.setPen(self.colours.dimmed)
                axis.setTextPen(self.colours.muted)

        self.follow(plot, restyle)

    def _apply(self) -> None:
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        style = _style_sheet(self.colours)
        if application.styleSheet() == style:
            return
        if application.styleSheet():
            application.setStyleSheet("")  # Replacing one sheet by another takes thrice as long.
        else:
            application.setStyle("Fusion")  # Native styles ignore parts of a palette.
        application.setPalette(_palette(self.colours))
        application.setStyleSheet(style)


class _ThemeListener(QObject):
    """Qt drops a connection when its receiver dies, which it cannot do for a plain function."""

    def __init__(self, owner: QObject, restyle: Callable[[], object]) -> None:
        super().__init__(owner)
        self._restyle = restyle

    def restyle(self) -> None:
        self._restyle()


def _style_sheet(colours: Colours) -> str:
    values = {field.name: getattr(colours, field.name) for field in fields(colours)}
    names = {key: value.name() for key, value in values.items() if isinstance(value, QColor)}
    names["controls"] = resource("icons", "controls").as_posix()
    names["shade"] = "dark" if colours.dark else "light"
    names["large"] = f"{1.3 * QFontInfo(QApplication.font()).pointSizeF():.1f}pt"
    return Template(resource("theme.qss").read_text(encoding="utf-8")).substitute(names)


def _palette(colours: Colours) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colours.button, colours.window)
    texts = (role.WindowText, role.Text, role.ButtonText, role.ToolTipText, role.HighlightedText)
    for colour, roles in (
        (colours.text, texts),
        (colours.base, (role.Base, role.ToolTipBase)),
        (colours.window, (role.AlternateBase,)),
        (colours.border, (role.Mid,)),
        (colours.dimmed, (role.PlaceholderText,)),
        (colours.accent, (role.Highlight, role.Accent, role.Link, role.LinkVisited)),
        (colours.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    for each in texts:
        palette.setColor(QPalette.ColorGroup.Disabled, each, colours.dimmed)
    return palette
