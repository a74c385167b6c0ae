"""What a click on the preview can add to the mapping."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from editor.features.import_export.importing.meaning_dialog import MappingTarget, MeaningDialog
from editor.features.import_export.importing.meaning_labels import (
    label_of,
    meaning_icon,
    object_label,
)
from editor.widgets import menu_text
from solver_core.formats.importer import Imported
from solver_core.formats.importer.baseline import last_import, source_cell
from solver_core.formats.importer.items import Item
from solver_core.formats.maps.correction import Correction
from solver_core.formats.maps.mapping import EDGES, MappingData, corrections_in, with_option
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section
from solver_core.formats.maps.selectors import ObjectSelector
from solver_core.model import Cell, Level

_MOST_PROPERTIES, _LONGEST_VALUE = 8, 40
SWITCHES = {"ceiling": "Ceiling", "ladders_through_floors": "Ladders lead through floors"}


class CellMenu(QMenu):
    def __init__(
        self,
        imported: Imported,
        level: Level,
        cell: Cell,
        here: Sequence[Item],
        on_edit: Callable[[MappingData], object],
        parent: QWidget,
    ) -> None:
        """`here` are the objects at the cell. `on_edit` gets the new mapping."""
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._imported, self._level, self._on_edit = imported, level, on_edit
        self._mapping = imported.pack.mapping
        self.level_name = _name_in_mapping(level, imported)
        self._place = source_cell(level, cell)
        for item in here:
            text = f"{object_label(item)}: {label_of(item.meaning, Section.OBJECTS)}…"
            ask = partial(self._ask, item, parent)
            self.addAction(meaning_icon(item.meaning), menu_text(text), ask)
        self.addSeparator()
        if len(self._imported.pack.levels) == 1:
            self._add_options(self, "")
        else:
            self._add_options(self, self.level_name)
            self.addSeparator()
            self._add_options(self.addMenu("In &all levels"), "")

    def _add_options(self, menu: QMenu, scope: str) -> None:
        put = partial(self._set, scope)
        menu.addAction(
            meaning_icon(Meaning.START), "&Start here", partial(put, "start", self._place)
        )
        menu.addAction(meaning_icon(Meaning.GOAL), "&Goal here", partial(put, "goal", self._place))
        edges = menu.addMenu("Goal along an &edge")
        for edge in EDGES:
            edges.addAction(f"&{edge.capitalize()}", partial(put, "goal", edge))
        corrections = corrections_in(self._mapping)
        own = corrections.levels[scope].options if scope in corrections.levels else {}
        options = {**corrections.options, **own}
        for option, label in SWITCHES.items():
            is_on = bool(options.get(option, scope and getattr(self._level, option, False)))
            # One level has to say "no" aloud, as the others or its own file may say "yes".
            value = False if is_on and scope else None if is_on else True
            entry = menu.addAction(f"&{label}", partial(put, option, value))
            entry.setCheckable(True)
            entry.setChecked(is_on)

    def _set(self, scope: str, option: str, value: object) -> None:
        mapping = with_option(self._mapping, option, None, self.level_name)
        self._on_edit(with_option(mapping, option, value, scope))

    def _ask(self, item: Item, parent: QWidget) -> None:
        mapping, on_edit = self._mapping, self._on_edit
        now = Correction(item.meaning, item.settings)
        dialog = MeaningDialog(object_label(item), [*self._targets(item)], now, parent)
        dialog.accepted.connect(lambda: on_edit(dialog.applied_to(mapping)))
        dialog.open()

    def _targets(self, item: Item) -> Iterator[MappingTarget]:
        """Ways to name the object, from the narrowest to the widest."""
        kind, objects = item.obj.symbol.key, self._imported.objects
        if item.key != kind:
            yield MappingTarget("Only this one", item.key, self.level_name)
        facts = {"name": item.obj.name if item.obj.name != item.label else ""}
        facts |= dict([*item.obj.properties.items()][:_MOST_PROPERTIES])
        keys = {
            f"Every {item.label} whose {name} is {value}": kind.name + f"[{name}={value}]"
            for name, value in facts.items()
            if isinstance(value, str | int | float) and 0 < len(str(value)) <= _LONGEST_VALUE
        }
        others = [it.id for it in self._imported.pack.levels if it.source]
        scopes = [("in this level", self.level_name, [objects[self._level.id]])] * (len(others) > 1)
        scopes.append(("in all levels", "", [*objects.values()]))
        for label, name in (*keys.items(), (f"Every {item.label}", kind.name)):
            key, selector = MappingKey(Section.OBJECTS, name), ObjectSelector.parse(name)
            if key == kind or selector.matches(item.obj):
                for where, scope, levels in scopes:
                    alike = [it.obj for some in levels for it in some if it.obj.symbol.key == kind]
                    count = len(alike) if key == kind else sum(map(selector.matches, alike))
                    # From the canvas, only the open level's objects are known.
                    tally = f" ({count:,})" if scope or objects.keys() >= {*others} else ""
                    yield MappingTarget(f"{label}, {where}{tally}", key, scope)


def _name_in_mapping(level: Level, imported: Imported) -> str:
    """The name that the mapping has for it already, or else one that no other level has."""
    baseline = last_import(level)
    name = baseline.level.name if baseline else level.name
    file = Path(level.source.path).name if level.source and not level.source.part else ""
    others = {it.label.casefold() for it in imported.pack.levels if it.id != level.id}
    names = [it for it in (name, level.id, file) if it and it.casefold() not in others] or [
        level.id
    ]
    used = {key.casefold(): key for key in corrections_in(imported.pack.mapping).levels}
    return next((used[it.casefold()] for it in names if it.casefold() in used), names[0])
