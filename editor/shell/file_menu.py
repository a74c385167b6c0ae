"""The File menu, and undo and redo."""

from functools import partial

from PySide6.QtWidgets import QMenu

from editor.shell.files.files import Files
from editor.shell.files.opening import samples
from editor.shell.workbench import Workbench
from editor.widgets import menu_text


def add_file_actions(workbench: Workbench) -> None:
    files, document = workbench.files, workbench.document
    opening = partial(workbench.add_action, menu="File", section=10)
    saving = partial(workbench.add_action, menu="File", section=20)
    opening("file.new", "New pack", files.new, "Ctrl+N", icon="new")
    opening("file.open", "Open…", files.choose_and_open, "Ctrl+O", icon="open")
    recent = workbench.actions.menu("File/Open recent", 10)
    recent.aboutToShow.connect(partial(_list_recent, recent, files))
    for path in samples():
        run, text = partial(files.open, [path]), path.stem.capitalize()
        opening(f"file.sample.{path.stem}", text, run, menu="File/Open sample")
    saving("file.save", "Save", files.save, "Ctrl+S", icon="save", toolbar=10)
    saving("file.save_as", "Save as…", files.save_as, "Ctrl+Shift+S")
    saving(
        "file.revert",
        "Revert to saved",
        files.revert,
        tip="Read the file again. This can be undone",
        enabled=lambda: document.path is not None,
    )
    saving("file.quit", "Quit", workbench.window.close, "Ctrl+Q", section=99)


def add_history_actions(workbench: Workbench) -> None:
    document = workbench.document
    history = partial(workbench.add_action, menu="Edit", section=10)
    undo = history(
        "edit.undo",
        "Undo",
        document.undo,
        "Ctrl+Z",
        icon="undo",
        enabled=lambda: document.undo_text is not None,
        toolbar=100,
    )
    redo = history(
        "edit.redo",
        "Redo",
        document.redo,
        ("Ctrl+Y", "Ctrl+Shift+Z"),
        icon="redo",
        enabled=lambda: document.redo_text is not None,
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
