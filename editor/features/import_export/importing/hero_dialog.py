"""Makes the game's own hero from its physics, for an import."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QDialogButtonBox, QLineEdit, QWidget

from editor.widgets import Theme, plain_label, tooltip
from editor.widgets.controls import WholeNumberBox
from editor.widgets.layouts import STRETCH, column, row
from editor.widgets.physics_form import PhysicsForm
from solver_core.model import TRAITS, Character, fresh_id
from solver_core.model.pack import CHARACTER_COLOURS

_ASKED = ("hearts", "wall_jump", "drop_through", "stomp", "late_jump", "smash", "climb", "swim")
_NEW_HERO = Character("hero", name="Hero")


class HeroDialog(QDialog):
    def __init__(self, hero: Character | None, theme: Theme, parent: QWidget) -> None:
        super().__init__(parent)
        self._base = hero or _NEW_HERO
        self.setWindowTitle("The game's physics")
        self.name = QLineEdit(self._base.label, self, placeholderText=_NEW_HERO.name)
        self.name.setAccessibleName("Name")
        self.physics = PhysicsForm(theme, self)
        self.numbers: dict[str, WholeNumberBox] = {}
        self.switches: dict[str, QCheckBox] = {}
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, self)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.ok = buttons.button(kinds.Ok)
        self.physics.changed.connect(lambda: self.ok.setEnabled(self.physics.fit is not None))
        self.physics.show_character(self._base, CHARACTER_COLOURS[0])
        traits = row(
            *(widget for key in _ASKED for widget in self._field(key)), STRETCH, spacing=10
        )
        name = row(plain_label("Name", self), self.name)
        column(name, (self.physics, 1), traits, buttons, on=self)
        self.resize(860, 560)
        self.physics.fields["tile"].setFocus()
        self.finished.connect(self.deleteLater)

    @property
    def hero(self) -> Character:
        assert self.physics.fit
        name = self.name.text().strip() or _NEW_HERO.name
        id_ = self._base.id if name == self._base.label else fresh_id(name, ())
        traits: dict[str, Any] = {key: box.value() for key, box in self.numbers.items()}
        traits |= {key: box.isChecked() for key, box in self.switches.items()}
        return replace(self.physics.fit.character, id=id_, name=name, **traits)

    def _field(self, key: str) -> list[QWidget]:
        trait = next(it for it in TRAITS if it.key == key)
        hint = tooltip(trait.meaning, trait.label)
        if trait.bounds:
            low, high = trait.bounds
            box = self.numbers[key] = WholeNumberBox(trait.label, low, high, self)
            box.refused.connect(self.physics.status.setText)
            box.setToolTip(hint)
            box.setValue(getattr(self._base, key))
            return [plain_label(trait.label, self), box]
        self.switches[key] = QCheckBox(trait.label, self)
        self.switches[key].setToolTip(hint)
        self.switches[key].setChecked(getattr(self._base, key))
        return [self.switches[key]]
