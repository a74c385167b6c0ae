"""The status icons beside a level's name."""

from typing import NamedTuple

from PySide6.QtGui import QColor

from editor.shell.workbench import Workbench
from solver_core import phrasing
from solver_core.model import Level, Status


class StatusIcon(NamedTuple):
    icon: str
    colour: QColor
    text: str


def status_icons(workbench: Workbench, level: Level) -> list[StatusIcon]:
    colours = workbench.theme.colours
    problems: dict[str, list[str]] = {}
    stale = False
    for character in workbench.document.pack.characters:
        if level.is_meant_for(character.id):
            figure = workbench.figures.figure(level.id, character.id, lambda result: result)
            if figure and figure.value.status is not Status.OK:
                name = "blocked" if figure.value.status is Status.UNBEATABLE else "warning"
                line = f"{character.label}: {phrasing.verdict(figure.value)}"
                problems.setdefault(name, []).append(line)
                stale |= figure.stale
    icons = []
    for name, lines in problems.items():
        colour = colours.bad if name == "blocked" else colours.warning
        icons.append(StatusIcon(name, colours.dimmed if stale else colour, "\n".join(lines)))
    if level.source:
        icons.append(StatusIcon("link", colours.muted, f"Follows {level.source.path}"))
    return icons
