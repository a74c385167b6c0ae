"""Changes that a search proposes: previewed on the canvas, and applied as one undo step."""

from functools import partial

from editor.features.design.proposals.marks import OVER_THE_ACTORS, paint_changes
from editor.features.design.proposals.panel import ProposalsPanel
from editor.features.design.proposals.review import Review
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> Review:
    review = Review(workbench)
    panel = ProposalsPanel(review, workbench)
    dock = workbench.add_dock(
        "proposals", "Proposals", panel, DockPlace.RIGHT_BOTTOM, order=90, shown=False
    )
    review.began.connect(partial(workbench.docks.bring_up, dock))
    review.arrived.connect(panel.take_focus)
    review.ended.connect(partial(workbench.docks.put_away, dock))
    review.ended.connect(workbench.canvas.setFocus)
    review.changed.connect(workbench.actions.refresh)
    workbench.canvas.add_layer(partial(paint_changes, review, workbench), OVER_THE_ACTORS)
    add = partial(workbench.add_action, menu="Design", section=90)
    add(
        "proposals.next",
        "Preview next proposal",
        review.preview_next,
        "Shift+F9",
        enabled=lambda: review.applicable,
    )
    add(
        "proposals.apply",
        "Apply proposal",
        review.apply,
        ("Ctrl+Enter", "Ctrl+Return"),
        icon="check",
        enabled=lambda: review.applicable,
    )
    return review
