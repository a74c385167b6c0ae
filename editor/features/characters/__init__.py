"""The character editor."""

from editor.features.characters import cards
from editor.features.characters.dialog import edit_characters
from editor.shell.actions import Action
from editor.shell.workbench import Workbench

__all__ = ["edit_characters", "install"]


def install(workbench: Workbench) -> None:
    cards.install(workbench)
    workbench.add_action(
        Action(
            "characters.edit",
            "Edit characters…",
            lambda: edit_characters(workbench),
            menu="Characters",
            section=10,
            shortcut="Ctrl+E",
            icon="character",
            tip="Add and remove characters, and change how they move",
        )
    )
