"""The character editor."""

from editor.actions import Action
from editor.features.characters.dialog import CharactersDialog
from editor.workbench import Workbench

__all__ = ["edit_characters", "install"]


def install(workbench: Workbench) -> None:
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


def edit_characters(workbench: Workbench) -> CharactersDialog:
    """Bring up the editor, on the chosen character."""
    dialog = workbench.window.findChild(CharactersDialog) or CharactersDialog(workbench)
    dialog.show()
    dialog.raise_()
    dialog.activateWindow()
    return dialog
