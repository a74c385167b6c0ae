"""Where panels go, until the designer moves them."""

import zlib
from enum import Enum
from itertools import pairwise
from operator import itemgetter

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow, QTabWidget, QWidget

_Area = Qt.DockWidgetArea
_TALL_SCREEN = 900
"""On a lower screen, the canvas needs the room of the bottom panels."""


class DockPlace(Enum):
    """An area, a width and a height. Panels that share a place become its tabs."""

    LEFT_TOP = _Area.LeftDockWidgetArea, 190, 480
    LEFT_BOTTOM = _Area.LeftDockWidgetArea, 190, 145
    RIGHT_TOP = _Area.RightDockWidgetArea, 280, 366
    RIGHT_BOTTOM = _Area.RightDockWidgetArea, 280, 294
    BOTTOM = _Area.BottomDockWidgetArea, 0, 165

    def __init__(self, area: Qt.DockWidgetArea, *size: int) -> None:
        self.area, self.size = area, size


class Docks:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        self._docks: list[tuple[DockPlace, int, bool, QDockWidget]] = []
        self._before_hiding: QByteArray | None = None
        self._covered: dict[QDockWidget, QDockWidget] = {}
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        # The sides run the full height: on a small screen their lists need it more than the curve.
        window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
        window.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)

    @property
    def stamp(self) -> int:
        """A hash of the set of panels. Qt garbles a layout that was saved for a different set."""
        names = sorted(dock.objectName() for *_, dock in self._docks)
        return zlib.crc32(" ".join(names).encode()) >> 1

    @property
    def layout(self) -> QByteArray:
        """The layout to save. It ignores "Hide all panels", which lasts only until closing."""
        return self._before_hiding or self._window.saveState(self.stamp)

    @property
    def all_hidden(self) -> bool:
        return self._before_hiding is not None

    def hide_all(self) -> None:
        self._before_hiding = self.layout
        for *_, dock in self._docks:
            dock.hide()

    def unhide_all(self) -> None:
        """Put the panels back as `hide_all` found them."""
        layout, self._before_hiding = self._before_hiding, None
        if layout:
            self._window.restoreState(layout, self.stamp)

    def bring_up(self, dock: QDockWidget) -> None:
        self.unhide_all()
        was_hidden = dock.isHidden()
        on_view = [each for *_, each in self._docks if _is_on_view(each)]
        dock.show()
        dock.raise_()
        for other in self._window.tabifiedDockWidgets(dock):
            if was_hidden and other in on_view:
                self._covered[dock] = other

    def put_away(self, dock: QDockWidget) -> None:
        """Hide a panel, and bring back the tab that it covered."""
        covered, was_on_view = self._covered.pop(dock, None), _is_on_view(dock)
        dock.hide()
        if covered and was_on_view:
            covered.raise_()

    def is_at_bottom(self, dock: QDockWidget) -> bool:
        return self._window.dockWidgetArea(dock) == DockPlace.BOTTOM.area and not dock.isFloating()

    def move(self, dock: QDockWidget, place: DockPlace) -> None:
        self.unhide_all()
        self._window.removeDockWidget(dock)
        dock.setFloating(False)
        self._window.addDockWidget(place.area, dock)
        dock.show()
        for at, _, _, other in self._docks:
            there = self._window.dockWidgetArea(other) == place.area and not other.isFloating()
            if at is place and there and other is not dock and not other.isHidden():
                self._window.tabifyDockWidget(other, dock)
                break
        else:
            self._window.resizeDocks([dock], [place.size[1]], Qt.Orientation.Vertical)
        self.bring_up(dock)

    def is_behind_a_tab(self, widget: QWidget) -> bool:
        return any(dock.isAncestorOf(widget) and not _is_on_view(dock) for *_, dock in self._docks)

    def add(
        self, name: str, title: str, widget: QWidget, place: DockPlace, order: int, shown: bool
    ) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(name)
        dock.setWidget(widget)
        self._docks.append((place, order, shown, dock))
        return dock

    def arrange(self) -> None:
        """Put every panel in its default place."""
        window = self._window
        self.unhide_all()
        is_low = window.screen().availableSize().height() < _TALL_SCREEN
        groups: dict[DockPlace, list[QDockWidget]] = {place: [] for place in DockPlace}
        for place, _, _, dock in sorted(self._docks, key=itemgetter(1)):
            is_moved = is_low and place is DockPlace.BOTTOM
            groups[DockPlace.RIGHT_BOTTOM if is_moved else place].append(dock)
        groups = {place: docks for place, docks in groups.items() if docks}
        for place, docks in groups.items():
            for dock in docks:
                window.removeDockWidget(dock)
                dock.setFloating(False)
            window.addDockWidget(place.area, docks[0])
        for docks in groups.values():
            for first, second in pairwise(docks):
                window.tabifyDockWidget(first, second)
        for _, _, shown, dock in self._docks:
            dock.setVisible(shown)
        for docks in groups.values():
            docks[0].raise_()
        for axis, orientation in enumerate((Qt.Orientation.Horizontal, Qt.Orientation.Vertical)):
            sized = [(docks[0], n) for place, docks in groups.items() if (n := place.size[axis])]
            window.resizeDocks([dock for dock, _ in sized], [n for _, n in sized], orientation)


def _is_on_view(dock: QDockWidget) -> bool:
    # A panel behind another tab counts as visible: Qt only moves it out of the window.
    return not dock.visibleRegion().isEmpty()
