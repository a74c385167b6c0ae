"""Imports text grids, Tiled maps and LDtk projects, and keeps their levels up to date."""

from functools import partial

from editor.features.import_export.importing.commands import ImportCommands
from editor.features.import_export.importing.source_sync import SourceSync
from editor.shell.workbench import Workbench


def install(workbench: Workbench) -> SourceSync:
    document = workbench.document
    sync = SourceSync(workbench)
    commands = ImportCommands(workbench, sync)
    workbench.files.openers.append(commands.open)

    def has_links() -> bool:
        return any(level.source for level in document.pack.levels)

    importing = partial(workbench.add_action, menu="File", section=25)
    linked = partial(
        workbench.add_action, menu="Level/Linked levels", section=90, enabled=has_links
    )
    importing(
        "import.files",
        "Import into this pack…",
        commands.choose_files,
        "Ctrl+Shift+O",
        icon="import",
        tip="Add levels from text grids, Tiled maps or LDtk projects",
    )
    importing(
        "import.folder",
        "Import a folder into this pack…",
        commands.choose_folder,
        tip="Add every level in a folder, in natural order",
    )
    linked(
        "import.meanings",
        "Import meanings and notes…",
        commands.review,
        "Ctrl+Shift+M",
        tip="See what was approximated, and change what layers, tiles and objects mean",
    )
    linked(
        "import.again",
        "Re-import linked levels now",
        sync.read_again,
        icon="retry",
        tip="It also happens by itself, whenever a source is saved",
    )
    linked(
        "import.unlink",
        "Unlink this level",
        lambda: sync.unlink([document.level.id]),
        icon="link",
        tip="Keep the level as it is, and stop following its source",
        enabled=lambda: document.level.source is not None,
    )
    return sync
