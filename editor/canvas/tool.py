"""What the canvas needs from whatever is handling its input."""

from dataclasses import dataclass

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QPainter

from editor.canvas.viewport import Viewport
from solver_core.model import Cell


@dataclass(frozen=True, slots=True)
class Pointer:
    """The mouse or the keyboard cursor. Its cell may lie outside the level."""

    cell: Cell
    modifiers: Qt.KeyboardModifier = Qt.KeyboardModifier.NoModifier

    @property
    def shift(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ShiftModifier)

    @property
    def control(self) -> bool:
        return bool(self.modifiers & Qt.KeyboardModifier.ControlModifier)


class Tool:
    """Turns gestures into edits. This base class ignores them."""

    right_drag: "Tool | None" = None
    """Takes the right button's presses and drags, in place of `right_click`."""

    def press(self, pointer: Pointer) -> None: ...

    def drag(self, pointer: Pointer) -> None: ...

    def release(self, pointer: Pointer) -> None: ...

    def right_click(self, pointer: Pointer) -> None: ...

    def cancel(self) -> None:
        """Escape was pressed: take back the gesture, if there is one."""

    def paint(self, painter: QPainter, view: Viewport) -> None:
        """Draw on top of every layer, in pixels."""


class Mode(Tool):
    """Takes over the canvas from the tools, as a playtest does. Zooming and panning go on."""

    hides_actors = True
    """The mode draws the enemies and the characters itself."""

    def wants_key(self, event: QKeyEvent) -> bool:
        """Whether this key comes to the mode, even if it is the shortcut of an action."""
        return False

    def key_press(self, event: QKeyEvent) -> None: ...

    def key_release(self, event: QKeyEvent) -> None: ...

    def focus_lost(self) -> None:
        """No release will come for the keys that are down."""

    def ended(self) -> None:
        """Called when `end_mode`, Escape, another mode or a choice of tool ends the mode."""
