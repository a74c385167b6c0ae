"""Proposes the open level's variants, and marks how an open variant differs from its original."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QPainter

from editor.canvas.viewport import Viewport
from editor.features.design import proposals
from editor.features.design.proposals.marks import OVER_THE_ACTORS, paint_caption, paint_difference
from editor.shell.workbench import Workbench
from solver_core.analysis.difference import Difference
from solver_core.design.tune.variants import make_variants, other_skills, with_variants
from solver_core.model.editing.packs import position_of
from solver_core.runtime.processes import in_process


def install(workbench: Workbench) -> None:
    document, marks = workbench.document, _DifferenceMarks(workbench)
    add = partial(workbench.add_action, menu="Design", section=30)
    add(
        "tune.variants",
        "Make variants for other skills",
        partial(_propose, workbench),
        tip="An easier and a harder version, so that every skill meets the same clear chance",
        enabled=lambda: bool(other_skills(document.pack)),
    )
    add(
        "tune.differences",
        "Mark a variant's differences",
        marks.toggle,
        tip="Show on an open variant where it differs from its original",
        checked=lambda: marks.shown,
    )


def _propose(workbench: Workbench) -> None:
    """For the open level, or for its original if a variant is open."""
    document, pack = workbench.document, workbench.document.pack
    level = pack.levels[position_of(pack, document.level.id)]
    document.open_level(level.id)
    workbench.require(proposals.install).search(
        "Make variants",
        in_process(partial(make_variants, pack, level.id)),
        again=partial(_propose, workbench),
        store=lambda offer, now: with_variants(now, (each.level for each in offer.proposals)),
    )


class _DifferenceMarks(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self.shown = workbench, True
        self._found: tuple[Difference, str] | None = None
        workbench.document.changed.connect(self._compare)
        workbench.document.level_opened.connect(self._compare)
        workbench.canvas.add_layer(self._paint, OVER_THE_ACTORS)
        self._compare()

    def toggle(self) -> None:
        self.shown = not self.shown
        self._compare()

    def _compare(self) -> None:
        document, old = self._workbench.document, self._found
        variant, self._found = document.level, None
        for level in document.pack.levels if self.shown and variant.variant_of else ():
            same_size = (level.width, level.height) == (variant.width, variant.height)
            if level.id == variant.variant_of and same_size:
                self._found = Difference.between(level, variant), level.label
        if self._found != old:
            self._workbench.canvas.update()

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        canvas = self._workbench.canvas
        if self._found and not (canvas.preview or canvas.mode):
            difference, original = self._found
            paint_difference(painter, view, difference, self._workbench)
            text = "Marked: how it differs from" if difference.size else "The same as"
            paint_caption(painter, f"{text} {original}", self._workbench)
