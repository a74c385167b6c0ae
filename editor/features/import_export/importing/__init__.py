"""Brings in text grids, Tiled maps and LDtk projects, and keeps their levels up to date."""

from editor.features.import_export.importing.commands import ImportCommands
from editor.features.import_export.importing.source_sync import SourceSync
from editor.shell.actions import Action
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> None:
    document = workbench.document
    follower = SourceSync(workbench)
    commands = ImportCommands(workbench, follower)
    workbench.files.openers.append(commands.open)

    def has_links() -> bool:
        return any(level.source for level in document.pack.levels)

    for action in (
        Action(
            "import.files",
            "Import into this pack…",
            commands.choose_files,
            menu="File",
            section=25,
            shortcut="Ctrl+Shift+O",
            icon="import",
            tip="Add levels from text grids, Tiled maps or LDtk projects",
        ),
        Action(
            "import.folder",
            "Import a folder into this pack…",
            commands.choose_folder,
            menu="File",
            section=25,
            tip="Add every level in a folder, in natural order",
        ),
        Action(
            "import.meanings",
            "Import meanings and notes…",
            commands.review,
            menu="Level/Linked levels",
            section=90,
            shortcut="Ctrl+Shift+M",
            tip="See what was approximated, and change what layers, tiles and objects mean",
            enabled=has_links,
        ),
        Action(
            "import.again",
            "Re-import linked levels now",
            follower.read_again,
            menu="Level/Linked levels",
            section=90,
            icon="retry",
            tip="It also happens by itself, whenever a source is saved",
            enabled=has_links,
        ),
        Action(
            "import.unlink",
            "Unlink this level",
            lambda: follower.unlink([document.level.id]),
            menu="Level/Linked levels",
            section=90,
            icon="link",
            tip="Keep the level as it is, and stop following its source",
            enabled=lambda: document.level.source is not None,
        ),
    ):
        workbench.add_action(action)
