"""The Edit menu's commands on the selection, and the Level menu's on rows and columns."""

from collections.abc import Callable
from functools import partial

from editor.features.painting.tools.toolbox import Toolbox
from editor.shell.workbench import Workbench
from solver_core.model import Level, Rect
from solver_core.model.editing import resizing
from solver_core.model.editing.shapes import clamped


def add_selection_actions(workbench: Workbench, toolbox: Toolbox) -> None:
    canvas, selector = workbench.canvas, toolbox.selector

    def editable() -> bool:
        return not (canvas.mode or canvas.preview)

    def selected() -> bool:
        return editable() and selector.selection is not None

    def selecting(run: Callable[[], None]) -> None:
        toolbox.use(selector)
        canvas.setFocus()
        run()

    def entity_deleter() -> Callable[[], None] | None:
        tools = (toolbox.routes, toolbox.portals, toolbox.springs, toolbox.checkpoints)
        return next((t.delete_selected for t in tools if canvas.tool is t and t.selected), None)

    def delete() -> None:
        (entity_deleter() or selector.delete)()

    edit = partial(workbench.add_action, menu="Edit", section=20, scope=canvas, enabled=selected)
    flip, choose = partial(edit, section=30), partial(edit, section=40)
    edit("edit.cut", "Cut", selector.cut, "Ctrl+X", icon="cut")
    edit("edit.copy", "Copy", selector.copy, "Ctrl+C", icon="copy")
    edit(
        "edit.paste",
        "Paste",
        partial(selecting, selector.paste),
        "Ctrl+V",
        icon="paste",
        scope=None,
        enabled=editable,
    )
    edit(
        "edit.delete",
        "Delete",
        delete,
        "Delete",
        icon="delete",
        enabled=lambda: selected() or (editable() and entity_deleter() is not None),
    )
    flip(
        "edit.flip_across",
        "Flip left to right",
        partial(selector.flip, vertically=False),
        "X",
        icon="flip_horizontal",
    )
    flip(
        "edit.flip_down",
        "Flip top to bottom",
        partial(selector.flip, vertically=True),
        "Y",
        icon="flip_vertical",
    )
    choose(
        "edit.select_all",
        "Select all",
        partial(selecting, selector.select_all),
        "Ctrl+A",
        enabled=editable,
    )
    choose("edit.select_none", "Select none", partial(selector.select, None), "Ctrl+Shift+A")


_Splice = Callable[[Level, Rect], Level]
_SPLICES: dict[str, tuple[str, _Splice]] = {
    "Insert columns": ("Ctrl+I", lambda level, at: resizing.insert_columns(level, at.x, at.width)),
    "Insert rows": ("Ctrl+Shift+I", lambda level, at: resizing.insert_rows(level, at.y, at.height)),
    "Delete columns": ("Ctrl+J", lambda level, at: resizing.delete_columns(level, at.x, at.width)),
    "Delete rows": ("Ctrl+Shift+J", lambda level, at: resizing.delete_rows(level, at.y, at.height)),
}


def add_row_and_column_actions(workbench: Workbench, toolbox: Toolbox) -> None:
    canvas, document = workbench.canvas, workbench.document

    def run(text: str, splice: _Splice) -> None:
        block = toolbox.selector.selection
        if block is None and canvas.hover:
            block = Rect(*clamped(document.level, canvas.hover), 1, 1)
        if block is None:
            toolbox.use(toolbox.selector)
            workbench.notices.post("refused", f"{text}: first select where, or point at the place")
        else:
            document.edit_level(text, lambda level: splice(level, block))

    for text, (shortcut, splice) in _SPLICES.items():
        workbench.add_action(
            f"level.{text.lower().replace(' ', '_')}",
            text,
            partial(run, text, splice),
            shortcut,
            menu="Level",
            section=70,
            tip="At the selection, or else at the pointer",
            enabled=lambda: not (canvas.mode or canvas.preview),
        )
