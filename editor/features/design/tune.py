"""Tuning the open level, and making its variants for other skills."""

from collections.abc import Callable
from functools import partial

from editor.features.design import proposals
from editor.features.design.variants import VariantMaker
from editor.shell.actions import Action
from editor.shell.workbench import Workbench
from editor.state.tasks import in_process
from solver_core.design.target import DifficultyTarget
from solver_core.design.tune.modes import TuningMode, propose, to_the_curve
from solver_core.design.tune.variants import other_skills
from solver_core.errors import LeapcountError
from solver_core.model import Pack

WishMaker = Callable[[Pack, str], TuningMode | DifficultyTarget]


def install(workbench: Workbench) -> None:
    document, review, maker = (
        workbench.document,
        workbench.require(proposals.install),
        VariantMaker(workbench),
    )

    def tune(title: str, wish_for: WishMaker) -> None:
        pack, level_id = document.pack, document.level.id
        # A variant is for one kind of player, whichever skill is shown.
        own_slip = document.level.variant_slip
        slip = workbench.view.slip if own_slip is None else own_slip
        try:
            work = partial(propose, pack, level_id, wish_for(pack, level_id), slip)
        except LeapcountError as error:
            workbench.say(f"{title}: {error}")
            return
        review.search(title, in_process(work), again=partial(tune, title, wish_for))

    def tuning(name: str, title: str, wish_for: WishMaker, shortcut: str, tip: str) -> Action:
        run = partial(tune, title, wish_for)
        return Action(
            f"tune.{name}", title, run, menu="Design", section=20, shortcut=shortcut, tip=tip
        )

    for action in (
        tuning(
            "easier",
            "Make it easier",
            lambda *_: TuningMode.EASIER,
            "Ctrl+[",
            "Propose a step down",
        ),
        tuning(
            "harder", "Make it harder", lambda *_: TuningMode.HARDER, "Ctrl+]", "Propose a step up"
        ),
        Action(
            "tune.curve",
            "Tune to the curve",
            partial(tune, "Tune to the curve", to_the_curve),
            menu="Design",
            section=20,
            shortcut="F10",
            icon="tune",
            tip="Propose a few changes that bring the level into the target band",
            enabled=lambda: document.pack.target is not None,
        ),
        Action(
            "tune.even",
            "Even out the characters",
            partial(tune, "Even out the characters", lambda *_: TuningMode.EVEN),
            menu="Design",
            section=20,
            icon="balance",
            tip="Propose a few changes that narrow the gap and keep the difficulty",
        ),
        Action(
            "tune.variants",
            "Make variants for other skills",
            maker.start,
            menu="Design",
            section=30,
            tip="An easier and a harder version, so that every skill meets the same clear chance",
            enabled=lambda: bool(other_skills(document.pack)),
        ),
    ):
        workbench.add_action(action)
