"""The generator's settings, and the request made from them."""

from dataclasses import replace
from statistics import fmean

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QHBoxLayout, QTabWidget, QWidget

from editor.features.design.generate.choices import CharacterChoices, CheckBoxes, WeightSlider
from editor.features.design.generate.request import GenerateRequest, Placement
from editor.shell.workbench import Workbench
from editor.widgets import plain_label
from editor.widgets.controls import ShareBox, WholeNumberBox
from editor.widgets.layouts import NO_MARGINS, STRETCH, column, row
from solver_core.design.generate import curves
from solver_core.design.generate import settings as defaults
from solver_core.design.generate.settings import (
    EnemyBehaviour,
    GeneratorSettings,
    Ingredient,
    Species,
)
from solver_core.design.target import TOLERANCE
from solver_core.errors import InvalidValueError
from solver_core.model import TargetCurve, limits
from solver_core.model.editing.packs import position_of

_OWN_CURVE = "The pack's target curve"
_EFFORTS = {"Quick": 40, "Usual": defaults.EVALUATIONS, "Thorough": 400}
_SPECIES_TIPS = {
    Species.WALKERS: "Patrol a floor",
    Species.FLYERS: "Cross the air at the height of a jump",
    Species.HOPPERS: "Go up and down, often out of a pit",
    Species.SAWS: "Circle a floating slab. They count as aggressive",
    Species.SHOTS: "Fly at the player from a cannon. They count as aggressive",
    Species.CRUSHERS: "Wait in a roof, and drop. They count as aggressive",
}
_BEHAVIOUR_TIPS = {
    EnemyBehaviour.PASSIVE: "Still or slow",
    EnemyBehaviour.AGGRESSIVE: "Fast, wide-ranging or spiky",
}


class GenerateForm(QWidget):
    changed = Signal()
    """The targets may have changed."""

    def __init__(self, workbench: Workbench, parent: QWidget) -> None:
        super().__init__(parent)
        self._workbench, pack = workbench, workbench.document.pack
        self.placements = QComboBox(self)
        self.placements.addItems([each.value for each in Placement])
        self.count = self._number("Levels", 1, limits.MAX_LEVELS, 10)
        self.columns = self._number("Columns", defaults.MIN_WIDTH, limits.MAX_SIDE, 60)
        self.rows = self._number("Rows", defaults.MIN_HEIGHT, limits.MAX_SIDE, 14)
        self.shapes = QComboBox(self)
        self.shapes.addItems(list(curves.PRESETS))
        self.easiest = ShareBox(curves.EASIEST, "%", "Easiest", self)
        self.hardest = ShareBox(curves.HARDEST, "%", "Hardest", self)
        self.target = ShareBox(0.3, "%", "Difficulty", self)
        tolerance = pack.target.tolerance if pack.target else TOLERANCE
        self.tolerance = ShareBox(tolerance, " points", "Tolerance", self)
        self.tolerance.setPrefix("± ")
        self.max_gap = ShareBox(defaults.MAX_GAP, " points", "Largest gap", self)
        self.max_gap.setToolTip("How far apart the characters' difficulties may be")
        self.teaches = QCheckBox("One new mechanic at a time", self)
        self.teaches.setChecked(True)
        self.teaches.setToolTip("Each starts safely. Those of the earlier levels count as known")
        self.seed = self._number("Seed", 0, 2**31 - 1, 1)
        self.seed.setToolTip("The same seed gives the same levels. Change it for others")
        self.efforts = QComboBox(self)
        self.efforts.addItems(list(_EFFORTS))
        self.efforts.setCurrentText("Usual")
        self._tabs = QTabWidget(self)
        self.ingredients = CheckBoxes(Ingredient, {Ingredient.KEYS: "Keys and their doors"}, self)
        self.species = CheckBoxes(Species, _SPECIES_TIPS, self)
        self.behaviours = CheckBoxes(EnemyBehaviour, _BEHAVIOUR_TIPS, self)
        self.characters = CharacterChoices(self)
        self.gap = WeightSlider("Gap between characters", ("Ignore", "Even out"), 0, 1, self)
        self.strength = WeightSlider("Strength score", ("Weak enemies", "Strong"), -1, 0, self)
        self.choke = WeightSlider("Choke score", ("For the player", "Against"), -1, 0, self)
        self._lay_out()

        self._follow_pack()
        self.shapes.setCurrentIndex(0)
        workbench.document.changed.connect(self._follow_pack)
        workbench.document.level_opened.connect(self._suggest_target)
        self.placements.currentIndexChanged.connect(self._suggest_target)
        for choice in (self.placements, self.shapes):
            choice.currentIndexChanged.connect(self._show_what_applies)
        for box in (self.count, self.easiest, self.hardest, self.target, self.tolerance):
            box.valueChanged.connect(self.changed)
        self._show_what_applies()

    @property
    def placement(self) -> Placement:
        return Placement(self.placements.currentText())

    @property
    def levels_before(self) -> int:
        """How many of the pack's levels would be played before the new ones."""
        document = self._workbench.document
        if self.placement is Placement.AFTER_OPEN_LEVEL:
            return position_of(document.pack, document.level.id) + 1
        return len(document.pack.levels) if self.placement is Placement.AT_THE_END else 0

    def request(self) -> GenerateRequest:
        """Raises `InvalidValueError` if the settings make no sense."""
        pack, placement = self._workbench.document.pack, self.placement
        characters = tuple(c for c in pack.characters if self.characters.boxes[c.id].isChecked())
        if not characters:
            raise InvalidValueError("choose at least one character")
        offsets = {id_: box.share for id_, box in self.characters.offsets.items() if box.share}
        curve = replace(self._curve(), tolerance=self.tolerance.share, offsets=offsets)
        is_whole, targets = placement is Placement.WHOLE_PACK, self.targets()
        kept = () if is_whole else pack.all_levels
        limits.require_at_most(len(kept) + len(targets), limits.MAX_LEVELS, "levels")
        settings = GeneratorSettings(
            tuple(targets),
            width=self.columns.value(),
            height=self.rows.value(),
            seed=self.seed.value(),
            characters=characters,
            slip=self._workbench.view.slip,
            tolerance=curve.tolerance,
            offsets=offsets,
            ingredients=self.ingredients.chosen,
            species=self.species.chosen,
            behaviours=self.behaviours.chosen,
            teaches=self.teaches.isChecked(),
            earlier=pack.levels[: self.levels_before],
            max_gap=self.max_gap.share,
            gap_weight=self.gap.value,
            strength_weight=self.strength.value,
            choke_weight=self.choke.value,
            evaluations=_EFFORTS[self.efforts.currentText()],
            unlike=kept,
        )
        if placement is Placement.AFTER_OPEN_LEVEL:
            return GenerateRequest(settings, placement, after=settings.earlier[-1].id)
        return GenerateRequest(settings, placement, curve)

    def targets(self) -> list[float]:
        if self.placement is Placement.AFTER_OPEN_LEVEL:
            return [self.target.share]
        # The pack's own curve spans the levels that stay, too.
        is_shared = (
            self.placement is Placement.AT_THE_END and self.shapes.currentText() == _OWN_CURVE
        )
        kept = len(self._workbench.document.pack.levels) if is_shared else 0
        return self._curve().targets(kept + self.count.value())[kept:]

    def _curve(self) -> TargetCurve:
        own = self._workbench.document.pack.target
        if own and self.shapes.currentText() == _OWN_CURVE:
            return own
        preset = curves.PRESETS.get(self.shapes.currentText(), curves.ramp)
        return TargetCurve(preset(self.easiest.share, self.hardest.share, self.count.value()))

    def _number(self, name: str, low: int, high: int, value: int) -> WholeNumberBox:
        box = WholeNumberBox(name, low, high, self, live=True)
        box.setValue(value)
        return box

    def _lay_out(self) -> None:
        self._range = _pair(self.easiest, "to", self.hardest)
        self._form = QFormLayout()
        self._form.addRow("&Make", self.placements)
        self._form.addRow("&Levels", self.count)
        self._form.addRow("Size", _pair(self.columns, "×", self.rows))
        self._form.addRow("C&urve", self.shapes)
        self._form.addRow("From", self._range)
        self._form.addRow("&Difficulty", self.target)
        self._form.addRow("&Tolerance", self.tolerance)
        self._form.addRow("Gap up t&o", self.max_gap)
        self._form.addRow("Teach", self.teaches)
        self._form.addRow("S&eed", self.seed)
        self._form.addRow("E&ffort", self.efforts)
        enemies = plain_label("Enemies", self, role="heading")
        about = "These choose among levels that meet the aims, and never outweigh them."
        weights = plain_label(about, self, role="muted", wrap=True)
        self._tabs.addTab(_page(self.ingredients, enemies, self.species, self.behaviours), "Tiles")
        self._tabs.addTab(self.characters, "Characters")
        self._tabs.addTab(_page(weights, self.gap, self.strength, self.choke), "Weights")
        column(self._form, (self._tabs, 1), on=self, margins=NO_MARGINS)

    def _follow_pack(self) -> None:
        pack = self._workbench.document.pack
        self.characters.follow(pack)
        is_listed = self.shapes.itemText(0) == _OWN_CURVE
        if pack.target and not is_listed:
            self.shapes.insertItem(0, _OWN_CURVE)
            self.shapes.setCurrentIndex(0)
        elif is_listed and not pack.target:
            self.shapes.removeItem(0)
        self.changed.emit()

    def _show_what_applies(self) -> None:
        is_one = self.placement is Placement.AFTER_OPEN_LEVEL
        self._form.setRowVisible(self.count, not is_one)
        self._form.setRowVisible(self.shapes, not is_one)
        self._form.setRowVisible(
            self._range, not is_one and self.shapes.currentText() != _OWN_CURVE
        )
        self._form.setRowVisible(self.target, is_one)
        self.changed.emit()

    def _suggest_target(self) -> None:
        """The curve's value at the new place, or else the mean of the levels on either side."""
        workbench, pack = self._workbench, self._workbench.document.pack
        place = position_of(pack, workbench.document.level.id)
        analyses = [
            workbench.figures.analysis(level.id) for level in pack.levels[place : place + 2]
        ]
        beside = [each.difficulty(workbench.view.slip) for each in analyses if each]
        if pack.target:
            self.target.setValue(100 * pack.target.targets(len(pack.levels) + 1)[place + 1])
        elif known := [each for each in beside if each is not None and each < 1]:
            self.target.setValue(100 * fmean(known))
        self.changed.emit()


def _pair(first: QWidget, between: str, second: QWidget) -> QHBoxLayout:
    return row((first, 1), plain_label(between, first.parentWidget()), (second, 1))


def _page(*widgets: QWidget) -> QWidget:
    page = QWidget(widgets[0].parentWidget())
    column(*widgets, STRETCH, on=page)
    return page
