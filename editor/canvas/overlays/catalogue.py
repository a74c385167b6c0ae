"""The overlays, by the names that the window and the command line share."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from editor.canvas.overlays import intent, reach, risks
from editor.canvas.overlays.scene import OverlayScene
from editor.canvas.overlays.subject import Subject
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.analysis.cache import AnalysisCache


class Overlay(NamedTuple):
    label: str
    tip: str
    build: Callable[["AnalysisCache", Subject, Job], OverlayScene]


OVERLAYS = {
    "reach": Overlay("Reach", "Where the character can get, and what stops it", reach.reach_scene),
    "route": Overlay("Route", "The shortest win and the safest one", reach.route_scene),
    "traffic": Overlay("Traffic", "Where the players who win go", risks.traffic_scene),
    "danger": Overlay("Danger", "Where players lose, and to what", risks.danger_scene),
    "choke": Overlay("Chokes", "Where all wins squeeze through a few cells", risks.choke_scene),
    "traps": Overlay("Traps", "Where it can stand with no way left to win", reach.traps_scene),
    "compare": Overlay(
        "Compare", "All characters' routes, and the ground only some reach", reach.compare_scene
    ),
    "intent": Overlay("Intent", "Routes that break a mark or skip a key", intent.intent_scene),
}
