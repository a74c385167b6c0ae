"""Lets a click on the canvas correct what a tile, an object or a layer is taken to mean."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QMenu

from editor.canvas.marks import outline
from editor.canvas.tool import Pointer, Tool
from editor.canvas.viewport import Viewport
from editor.features.import_export.importing.cell_menu import CellMenu
from editor.features.import_export.importing.meaning_labels import label_of, meaning_icon
from editor.features.import_export.importing.source_sync import SourceSync
from editor.shell.workbench import Workbench
from editor.widgets import menu_text
from solver_core.formats.importer import Imported
from solver_core.formats.maps.mapping import MappingData, corrected, corrections_in
from solver_core.formats.maps.meanings import MappingKey, Meaning, Section

if TYPE_CHECKING:
    from solver_core.game_art.source_items import SourceItem

_MOST_ITEMS = 6
_NOUNS = {Section.VALUES: "Value", Section.LAYERS: "Layer"}


class Corrector(Tool):
    """Offers the import dialog's menu for a cell, below the tiles and layers that are there."""

    def __init__(self, workbench: Workbench, sync: SourceSync) -> None:
        self._workbench, self._sync, self._canvas = workbench, sync, workbench.canvas

    def release(self, pointer: Pointer) -> None:
        from solver_core.game_art.level_art import level_art
        from solver_core.game_art.source_items import items_at

        pack, level = self._workbench.document.pack, self._workbench.document.level
        loaded = self._workbench.art.loaded(level)
        if not (loaded and (game := loaded.art)):
            self._workbench.say(loaded.note if loaded else "The source is still being read")
            return
        across, down = level_art(game, level).shift
        if not game.level.contains(cell := (pointer.cell[0] - across, pointer.cell[1] - down)):
            return
        items = sorted(items_at(game.layers, cell), key=lambda it: it.meaning is Meaning.EMPTY)
        objects = {level.id: [item for layer in game.layers for item in layer.objects]}
        here = [it.item for it in items[:_MOST_ITEMS] if it.item]
        imported = Imported(pack, (), {}, (), objects=objects)
        menu = CellMenu(imported, level, cell, here, self._use, self._canvas)
        below = menu.actions()[len(here)]
        for key, (label, meaning) in dict(_named(items[:_MOST_ITEMS])).items():
            menu.insertMenu(below, self._choices(menu, key, label, meaning))
        corner = self._canvas.view.box(*pointer.cell).bottomRight().toPoint()
        menu.popup(self._canvas.mapToGlobal(corner))

    def right_click(self, pointer: Pointer) -> None:
        self.release(pointer)

    def paint(self, painter: QPainter, view: Viewport) -> None:
        if (cell := self._canvas.hover) and self._canvas.level.contains(cell):
            outline(painter, view.box(*cell), self._canvas.theme.colours.warning)

    def _choices(self, parent: CellMenu, key: MappingKey, label: str, now: Meaning) -> QMenu:
        section, mapping = key.section, self._workbench.document.pack.mapping
        title = f"{_NOUNS.get(section, 'Tile')} “{label}”: {label_of(now, section)}"
        menu = QMenu(menu_text(title), parent, icon=meaning_icon(now))
        known = corrections_in(mapping)
        # An entry for this level would overrule one for all levels, so that is the one to change.
        own = known.levels.get(parent.level_name)
        scope = parent.level_name if own and key in own.entries else ""

        def correct(meaning: Meaning | None) -> None:
            self._use(corrected(mapping, key, meaning, scope))

        if scope or key in known.entries:
            menu.addAction("Go back to the guess", partial(correct, None))
            menu.addSeparator()
        for meaning in section.choices:
            text = label_of(meaning, section)
            menu.addAction(meaning_icon(meaning), text, partial(correct, meaning))
        return menu

    def _use(self, mapping: MappingData) -> None:
        self._sync.change_meanings(mapping, None, keeping=self._workbench.document.level.id)


def _named(items: "Sequence[SourceItem]") -> Iterator[tuple[MappingKey, tuple[str, Meaning]]]:
    for item in items:
        # On a layer of scenery, a tile's own meaning has no effect.
        if not item.item and item.layer_meaning is not Meaning.IGNORE:
            yield item.key, (item.label, item.meaning)
    for item in items:
        if item.layer:
            yield item.layer, (item.layer.name, item.layer_meaning)
