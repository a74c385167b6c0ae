"""A card of figures for each character, the skill switch and the character editor."""

from functools import partial

from editor.features.characters.card_notes import CardNote
from editor.features.characters.dialog import edit_characters
from editor.features.characters.panel import CardsPanel
from editor.shell.docks import DockPlace
from editor.shell.workbench import Workbench

__all__ = ["CardNote", "install"]


def install(workbench: Workbench) -> CardsPanel:
    panel = CardsPanel(workbench)
    workbench.add_dock("cards", "Characters", panel, DockPlace.RIGHT_TOP, order=10)
    add = partial(workbench.add_action, menu="Characters", section=20)
    add(
        "characters.edit",
        "Edit characters…",
        lambda: edit_characters(workbench),
        "Ctrl+E",
        section=10,
        icon="character",
        tip="Add and remove characters, and change how they move",
    )
    add("characters.next", "Next character", lambda: panel.choose_neighbour(1), "C")
    add(
        "characters.copy_paths",
        "Copy exact path count",
        lambda: panel.chosen.copy_button.click(),
        icon="copy",
        enabled=lambda: panel.can_copy(workbench.view.character.id),
    )
    add("skills.next", "Next skill", panel.skills.show_next, "Ctrl+K", section=30)
    add("skills.edit", "Skills and balance…", panel.skills.edit, section=30, icon="tune")
    return panel
