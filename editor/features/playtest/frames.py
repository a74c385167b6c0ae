"""The frame timer of an animation."""

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

_LONGEST_FRAME = 0.1
"""Seconds. When the machine stalls for longer, the game does not skip ahead."""


class FrameTimer(QObject):
    passed = Signal(float)
    """The seconds since the last frame."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._since = QElapsedTimer()
        self._timer = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._emit_frame)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def run(self, running: bool) -> None:
        if not running:
            self._timer.stop()
        elif not self.running:
            self._since.start()
            self._timer.start()

    def _emit_frame(self) -> None:
        seconds = self._since.nsecsElapsed() / 1e9
        self._since.start()
        self.passed.emit(min(seconds, _LONGEST_FRAME))
