"""Shows how linked levels differ from their games, and writes the edits back."""

from dataclasses import replace
from functools import partial

from editor.features.write_back.dialog import WriteBackDialog
from editor.features.write_back.live_art import LiveArt
from editor.features.write_back.marks import EditMarks
from editor.shell.workbench import Workbench
from solver_core.model import Level
from solver_core.write_back.edits import game_version, is_edited


def install(workbench: Workbench) -> None:
    document, marks = workbench.document, workbench.require(EditMarks)
    workbench.require(LiveArt)

    def has_links() -> bool:
        return any(level.source for level in document.pack.levels)

    workbench.add_action(
        "write_back.open",
        "Write back to the game…",
        lambda: workbench.require(WriteBackDialog).review(),
        "Ctrl+Shift+B",
        menu="File",
        section=25,
        icon="write_back",
        tip="See how your edits would change the Tiled or LDtk files, and then write them",
        enabled=has_links,
    )
    linked = partial(workbench.add_action, menu="Level/Linked levels", section=80)
    linked(
        "write_back.marks",
        "Outline the edits that the game lacks",
        marks.toggle,
        checked=lambda: marks.shown,
        enabled=has_links,
    )
    linked(
        "write_back.discard",
        "Discard the edits that the game lacks",
        lambda: document.edit_level("Discard edits", _as_in_the_game),
        icon="undo",
        tip="Make this level what its source gives",
        enabled=lambda: is_edited(document.level),
    )


def _as_in_the_game(level: Level) -> Level:
    game = game_version(level) or level
    same_size = (game.width, game.height) == (level.width, level.height)
    cleared = replace(level, locks=level.locks if same_size else ())
    return cleared.with_entities(
        game.entities, rows=game.rows, start=game.start, starts=game.starts, rooms=game.rooms
    )
