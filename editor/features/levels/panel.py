"""The level list with its commands."""

from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDockWidget, QMenu, QToolButton, QWidget

from editor.features.levels.view import LevelsView
from editor.shell.workbench import Workbench
from editor.widgets.layouts import column, row
from solver_core.model.editing import packs

_BUTTONS = ("add", "duplicate", "rename", "delete", "earlier", "later")


class LevelsPanel(QWidget):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._workbench = workbench
        self._document = workbench.document
        self.list = LevelsView(workbench, self)
        self.list.dropped.connect(self._move_to)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.list.customContextMenuRequested.connect(self._show_menu)
        self.setFocusProxy(self.list)
        self._add_actions()

        self.menu = QMenu(self)
        self.buttons: dict[str, QToolButton] = {}
        for name in _BUTTONS:
            made = workbench.actions[f"level.{name}"]
            self.menu.addAction(made)
            button = self.buttons[name] = QToolButton(self)
            button.setDefaultAction(made)
        tools = row(*self.buttons.values(), spacing=1)
        tools.insertStretch(_BUTTONS.index("earlier"))
        column((self.list, 1), tools, on=self, spacing=2, margins=(4, 0, 0, 0))

    def _add_actions(self) -> None:
        change = partial(self._workbench.add_action, menu="Level", section=10)
        change("level.add", "New level", self._add, "Ctrl+L", icon="add")
        change("level.duplicate", "Duplicate level", self._duplicate, "Ctrl+D", icon="duplicate")
        change("level.rename", "Rename level", self._rename, "F2", icon="rename")
        change(
            "level.delete",
            "Delete level",
            self._delete,
            "Del",
            scope=self.list,
            icon="delete",
            enabled=lambda: self._is_variant or len(self._document.pack.levels) > 1,
        )
        order = partial(self._workbench.add_action, menu="Level", section=15)
        for name, step, key in (("earlier", -1, "Up"), ("later", 1, "Down")):
            order(
                f"level.{name}",
                f"Move level {name}",
                partial(self._move_by, step),
                f"Alt+{key}",
                icon=key.lower(),
                enabled=partial(self._can_move, step),
            )
        for name, step, key in (("previous", -1, "PgUp"), ("next", 1, "PgDown")):
            order(
                f"level.{name}",
                f"{name.title()} level",
                partial(self._open_neighbour, step),
                (key, f"Ctrl+{key}"),
                enabled=partial(self._has_neighbour, step),
            )

    @property
    def _position(self) -> int:
        return packs.position_of(self._document.pack, self._document.level.id)

    @property
    def _is_variant(self) -> bool:
        return self._document.pack.levels[self._position] is not self._document.level

    def _has_neighbour(self, step: int) -> bool:
        return 0 <= self._position + step < len(self._document.pack.levels)

    def _can_move(self, step: int) -> bool:
        return not self._is_variant and self._has_neighbour(step)

    def _open_neighbour(self, step: int) -> None:
        self._document.open_level(self._document.pack.levels[self._position + step].id)

    def _add(self) -> None:
        level, index = packs.blank_level(self._document.pack), self._position + 1
        self._document.apply(
            "New level", lambda pack: packs.add_levels(pack, [level], index), open_level=level.id
        )

    def _duplicate(self) -> None:
        original = self._document.level
        self._document.apply(
            f"Duplicate {original.label}",
            lambda pack: packs.duplicate_level(pack, original.id),
            open_level=packs.copy_of_level(self._document.pack, original.id).id,
        )

    def _rename(self) -> None:
        if isinstance(dock := self.parentWidget(), QDockWidget):
            self._workbench.docks.bring_up(dock)
        self.list.scrollTo(self.list.currentIndex())
        if self.list.state() != LevelsView.State.EditingState:
            self.list.edit(self.list.currentIndex())

    def _delete(self) -> None:
        gone = self._document.level
        also = " and its variants" if self._document.pack.variants_of(gone.id) else ""
        if self._document.apply(
            f"Delete {gone.label}", lambda pack: packs.delete_level(pack, gone.id)
        ):
            self._workbench.say(f"Deleted {gone.label}{also}. Undo brings it back.")

    def _move_by(self, step: int) -> None:
        self._move_to(self._document.level.id, self._position + step)

    def _move_to(self, level_id: str, index: int) -> None:
        label = self._document.pack.level(level_id).label
        self._document.apply(f"Move {label}", lambda pack: packs.move_level(pack, level_id, index))

    def _show_menu(self, point: QPoint) -> None:
        self.menu.popup(self.list.viewport().mapToGlobal(point))
