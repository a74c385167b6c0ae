"""The one table of actions, from which menus, toolbar, finder and shortcut list are all made."""

from collections.abc import Callable, Iterator
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QMenuBar, QWidget

from editor.widgets import icon

MENUS = ("File", "Edit", "View", "Level", "Characters", "Analyse", "Design", "Play", "Help")
Keys = str | tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    text: str
    run: Callable[[], object]
    _: KW_ONLY
    menu: str = ""
    """One of `MENUS`, or a submenu such as "View/Overlay". The finder lists it in any case."""
    section: int = 50
    """Sections are in rising order, with a line between them."""
    shortcut: Keys = ()
    scope: QWidget | None = None
    """The shortcut works only while this widget has the focus. None is the whole window."""
    icon: str = ""
    tip: str = ""
    enabled: Callable[[], bool] | None = None
    checked: Callable[[], bool] | None = None

    @property
    def keys(self) -> list[QKeySequence]:
        names = (self.shortcut,) if isinstance(self.shortcut, str) else self.shortcut
        return [QKeySequence(name) for name in names]

    @property
    def keys_text(self) -> str:
        return ", ".join(key.toString(QKeySequence.SequenceFormat.NativeText) for key in self.keys)


class ActionTable(QObject):
    def __init__(self, window: QWidget, menu_bar: QMenuBar) -> None:
        super().__init__(window)
        self._window = window
        self._entries: dict[str, tuple[Action, QAction]] = {}
        self._menus = {name: menu_bar.addMenu(f"&{name}") for name in MENUS}
        self._sections: dict[QMenu, dict[int, QAction]] = {}
        self._due = QTimer(self, singleShot=True, interval=0)
        self._due.timeout.connect(self.refresh)
        for menu in self._menus.values():
            menu.menuAction().setVisible(False)
            menu.aboutToShow.connect(self.refresh)

    def __iter__(self) -> Iterator[Action]:
        return (action for action, _ in self._entries.values())

    def __getitem__(self, action_id: str) -> QAction:
        if self._due.isActive():
            self.refresh()
        return self._entries[action_id][1]

    def add(self, action: Action) -> QAction:
        if action.id in self._entries:
            raise ValueError(f"two actions have the id {action.id!r}")
        made = QAction(action.text, self, checkable=action.checked is not None)
        made.setShortcuts(action.keys)
        if action.icon:
            made.setIcon(icon(action.icon))
        made.setStatusTip(action.tip)
        keys = f" ({action.keys_text})" if action.keys else ""
        made.setToolTip(f"{action.text.rstrip('…')}{keys}\n{action.tip}".strip())
        if action.scope:
            made.setShortcutContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        (action.scope or self._window).addAction(made)
        made.triggered.connect(lambda: self._run(action))
        if action.menu:
            self._place(made, self.menu(action.menu, action.section), action.section)
        self._entries[action.id] = action, made
        _show_state(action, made)
        return made

    def menu(self, path: str, section: int = 50) -> QMenu:
        """The menu at a path such as "File/Open recent", made in `section` if it is new."""
        if path not in self._menus:
            parent_path, title = path.rsplit("/", 1)
            parent = self.menu(parent_path)
            self._menus[path] = QMenu(title, parent)
            self._place(self._menus[path].menuAction(), parent, section)
        return self._menus[path]

    def refresh(self) -> None:
        """Ask every action again whether it is enabled and checked."""
        self._due.stop()
        for action, made in self._entries.values():
            _show_state(action, made)

    @property
    def idle(self) -> bool:
        return not self._due.isActive()

    def refresh_soon(self) -> None:
        """For news of background work, which can come dozens of times in one frame."""
        if not self._due.isActive():
            self._due.start()

    def _run(self, action: Action) -> None:
        try:
            action.run()
        finally:
            self.refresh()

    def _place(self, entry: QAction, menu: QMenu, section: int) -> None:
        # Each section ends in a separator, and Qt hides the last one.
        ends = self._sections.setdefault(menu, {})
        if section not in ends:
            end = QAction(menu)
            end.setSeparator(True)
            earlier = max((number for number in ends if number < section), default=None)
            entries = menu.actions()
            position = 0 if earlier is None else entries.index(ends[earlier]) + 1
            if position < len(entries):
                menu.insertAction(entries[position], end)
            else:
                menu.addAction(end)
            ends[section] = end
        menu.insertAction(ends[section], entry)
        menu.menuAction().setVisible(True)


def _show_state(action: Action, made: QAction) -> None:
    if action.enabled:
        made.setEnabled(action.enabled())
    if action.checked:
        made.setChecked(action.checked())
