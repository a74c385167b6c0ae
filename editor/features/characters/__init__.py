"""A card of figures for each character, the skill switch and the character editor."""

from editor.features.characters.card_notes import CardNote
from editor.features.characters.dialog import edit_characters
from editor.features.characters.panel import CardsPanel
from editor.shell.actions import Action
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench

__all__ = ["CardNote", "install"]


def install(workbench: Workbench) -> CardsPanel:
    panel = CardsPanel(workbench)
    workbench.add_dock("cards", "Characters", panel, DockPlace.RIGHT_TOP, order=10)
    workbench.add_actions(
        Action(
            "characters.edit",
            "Edit characters…",
            lambda: edit_characters(workbench),
            menu="Characters",
            section=10,
            shortcut="Ctrl+E",
            icon="character",
            tip="Add and remove characters, and change how they move",
        ),
        Action(
            "characters.next",
            "Next character",
            lambda: panel.choose_neighbour(1),
            menu="Characters",
            section=20,
            shortcut="C",
        ),
        Action(
            "characters.copy_paths",
            "Copy exact path count",
            lambda: panel.chosen.copy_button.click(),
            menu="Characters",
            section=20,
            icon="copy",
            enabled=lambda: panel.can_copy(workbench.view.character.id),
        ),
        Action(
            "skills.next",
            "Next skill",
            panel.skills.show_next,
            menu="Characters",
            section=30,
            shortcut="Ctrl+K",
        ),
        Action(
            "skills.edit",
            "Skills and balance…",
            panel.skills.edit,
            menu="Characters",
            section=30,
            icon="tune",
        ),
    )
    return panel
