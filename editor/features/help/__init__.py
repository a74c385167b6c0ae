"""The Help menu: the manual, the command finder, the list of shortcuts and the version."""

from functools import partial
from importlib.metadata import version

from PySide6.QtWidgets import QMessageBox

from editor.features.help.finder import Command, Finder
from editor.shell.actions import MENUS, Action
from editor.shell.workbench import Workbench
from editor.widgets.turns import bring_up
from solver_core.runtime.job import Job

GESTURES = {
    "Pan": "Space+drag, middle button, wheel",
    "Zoom at the pointer": "Ctrl+wheel",
    "Draw a line from the last cell painted": "Shift+click",
    "Pick a tile, or remove with the tool in use": "Right-click, Backspace",
    "Capture a stamp": "Right-drag",
    "Add to the selection": "Shift+drag",
    "Copy the selection": "Ctrl+drag",
    "Move the keyboard cursor": "Arrows",
    "Move it 8 cells": "Ctrl+arrows",
    "Click at the keyboard cursor": "Enter",
    "Drag with the keyboard cursor": "Shift+arrows",
    "Take back a drag, or deselect": "Escape",
}


def install(workbench: Workbench) -> None:
    window = workbench.window

    def show_manual() -> None:
        work = partial(_prepare_manual, window.devicePixelRatioF())
        workbench.jobs.start("manual", work, lambda _: None, on_partial=show, needs_kernels=False)

    def show(_: object) -> None:
        from editor.features.help.manual import Manual

        bring_up(window.findChild(Manual) or Manual(workbench.theme, window))

    def find() -> None:
        levels = (
            Command(level.label, "Open level", run=partial(workbench.reveal, level.id))
            for level in workbench.document.pack.all_levels
        )
        Finder("Find a command or a level", [*commands(workbench), *levels], window).open()

    def list_shortcuts() -> None:
        gestures = (Command(text, "Canvas", keys) for text, keys in GESTURES.items())
        with_keys = (each._replace(available=True) for each in commands(workbench) if each.keys)
        Finder("Shortcuts", [*gestures, *with_keys], window).open()

    def about() -> None:
        QMessageBox.about(
            window,
            "About Leapcount",
            f"Leapcount {version('leapcount')}\n\nA level editor for 2D platformers that counts "
            "every character's winning paths as you paint.",
        )

    action = partial(workbench.add_action, menu="Help")
    action("help.manual", "Manual", show_manual, "F1", icon="info")
    action("help.find", "Find a command…", find, "Ctrl+Shift+P", icon="search")
    action("help.shortcuts", "Shortcuts", list_shortcuts, "Shift+F1")
    action("help.about", "About Leapcount", about, section=90)


def _prepare_manual(screen_ratio: float, job: Job) -> None:
    """Publishes once the first page is ready, and goes on with the others."""
    from editor.features.help import pages  # Spares the start-up a Markdown parser.

    for path in pages.pages():
        job.check()
        pages.prepare(path, screen_ratio)
        if path == pages.HOME:
            job.publish(path)


def commands(workbench: Workbench) -> list[Command]:
    """Every action, in the order of the menus."""
    table = workbench.actions
    table.refresh()

    def position(action: Action) -> tuple[int, str, int]:
        top = action.menu.partition("/")[0]
        return (*MENUS, "").index(top), action.menu, action.section

    return [
        Command(
            action.text,
            action.menu.replace("/", " ▸ "),
            action.keys_text,
            table[action.id].trigger,
            action.tip,
            table[action.id].isEnabled(),
        )
        for action in sorted(table, key=position)
    ]
