"""The level list with its commands."""

from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QDockWidget, QMenu, QToolButton, QWidget

from editor.features.levels.view import LevelsView
from editor.shell.workbench import Workbench
from editor.widgets.layouts import column, row
from solver_core.errors import InvalidValueError
from solver_core.model.editing import packs
from solver_core.phrasing import plural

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
            enabled=lambda: bool(self._unchosen()),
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

    def _chosen(self) -> tuple[list[str], str]:
        """The ids of the levels that a command acts on, and a name for them all."""
        levels = self.list.chosen
        name = levels[0].label if len(levels) == 1 else plural(len(levels), "level")
        return [level.id for level in levels], name

    def _unchosen(self) -> set[str]:
        return {level.id for level in self._document.pack.levels}.difference(self._chosen()[0])

    def _has_neighbour(self, step: int) -> bool:
        return 0 <= self._position + step < len(self._document.pack.levels)

    def _can_move(self, step: int) -> bool:
        chosen = set(self._chosen()[0])
        are_chosen = [level.id in chosen for level in self._document.pack.levels][::step]
        return (True, False) in pairwise(are_chosen)

    def _open_neighbour(self, step: int) -> None:
        self._document.open_level(self._document.pack.levels[self._position + step].id)

    def _add(self) -> None:
        level, index = packs.blank_level(self._document.pack), self._position + 1
        self._document.apply(
            "New level", lambda pack: packs.add_levels(pack, [level], index), open_level=level.id
        )

    def _duplicate(self) -> None:
        (ids, name), old = self._chosen(), {level.id for level in self._document.pack.levels}
        try:
            pack = packs.duplicate_levels(self._document.pack, ids)
        except InvalidValueError as error:
            self._document.refused.emit(f"Duplicate {name}: {error}")
            return
        copies = [level.id for level in pack.levels if level.id not in old]
        if self._document.apply(f"Duplicate {name}", pack, open_level=copies[0]):
            self.list.choose(copies)

    def _rename(self) -> None:
        if isinstance(dock := self.parentWidget(), QDockWidget):
            self._workbench.docks.bring_up(dock)
        self.list.scrollTo(self.list.currentIndex())
        if self.list.state() != LevelsView.State.EditingState:
            self.list.edit(self.list.currentIndex())

    def _delete(self) -> None:
        ids, name = self._chosen()
        variants = sum(
            v.variant_of in ids and v.id not in ids for v in self._document.pack.variants
        )
        also = f" and {plural(variants, 'variant')}" if variants else ""
        if self._document.apply(f"Delete {name}", lambda pack: packs.delete_levels(pack, ids)):
            self._workbench.say(f"Deleted {name}{also}. Undo takes this back.")

    def _move_by(self, step: int) -> None:
        ids, name = self._chosen()
        self._document.apply(f"Move {name}", lambda pack: packs.shift_levels(pack, ids, step))

    def _move_to(self, slot: int) -> None:
        ids, name = self._chosen()
        self._document.apply(f"Move {name}", lambda pack: packs.move_levels(pack, ids, slot))

    def _show_menu(self, point: QPoint) -> None:
        self.menu.popup(self.list.viewport().mapToGlobal(point))
