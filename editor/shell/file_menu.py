"""The File menu, and undo and redo."""

from functools import partial

from PySide6.QtWidgets import QMenu

from editor.shell.actions import Action
from editor.shell.files.files import Files
from editor.shell.files.opening import samples
from editor.shell.workbench import Workbench
from editor.widgets import menu_text


def add_file_actions(workbench: Workbench) -> None:
    files, document, add = workbench.files, workbench.document, workbench.add_action
    opening = partial(Action, menu="File", section=10)
    saving = partial(Action, menu="File", section=20)
    add(opening("file.new", "New pack", files.new, shortcut="Ctrl+N", icon="new"))
    add(opening("file.open", "Open…", files.choose_and_open, shortcut="Ctrl+O", icon="open"))
    recent = workbench.actions.menu("File/Open recent", 10)
    recent.aboutToShow.connect(partial(_list_recent, recent, files))
    for path in samples():
        run, text = partial(files.open, [path]), path.stem.capitalize()
        add(opening(f"file.sample.{path.stem}", text, run, menu="File/Open sample"))
    add(saving("file.save", "Save", files.save, shortcut="Ctrl+S", icon="save"), toolbar=10)
    add(saving("file.save_as", "Save as…", files.save_as, shortcut="Ctrl+Shift+S"))
    add(
        saving(
            "file.revert",
            "Revert to saved",
            files.revert,
            tip="Read the file again. This can be undone",
            enabled=lambda: document.path is not None,
        )
    )
    add(saving("file.quit", "Quit", workbench.window.close, shortcut="Ctrl+Q", section=99))


def add_history_actions(workbench: Workbench) -> None:
    document = workbench.document
    history = partial(Action, menu="Edit", section=10)
    undo = workbench.add_action(
        history(
            "edit.undo",
            "Undo",
            document.undo,
            shortcut="Ctrl+Z",
            icon="undo",
            enabled=lambda: document.undo_text is not None,
        ),
        toolbar=100,
    )
    redo = workbench.add_action(
        history(
            "edit.redo",
            "Redo",
            document.redo,
            shortcut=("Ctrl+Y", "Ctrl+Shift+Z"),
            icon="redo",
            enabled=lambda: document.redo_text is not None,
        ),
        toolbar=110,
    )

    def name_steps() -> None:
        for action, verb, step in (
            (undo, "Undo", document.undo_text),
            (redo, "Redo", document.redo_text),
        ):
            action.setText(menu_text(f"{verb} {step[:1].lower()}{step[1:60]}" if step else verb))

    document.changed.connect(name_steps)


def _list_recent(menu: QMenu, files: Files) -> None:
    menu.clear()
    paths = files.recent.paths()
    for path in paths:
        entry = menu.addAction(menu_text(f"{path.name}  —  {path.parent}"))
        entry.triggered.connect(lambda *_, path=path: files.open([path]))
    menu.addSeparator()
    clear = menu.addAction("Clear the list")
    clear.setEnabled(bool(paths))
    clear.triggered.connect(lambda: files.recent.clear())
