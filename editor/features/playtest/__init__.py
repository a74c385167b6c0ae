"""Play the open level, or the whole pack, on the canvas."""

from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from editor.features.playtest import ghosts
from editor.features.playtest.keyboard import KeyboardMode
from editor.features.playtest.log import PlayLog
from editor.shell.workbench import Workbench
from solver_core.model import Cell

_LOADING = "playtest.load"


def install(workbench: Workbench) -> PlayLog:
    canvas, log = workbench.canvas, workbench.require(PlayLog)

    def is_playing() -> bool:
        return isinstance(canvas.mode, KeyboardMode)

    def play_from_cursor() -> None:
        if canvas.hover is None:
            workbench.say("Point at a cell of the level, and press Shift+F5 to play from there.")
        else:
            _play(workbench, start=canvas.hover)

    ghosts.install(workbench)
    add = partial(workbench.add_action, menu="Play", section=10)
    play = add(
        "play.level",
        "Play",
        lambda: canvas.end_mode() if is_playing() else _play(workbench),
        "F5",
        icon="play",
        tip="Play this level as the chosen character, or go back to editing",
        checked=is_playing,
    )
    add(
        "play.from_cursor",
        "Play from the cursor",
        play_from_cursor,
        "Shift+F5",
        tip="Begin in the cell under the mouse or the keyboard cursor",
    )
    add(
        "play.pack",
        "Play the whole pack",
        partial(_play, workbench, whole_pack=True),
        "Ctrl+F5",
        tip="Play the levels in order, in the variants that suit your estimated skill",
    )
    add(
        "play.save_attempts",
        "Save playtest attempts…",
        log.save,
        section=30,
        tip="Write the wins and losses of your playtests as CSV, to calibrate a skill with",
        enabled=lambda: len(log) > 0,
    )
    button = QToolButton(workbench.window)
    button.setDefaultAction(play)
    button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    workbench.add_to_toolbar(button, 500)
    return log


def _play(workbench: Workbench, *, start: Cell | None = None, whole_pack: bool = False) -> None:
    def begin(_: object) -> None:
        from editor.features.playtest.mode import PlayMode

        PlayMode(workbench, start, whole_pack).begin()

    # The movement code imports numba, which would stall the window.
    workbench.jobs.start(
        _LOADING, lambda _: import_module("solver_core.playtest.game"), begin, needs_kernels=False
    )
