"""Makes the open level's variants in the background, and puts them in the pack."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject

from editor.shell.workbench import Workbench
from solver_core.design.tune.variants import Variant, make_variants, with_variants
from solver_core.model import Level, Pack
from solver_core.model.editing.packs import position_of
from solver_core.phrasing import percent, plural
from solver_core.runtime.processes import in_process

_KEY = "variants"


class VariantMaker(QObject):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench)
        self._workbench, self._document = workbench, workbench.document
        self._document.loaded.connect(self._forget)

    def start(self) -> None:
        """Make variants of the open level, or of its original if a variant is open."""
        workbench, pack = self._workbench, self._document.pack
        level = pack.levels[position_of(pack, self._document.level.id)]
        work = in_process(partial(make_variants, pack, level.id))
        workbench.notices.dismiss(_KEY)
        workbench.jobs.start(
            _KEY, work, partial(self._receive, pack, level), title="Making variants"
        )

    def _forget(self) -> None:
        self._workbench.jobs.cancel(_KEY)
        self._workbench.notices.dismiss(_KEY)

    def _receive(self, then: Pack, level: Level, variants: Sequence[Variant]) -> None:
        """Ask before replacing existing variants, which may hold the designer's edits."""
        slips = {variant.skill.slip for variant in variants}
        old = [
            each for each in self._document.pack.variants_of(level.id) if each.variant_slip in slips
        ]
        if not old:
            self._store(then, level, variants)
            return
        text = f"{_report(level, variants)} They would replace {plural(len(old), 'variant')}."
        buttons = {"Replace": partial(self._store, then, level, variants)}
        self._workbench.notices.post(_KEY, text, "warning", buttons)

    def _store(self, then: Pack, level: Level, variants: Sequence[Variant]) -> None:
        notices, now = self._workbench.notices, self._document.pack
        same_players = (then.characters, then.skills) == (now.characters, now.skills)
        if level not in now.levels or not same_players:
            text = f"The pack changed meanwhile, so no variants of {level.label} were added."
            notices.post(_KEY, text, "warning")
        elif self._document.apply("Make variants", lambda pack: with_variants(pack, variants)):
            all_met = all(variant.met for variant in variants)
            notices.post(_KEY, _report(level, variants), "info" if all_met else "warning")


def _report(level: Level, variants: Sequence[Variant]) -> str:
    parts = [
        f"{each.skill.name} {percent(each.after)} (was {percent(each.before)}; "
        f"{plural(len(each.changes), 'change')}{'' if each.met else '; missed'})"
        for each in variants
    ]
    wanted = percent(variants[0].wanted)
    return f"Variants of {level.label}, aiming at difficulty {wanted}: {', '.join(parts)}."
