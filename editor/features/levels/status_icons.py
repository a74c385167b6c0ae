"""The small signs beside a level's name."""

from typing import NamedTuple

from PySide6.QtGui import QColor

from editor.shell.workbench import Workbench
from solver_core import phrasing
from solver_core.model import Level, Status


class LevelBadge(NamedTuple):
    icon: str
    colour: QColor
    text: str


def marks_of(workbench: Workbench, level: Level) -> list[LevelBadge]:
    colours = workbench.theme.colours
    troubles: dict[str, list[str]] = {}
    stale = False
    for character in workbench.document.pack.characters:
        if level.is_meant_for(character.id):
            figure = workbench.figures.figure(level.id, character.id, lambda result: result)
            if figure and figure.value.status is not Status.OK:
                name = "blocked" if figure.value.status is Status.UNBEATABLE else "warning"
                line = f"{character.label}: {phrasing.verdict(figure.value)}"
                troubles.setdefault(name, []).append(line)
                stale |= figure.stale
    marks = []
    for name, lines in troubles.items():
        colour = colours.bad if name == "blocked" else colours.warning
        marks.append(LevelBadge(name, colours.dimmed if stale else colour, "\n".join(lines)))
    if level.source:
        marks.append(LevelBadge("link", colours.muted, f"Follows {level.source.path}"))
    return marks
