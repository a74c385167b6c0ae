"""Which keys a playtest takes from the editor, and what they mean."""

from abc import ABC, abstractmethod
from typing import Literal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from editor.canvas.tool import Mode

Command = Literal["go_on", "retry", "start_over", "pause", "pace", "character", "skip"]

_Key, _Modifier = Qt.Key, Qt.KeyboardModifier
_BUTTONS: dict[int, str] = {
    key: button
    for button, keys in {
        "LEFT": (_Key.Key_Left, _Key.Key_A),
        "RIGHT": (_Key.Key_Right, _Key.Key_D),
        "UP": (_Key.Key_Up, _Key.Key_W),
        "DOWN": (_Key.Key_Down, _Key.Key_S),
        "JUMP": (_Key.Key_Space, _Key.Key_Z, _Key.Key_K),
        "DASH": (_Key.Key_Shift, _Key.Key_X, _Key.Key_L),
    }.items()
    for key in keys
}
_COMMANDS: dict[int, Command] = {
    _Key.Key_Return: "go_on",
    _Key.Key_Enter: "go_on",
    _Key.Key_R: "retry",
    _Key.Key_Backspace: "start_over",
    _Key.Key_P: "pause",
    _Key.Key_T: "pace",
    _Key.Key_C: "character",
    _Key.Key_N: "skip",
}
_EDITING_KEYS = (*range(_Key.Key_A, _Key.Key_Z + 1), _Key.Key_Delete)
"""Swallowed, so that a slipped finger neither picks a tool nor changes the level."""
_CHORD = _Modifier.ControlModifier | _Modifier.AltModifier | _Modifier.MetaModifier


class KeyboardMode(Mode, ABC):
    """Shortcuts with Ctrl or Alt, the function keys and the digits stay the editor's."""

    @abstractmethod
    def button_down(self, button: str, key: int) -> None:
        """`button` is the name of a `Button`."""

    @abstractmethod
    def button_up(self, button: str, key: int) -> None: ...

    @abstractmethod
    def obey(self, command: Command) -> None: ...

    def wants_key(self, event: QKeyEvent) -> bool:
        if event.modifiers() & _CHORD and event.type() != QEvent.Type.KeyRelease:
            return False
        return any(event.key() in keys for keys in (_BUTTONS, _COMMANDS, _EDITING_KEYS))

    def key_press(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if button := _BUTTONS.get(event.key()):
            self.button_down(button, event.key())
        elif command := _COMMANDS.get(event.key()):
            self.obey(command)

    def key_release(self, event: QKeyEvent) -> None:
        if not event.isAutoRepeat() and (button := _BUTTONS.get(event.key())):
            self.button_up(button, event.key())
