"""Asks who plays the imported levels."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog, QWidget

from editor.features.import_export.importing.hero_dialog import HeroDialog
from editor.shell.workbench import Workbench
from solver_core.errors import LeapcountError
from solver_core.formats.pack.reading import load_characters
from solver_core.model import STARTER_CHARACTERS, Character, Pack
from solver_core.phrasing import listed

FROM_PHYSICS, FROM_PACK = "From the game's physics…", "From another pack…"


class PlayersBox(QComboBox):
    changed = Signal()
    failed = Signal(object)

    def __init__(self, workbench: Workbench, into: Pack, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench, self._skills = workbench, into.skills
        self._choices: dict[str, Pack] = {}
        self._chosen = ""
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._choices["The starters"] = Pack(skills=into.skills)
        if (own := workbench.document.pack).characters != STARTER_CHARACTERS:
            self._choices["The open pack's"] = Pack(characters=own.characters, skills=own.skills)
        self._show(next(k for k, it in self._choices.items() if it.characters == into.characters))
        self.activated.connect(self._choose)

    @property
    def choice(self) -> Pack:
        """It holds the characters and the skills."""
        return self._choices[self._chosen]

    def _show(self, chosen: str) -> None:
        self._chosen = chosen
        self.clear()
        for source, pack in self._choices.items():
            self.addItem(f"{source}: {listed(it.label for it in pack.characters)}")
        self.addItems([FROM_PHYSICS, FROM_PACK])
        self.setCurrentIndex(list(self._choices).index(chosen))

    def _take(self, source: str, pack: Pack) -> None:
        self._choices[source] = replace(pack, levels=(), variants=())
        self._show(source)
        self.changed.emit()

    def _choose(self, index: int) -> None:
        if index < len(self._choices):
            self._take(*list(self._choices.items())[index])
            return
        ask = self._ask_physics if self.itemText(index) == FROM_PHYSICS else self._ask_pack
        self._show(self._chosen)
        ask()

    def _ask_physics(self) -> None:
        """It starts from the numbers that were last given, if there are any."""
        known = (it for pack in (self.choice, *self._choices.values()) for it in pack.characters)
        hero: Character | None = next((it for it in known if it.physics), None)
        dialog = HeroDialog(hero, self._workbench.theme, self.window())
        dialog.accepted.connect(
            lambda: self._take("From physics", Pack(characters=(dialog.hero,), skills=self._skills))
        )
        dialog.open()

    def _ask_pack(self) -> None:
        folder, kinds = str(self._workbench.files.folder), "Packs (*.leap);;All files (*)"
        if name := QFileDialog.getOpenFileName(self, "Take characters from", folder, kinds)[0]:
            try:
                self._take(Path(name).name, load_characters(Path(name)))
            except LeapcountError as error:
                self.failed.emit(error)
