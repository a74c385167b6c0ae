"""Overlays that highlight parts of the route tree."""

from collections.abc import Sequence

from PySide6.QtGui import QColor

from editor.canvas.overlays.marks import Highlight, LineMark, OverlayMark
from editor.canvas.overlays.scene import OverlayScene
from editor.widgets import Colours
from solver_core.analysis.findings import Floor, RouteTree
from solver_core.analysis.search import Branch, SearchEvent

_SPOTLIGHT = QColor("#ff9d00")


def branch_scene(tree: RouteTree, branch: Branch[Floor], colours: Colours) -> OverlayScene:
    """A branch's floors and the jumps that lead to them, with its last floor highlighted."""
    last = Highlight([branch.nodes[-1].area], _SPOTLIGHT)
    return OverlayScene("Route tree", [*_chain(tree, branch.nodes, colours.accent), last])


def step_scene(tree: RouteTree, index: int, colours: Colours) -> OverlayScene:
    """The search's stack after a step. Floors that it has backtracked from are dashed."""
    steps = tree.search.steps[: index + 1]
    given_up = [step.node.area for step in steps if step.event is SearchEvent.BACKTRACK]
    marks = [
        Highlight(given_up, colours.muted, dashed=True),
        *_chain(tree, steps[-1].stack, colours.accent),
        Highlight([steps[-1].node.area], _SPOTLIGHT, steps[-1].event is SearchEvent.BACKTRACK),
    ]
    return OverlayScene("Search", marks)


def _chain(tree: RouteTree, floors: Sequence[Floor], colour: QColor) -> list[OverlayMark]:
    flights = [tree.flights[each] for each in floors if each in tree.flights]
    return [
        Highlight([each.area for each in floors], colour),
        LineMark.broken(flights, colour, 2.5),
    ]
