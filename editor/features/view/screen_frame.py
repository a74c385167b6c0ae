"""A frame of the game's screen, which shows what a player at the pointer could see."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QDoubleSpinBox

from editor.canvas.canvas import TOOL_Z, Canvas
from editor.canvas.marks import caption, outline
from editor.canvas.viewport import Viewport
from editor.shell.workbench import Workbench
from editor.widgets import faded, plain_label
from editor.widgets.edit_dialog import EditDialog
from solver_core.model import Pack
from solver_core.model.editing.screen import screen_of, with_screen
from solver_core.model.limits import MAX_SIDE

_SETTING = "screen_frame"
_USUAL = 20, 11.25


class ScreenDialog(EditDialog):
    def __init__(self, workbench: Workbench) -> None:
        super().__init__(workbench.document, workbench.window, "Screen size")
        hint = "The game's resolution divided by its tile size: 320 × 180 at 16 is 20 × 11.25."
        self.form.addRow(plain_label(hint, self, role="muted", wrap=True))
        self.sides = []
        size = screen_of(workbench.document.pack) or _USUAL
        for name, length in zip(("&Width", "&Height"), size, strict=True):
            box = QDoubleSpinBox(self, minimum=1, maximum=MAX_SIDE, suffix=" tiles")
            box.setValue(length)
            self.form.addRow(name, box)
            self.sides.append(box)
        self.sides[0].setFocus()
        self.sides[0].selectAll()

    def edited(self, pack: Pack) -> Pack:
        return with_screen(pack, *(box.value() for box in self.sides))


class ScreenFrame:
    def __init__(self, workbench: Workbench) -> None:
        self._workbench = workbench
        self._wanted = bool(workbench.settings.value(_SETTING, True, bool))
        workbench.canvas.add_layer(self._paint, TOOL_Z - 1)

    def is_shown(self) -> bool:
        return self._wanted and screen_of(self._workbench.document.pack) is not None

    def toggle(self) -> None:
        if screen_of(self._workbench.document.pack):
            self._show(not self._wanted)
        else:
            self.ask_size()

    def ask_size(self) -> None:
        dialog = ScreenDialog(self._workbench)
        dialog.accepted.connect(lambda: self._show(True))
        dialog.open()

    def _show(self, wanted: bool) -> None:
        self._wanted = wanted
        self._workbench.settings.setValue(_SETTING, wanted)
        self._workbench.actions.refresh()
        self._workbench.canvas.update()

    def _paint(self, painter: QPainter, view: Viewport) -> None:
        if self._wanted and (size := screen_of(self._workbench.document.pack)):
            canvas, outside = self._workbench.canvas, QPainterPath()
            box = view.box(*frame_corner(canvas, *size), *size)
            outside.addRect(QRectF(canvas.rect()))
            outside.addRect(box)
            painter.fillPath(outside, faded("black", 0.18))
            outline(painter, box, canvas.theme.colours.text)
            caption(painter, QPointF(box.center().x(), box.top()), f"{size[0]:g} × {size[1]:g}")


def frame_corner(canvas: Canvas, width: float, height: float) -> tuple[float, float]:
    """Centred on the player, the pointer or the start, and stopped by the level's edges."""
    level = canvas.level
    x, y = (canvas.followed if canvas.mode else canvas.hover) or level.start or (0, 0)
    left = max(min(x + 0.5 - width / 2, level.width - width), 0)
    # A level that is lower than the screen stands on its bottom edge.
    top = min(max(y + 0.5 - height / 2, 0), level.height - height)
    return left, top
