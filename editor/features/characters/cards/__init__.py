"""A card of figures for each character, the skill switch and the flag for an uneven level."""

from editor.features.characters.cards.notes import CardNote
from editor.features.characters.cards.panel import CardsPanel
from editor.shell.actions import Action
from editor.shell.docks import Place
from editor.shell.workbench import Workbench

__all__ = ["CardNote", "cards_of", "install"]


def install(workbench: Workbench) -> None:
    cards_of(workbench)


def cards_of(workbench: Workbench) -> CardsPanel:
    """The window's cards, installed now if need be, so that features load in any order."""
    if panel := workbench.window.findChild(CardsPanel):
        return panel
    panel = CardsPanel(workbench)
    workbench.add_dock("cards", "Characters", panel, Place.RIGHT_TOP, order=10)
    for action in (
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
    ):
        workbench.add_action(action)
    return panel
