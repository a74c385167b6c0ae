"""Play the open level, or the whole pack, on the canvas."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton

from editor.features import characters
from editor.features.playtest import ghosts
from editor.features.playtest.keyboard import KeyboardMode
from editor.features.playtest.log import PlayLog
from editor.shell.workbench import Workbench
from solver_core.model import Cell, Level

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


def play_draft(workbench: Workbench, level: Level, on_end: Callable[[], object]) -> None:
    """Play a level that is not in the pack. `on_end` is also called if it cannot be played."""
    cards = workbench.require(characters.install)

    def end() -> None:
        cards.show_draft(None)
        on_end()

    cards.show_draft(level)
    _play(workbench, draft=level, on_end=end)


def _play(
    workbench: Workbench,
    *,
    start: Cell | None = None,
    whole_pack: bool = False,
    draft: Level | None = None,
    on_end: Callable[[], object] = lambda: None,
) -> None:
    def begin(_: object) -> None:
        from editor.features.playtest.mode import PlayMode

        mode = PlayMode(workbench, start, whole_pack, draft)
        mode.begin()
        if workbench.canvas.mode is mode:
            workbench.canvas.mode_changed.connect(on_end, Qt.ConnectionType.SingleShotConnection)
        else:
            on_end()

    # The movement code imports numba, which would stall the window.
    workbench.jobs.start(
        _LOADING, lambda _: import_module("solver_core.playtest.game"), begin, needs_kernels=False
    )
