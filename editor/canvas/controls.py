"""Turns the canvas's mouse and key events into panning, zooming and the gestures of tools."""

from typing import Literal

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QNativeGestureEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractSpinBox, QApplication, QLineEdit

from editor.canvas.canvas import Canvas
from editor.canvas.tool import Pointer, Tool
from solver_core.model import Cell

_Key, _Button, _Modifier, _Type = Qt.Key, Qt.MouseButton, Qt.KeyboardModifier, QEvent.Type
_ARROWS: dict[int, Cell] = {
    _Key.Key_Left: (-1, 0),
    _Key.Key_Right: (1, 0),
    _Key.Key_Up: (0, -1),
    _Key.Key_Down: (0, 1),
}
_MODIFIER_KEYS: dict[int, Qt.KeyboardModifier] = {
    _Key.Key_Shift: _Modifier.ShiftModifier,
    _Key.Key_Control: _Modifier.ControlModifier,
    _Key.Key_Alt: _Modifier.AltModifier,
}
_ENTER = (_Key.Key_Return, _Key.Key_Enter)
_NOTCH = 120
_CTRL_STEP = 8
"""How many cells the keyboard cursor moves with Ctrl held."""

_DragSource = Literal["left", "right", "enter", "shift"]
_BUTTONS: dict[Qt.MouseButton, _DragSource] = {
    _Button.LeftButton: "left",
    _Button.RightButton: "right",
}


class Controls(QObject):
    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._held: tuple[_DragSource, Tool] | None = None
        self._mouse: QPointF | None = None
        self._space = False
        self._panning = False
        self._zoom_remainder = 0.0
        self._edge_scroll = QTimer(canvas, interval=16)
        self._edge_scroll.timeout.connect(self._scroll_towards_mouse)
        canvas.interrupted.connect(self._end_gesture)
        canvas.view_changed.connect(self._track)
        canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return self._key(event)
        if isinstance(event, QMouseEvent):
            self._mouse_event(event)
            return True
        if isinstance(event, QWheelEvent):
            self._wheel(event)
            return True
        if isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._zoom(event.value() * 5, event.position())
            return True
        if event.type() == _Type.Enter:
            self._take_focus()
        elif event.type() == _Type.Leave and not self._held:
            self._mouse = None
            self._canvas.set_hover(self._canvas.keyboard_cursor, _Modifier.NoModifier)
        elif event.type() == _Type.FocusOut:
            self._lose_focus()
        return False

    def _end_gesture(self) -> None:
        """End the gesture where it is."""
        held, self._held = self._held, None
        self._edge_scroll.stop()
        if held:
            held[1].release(self._pointer())
            self._canvas.update()

    def _track(self) -> None:
        """Update the hovered cell, and continue the drag if that cell has changed."""
        canvas, before = self._canvas, self._canvas.hover
        under_mouse = None if self._mouse is None else canvas.view.cell_at(self._mouse)
        canvas.set_hover(self._canvas.keyboard_cursor or under_mouse, canvas.modifiers)
        if self._held and canvas.hover != before:
            self._held[1].drag(self._pointer())

    def _pointer(self) -> Pointer:
        modifiers = self._canvas.modifiers
        if self._held and self._held[0] == "shift":
            modifiers = _Modifier.NoModifier
        return Pointer(self._canvas.hover or (0, 0), modifiers)

    def _hold(self, source: _DragSource, tool: Tool | None = None) -> None:
        if not self._held:
            self._canvas.camera.auto_frame = False
            self._held = source, tool or self._canvas.handler
            self._held[1].press(self._pointer())
            self._canvas.update()

    def _release(self, source: _DragSource) -> None:
        if self._held and self._held[0] == source:
            self._end_gesture()

    def _take_focus(self) -> None:
        """Without the focus, Space+drag would paint instead of pan after a click in a panel."""
        typing = isinstance(QApplication.focusWidget(), QLineEdit | QAbstractSpinBox)
        if self._canvas.isActiveWindow() and not typing:
            self._canvas.setFocus()

    def _lose_focus(self) -> None:
        self._end_gesture()
        self._space = self._panning = False
        self._show_cursor()
        self._canvas.set_hover(self._canvas.hover, _Modifier.NoModifier)
        if self._canvas.mode:
            self._canvas.mode.focus_lost()

    def _mouse_event(self, event: QMouseEvent) -> None:
        canvas, button = self._canvas, event.button()
        last, self._mouse = self._mouse, event.position()
        if self._held and self._held[0] not in _BUTTONS.values():
            return
        self._canvas.keyboard_cursor = None
        canvas.set_hover(canvas.hover, event.modifiers())
        if self._panning and last is not None:
            canvas.camera.pan(self._mouse.x() - last.x(), self._mouse.y() - last.y())
        self._track()
        if event.type() == _Type.MouseButtonRelease:
            self._panning = False
            if button in _BUTTONS:
                self._release(_BUTTONS[button])
        elif button == _Button.MiddleButton or (button == _Button.LeftButton and self._space):
            self._panning = True
        elif button == _Button.LeftButton:
            self._hold("left")
            self._edge_scroll.start()
        elif button == _Button.RightButton and canvas.handler.right_drag and not self._held:
            self._hold("right", canvas.handler.right_drag)
            self._edge_scroll.start()
        elif button == _Button.RightButton:
            self._right_click()
        self._show_cursor()

    def _right_click(self) -> None:
        if self._held:
            self._escape()
        else:
            self._canvas.handler.right_click(self._pointer())
            self._canvas.update()

    def _scroll_towards_mouse(self) -> None:
        if self._mouse is None:
            return
        view, level = self._canvas.view, self._canvas.level
        x, y = self._mouse.x(), self._mouse.y()
        end = view.point(level.width, level.height)
        across = _overshoot(x, view.width, view.left, end.x())
        down = _overshoot(y, view.height, view.top, end.y())
        if across or down:
            self._canvas.camera.pan(-across / 3, -down / 3)

    def _wheel(self, event: QWheelEvent) -> None:
        camera = self._canvas.camera
        self._mouse = event.position()
        if event.modifiers() & _Modifier.ControlModifier:
            self._zoom(event.angleDelta().y() / _NOTCH, event.position())
            return
        if not event.pixelDelta().isNull():
            camera.pan(event.pixelDelta().x(), event.pixelDelta().y())
            return
        x, y = event.angleDelta().x() * 0.75, event.angleDelta().y() * 0.75
        whole = camera.view.box(0, 0, camera.level.width, camera.level.height)
        nothing_above_or_below = whole.top() >= 0 and whole.bottom() <= camera.view.height
        if event.modifiers() & _Modifier.ShiftModifier or nothing_above_or_below:
            x, y = x + y, 0
        camera.pan(x, y)

    def _zoom(self, steps: float, around: QPointF) -> None:
        whole = int(self._zoom_remainder + steps)
        self._zoom_remainder += steps - whole
        if whole:
            self._canvas.camera.zoom_by(whole, around)

    def _key(self, event: QKeyEvent) -> bool:
        mode = self._canvas.mode
        if mode and mode.wants_key(event):
            if event.type() == _Type.KeyPress:
                mode.key_press(event)
            elif event.type() == _Type.KeyRelease:
                mode.key_release(event)
            event.accept()
            return True
        if event.type() == _Type.ShortcutOverride:
            return False
        key, down = event.key(), event.type() == _Type.KeyPress
        if key in _ARROWS:
            if down:
                self._step(_ARROWS[key], event.modifiers())
            return True
        return event.isAutoRepeat() or self._switch(key, down, event.modifiers())

    def _switch(self, key: int, down: bool, modifiers: Qt.KeyboardModifier) -> bool:
        canvas = self._canvas
        if flag := _MODIFIER_KEYS.get(key):
            if key == _Key.Key_Shift and not down:
                self._release("shift")
            canvas.set_hover(canvas.hover, modifiers | flag if down else modifiers & ~flag)
            if self._held:
                self._held[1].drag(self._pointer())
            return False
        if key == _Key.Key_Space:
            self._space = down
            self._show_cursor()
        elif key in _ENTER and not down:
            self._release("enter")
        elif key in _ENTER and canvas.hover:
            canvas.set_hover(canvas.hover, modifiers)
            self._hold("enter")
        elif key in (_Key.Key_Backspace, _Key.Key_Menu) and down and canvas.hover:
            self._right_click()
        elif key == _Key.Key_Escape and down:
            self._escape()
        else:
            return False
        return True

    def _escape(self) -> None:
        canvas = self._canvas
        if canvas.mode:
            canvas.end_mode()
        elif canvas.preview:
            canvas.show_preview(None)
        else:
            (self._held[1] if self._held else canvas.tool).cancel()
            self._end_gesture()
            canvas.update()

    def _step(self, direction: Cell, modifiers: Qt.KeyboardModifier) -> None:
        canvas, level = self._canvas, self._canvas.level
        x, y = canvas.hover or self._first_cell()
        step = _CTRL_STEP if modifiers & _Modifier.ControlModifier else 1
        if canvas.hover is None:
            step = 0
        elif modifiers & _Modifier.ShiftModifier:
            self._hold("shift")
        self._canvas.keyboard_cursor = (
            min(max(x + direction[0] * step, 0), level.width - 1),
            min(max(y + direction[1] * step, 0), level.height - 1),
        )
        self._track()
        canvas.camera.keep_in_view(*self._canvas.keyboard_cursor, 0.1)

    def _first_cell(self) -> Cell:
        canvas, start = self._canvas, self._canvas.level.start
        if start and canvas.view.visible(canvas.level).covers(start):
            return start
        return canvas.view.cell_at(canvas.camera.work_area.center())

    def _show_cursor(self) -> None:
        if self._panning:
            self._canvas.setCursor(Qt.CursorShape.ClosedHandCursor)
        elif self._space:
            self._canvas.setCursor(Qt.CursorShape.OpenHandCursor)
        else:
            self._canvas.unsetCursor()


def _overshoot(mouse: float, room: float, level_start: float, level_end: float) -> float:
    """How far the mouse is past an edge of the canvas that has more of the level behind it."""
    if mouse < 0 and level_start < 40:
        return max(mouse, -90)
    return min(mouse - room, 90) if mouse > room and level_end > room - 40 else 0
