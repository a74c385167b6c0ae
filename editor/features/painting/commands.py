"""The Edit menu's commands on the selection, and the Level menu's on rows and columns."""

from collections.abc import Callable, Sequence
from functools import partial

from editor.features.painting.tools.toolbox import Toolbox
from editor.shell.workbench import Workbench
from solver_core.model import Level, Rect
from solver_core.model.editing import clips, resizing
from solver_core.model.editing.shapes import clamped, runs
from solver_core.phrasing import listed, plural


def add_selection_actions(workbench: Workbench, toolbox: Toolbox) -> None:
    canvas, selector = workbench.canvas, toolbox.selector

    def editable() -> bool:
        return not (canvas.mode or canvas.preview)

    def selected() -> bool:
        return editable() and bool(selector.selection)

    def selecting(run: Callable[[], None]) -> None:
        toolbox.use(selector)
        canvas.setFocus()
        run()

    def entity_deleter() -> Callable[[], None] | None:
        tools = (toolbox.routes, toolbox.portals, toolbox.springs, toolbox.checkpoints)
        return next((t.delete_selected for t in tools if canvas.tool is t and t.selected), None)

    def delete() -> None:
        (entity_deleter() or selector.delete)()

    def mirror(*, vertically: bool) -> None:
        if toolbox.stamp:
            toolbox.state.use_stamp(clips.flipped(toolbox.stamp, vertically=vertically))
        else:
            selector.flip(vertically=vertically)

    edit = partial(workbench.add_action, menu="Edit", section=20, scope=canvas, enabled=selected)
    flip = partial(
        edit, section=30, enabled=lambda: selected() or (editable() and bool(toolbox.stamp))
    )
    choose = partial(edit, section=40)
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
        "edit.paste_opaque",
        "Paste with empty cells",
        partial(selecting, partial(selector.paste, opaque=True)),
        "Ctrl+Shift+V",
        tip="The block's empty cells erase what is under them",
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
        partial(mirror, vertically=False),
        "X",
        icon="flip_horizontal",
    )
    flip(
        "edit.flip_down",
        "Flip top to bottom",
        partial(mirror, vertically=True),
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
    choose("edit.select_none", "Select none", selector.select, "Ctrl+Shift+A")


_Splice = Callable[[Level, int, int], Level]
_SPLICES: dict[str, tuple[str, int, _Splice]] = {
    "Insert columns": ("Ctrl+I", 0, resizing.insert_columns),
    "Insert rows": ("Ctrl+Shift+I", 1, resizing.insert_rows),
    "Delete columns": ("Ctrl+J", 0, resizing.delete_columns),
    "Delete rows": ("Ctrl+Shift+J", 1, resizing.delete_rows),
}
"""Each with its shortcut and its axis."""


def _spliced(parts: Sequence[Rect], axis: int, splice: _Splice, level: Level) -> Level:
    lines = (part[axis] + n for part in parts for n in range(part[axis + 2]))
    for run in reversed(runs(lines)):
        level = splice(level, run.start, len(run))
    return level


def add_row_and_column_actions(workbench: Workbench, toolbox: Toolbox) -> None:
    canvas, document = workbench.canvas, workbench.document

    def run(text: str, axis: int, splice: _Splice) -> None:
        parts = toolbox.selector.selection
        if not parts and canvas.hover:
            parts = (Rect(*clamped(document.level, canvas.hover), 1, 1),)
        if not parts:
            toolbox.use(toolbox.selector)
            workbench.notices.post("refused", f"{text}: first select where, or point at the place")
        else:
            before = document.level
            document.edit_level(text, partial(_spliced, parts, axis, splice))
            if lost := resizing.lost_entities(before, document.level):
                gone = listed([plural(count, noun) for noun, count in lost.items()])
                workbench.say(f"This also removed {gone}. Undo takes it back.")

    for text, (shortcut, axis, splice) in _SPLICES.items():
        workbench.add_action(
            f"level.{text.lower().replace(' ', '_')}",
            text,
            partial(run, text, axis, splice),
            shortcut,
            menu="Level",
            section=70,
            tip="At the selection, or else at the pointer",
            enabled=lambda: not (canvas.mode or canvas.preview),
        )
