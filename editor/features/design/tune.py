"""Tuning the open level."""

from functools import partial
from typing import Any

from editor.features.design import proposals
from editor.shell.workbench import Workbench
from solver_core.design.proposal import Offer
from solver_core.design.tune.goals import TuningMode, to_the_curve
from solver_core.errors import LeapcountError
from solver_core.model import Pack
from solver_core.runtime.job import Job
from solver_core.runtime.processes import in_process


def install(workbench: Workbench) -> None:
    document, review = workbench.document, workbench.require(proposals.install)

    def tune(title: str, mode: TuningMode | None) -> None:
        """With no `mode`, aim at the target curve."""
        pack, level_id = document.pack, document.level.id
        # A variant is for one kind of player, whichever skill is shown.
        own_slip = document.level.variant_slip
        slip = workbench.view.slip if own_slip is None else own_slip
        try:
            request = to_the_curve(pack, level_id) if mode is None else mode
        except LeapcountError as error:
            workbench.say(f"{title}: {error}")
            return

        def work(job: Job) -> Offer:
            from solver_core.design.tune.offers import tune_level

            return in_process(partial(tune_level, pack, level_id, request, slip=slip))(job).offer

        def target_in(now: Pack) -> object:
            return now.target and to_the_curve(now, level_id)

        review.search(title, work, partial(tune, title, mode), aim=None if mode else target_in)

    def tuning(name: str, title: str, mode: TuningMode | None, **options: Any) -> None:
        run = partial(tune, title, mode)
        workbench.add_action(f"tune.{name}", title, run, menu="Design", section=20, **options)

    tuning(
        "easier",
        "Make it easier",
        TuningMode.EASIER,
        shortcut="Ctrl+[",
        tip="Propose a few changes where most plays are lost",
    )
    tuning(
        "harder",
        "Make it harder",
        TuningMode.HARDER,
        shortcut="Ctrl+]",
        tip="Propose a few changes that raise the difficulty",
    )
    tuning(
        "curve",
        "Tune to the curve",
        None,
        shortcut="F10",
        icon="tune",
        tip="Propose a few changes that bring the level into the target band",
        enabled=lambda: document.pack.target is not None,
    )
    tuning(
        "even",
        "Even out the characters",
        TuningMode.EVEN,
        icon="balance",
        tip="Propose a few changes that narrow the gap and keep the difficulty",
    )
