"""The settings of the selected mover, portal, spring or checkpoint, sized for a narrow panel."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QGridLayout,
    QSizePolicy,
    QWidget,
)

from editor.features.painting.tools.checkpoints import CheckpointTool
from editor.features.painting.tools.portals import PortalTool
from editor.features.painting.tools.routes import RouteTool
from editor.features.painting.tools.springs import SpringTool
from editor.widgets import ElidedLabel, plain_label
from editor.widgets.controls import WholeNumberBox, compact_button
from solver_core.model import KEYS, Enemy, Tile, limits
from solver_core.phrasing import plural

_REPEATS = {"bounce": "To and fro", "loop": "Loop", "restart": "Restart"}
_DELAYS = {
    "wait": "Extra time at the first point and, going to and fro, at the last too",
    "gone": "How long it is absent before it restarts",
    "offset": "How far it has got when a play begins",
}


class EntityForm(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.grid = QGridLayout(self)
        self.grid.setContentsMargins(4, 2, 2, 0)
        self.grid.setSpacing(3)
        self.grid.setColumnStretch(1, 1)
        self.grid.setColumnStretch(2, 1)

    def add_row(self, name: str, *fields: QWidget) -> None:
        """One field fills the row, and two share it."""
        row = self.grid.rowCount()
        self.grid.addWidget(plain_label(name, self), row, 0)
        for column, field in enumerate(fields, 1):
            # The panel's width decides, so that a form never takes room from the canvas.
            field.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            field.setAccessibleName(field.accessibleName() or name)
            if isinstance(field, QDoubleSpinBox):
                field.setKeyboardTracking(False)
            self.grid.addWidget(field, row, column, 1, 3 - len(fields))

    def refresh(self) -> None:
        """Show the tool's settings."""


class RouteForm(EntityForm):
    def __init__(self, tool: RouteTool, parent: QWidget) -> None:
        super().__init__(parent)
        self._tool = tool
        self._shown: object = None
        self.columns = WholeNumberBox("Width", 1, limits.MAX_MOVER_WIDTH, self, prefix="W ")
        self.rows = WholeNumberBox("Height", 1, limits.MAX_MOVER_HEIGHT, self, prefix="H ")
        for box in (self.columns, self.rows):
            box.setToolTip(f"{box.accessibleName()}, in tiles")
        self.speed = QDoubleSpinBox(self, decimals=1, maximum=limits.MAX_ENEMY_SPEED)
        self.speed.setToolTip("Tiles a second")
        self.spiky = QCheckBox("Spiky", self)
        self.spiky.setAccessibleName("Spiky")
        self.spiky.setToolTip("Nobody can stomp on it")
        self.repeat = QComboBox(self)
        for key, label in _REPEATS.items():
            self.repeat.addItem(label, key)
        self.add_row("Size", self.columns, self.rows)
        self.add_row("Speed", self.speed, self.spiky)
        self.add_row("Repeat", self.repeat)
        self.seconds: dict[str, QDoubleSpinBox] = {}
        self.rounded: dict[str, ElidedLabel] = {}
        for key, tip in _DELAYS.items():
            seconds = self.seconds[key] = QDoubleSpinBox(self, maximum=10 * limits.MAX_DELAY)
            seconds.setToolTip(f"{tip}, in seconds")
            seconds.valueChanged.connect(partial(self._set_delay, key))
            self.rounded[key] = ElidedLabel(parent=self, role="muted")
            self.add_row(key.capitalize(), seconds, self.rounded[key])
        self.columns.valueChanged.connect(lambda width: tool.change(width=width))
        self.rows.valueChanged.connect(lambda height: tool.change(height=height))
        self.speed.valueChanged.connect(self._set_speed)
        self.spiky.clicked.connect(lambda: tool.change(spiky=self.spiky.isChecked()))
        self.repeat.currentIndexChanged.connect(
            lambda: tool.change(repeat=self.repeat.currentData())
        )

    def refresh(self) -> None:
        mover, shown = self._tool.settings, (self._tool.slot, self._tool.preset)
        is_another, self._shown = shown != self._shown, shown
        for box, length in ((self.columns, mover.width), (self.rows, mover.height)):
            with QSignalBlocker(box):
                box.setValue(length)
        with QSignalBlocker(self.speed), QSignalBlocker(self.repeat):
            self.speed.setValue(mover.speed)
            self.repeat.setCurrentIndex(self.repeat.findData(mover.repeat))
        self.spiky.setChecked(isinstance(mover, Enemy) and mover.spiky)
        for field in (self.rows, self.spiky):
            field.setEnabled(isinstance(mover, Enemy))
        for key, seconds in self.seconds.items():
            steps = getattr(mover, key)
            applies = mover.speed > 0 and (key != "gone" or mover.repeat == "restart")
            exact = steps / mover.speed if mover.speed else 0
            seconds.setEnabled(applies)
            seconds.setSingleStep(1 / (mover.speed or 1))
            # What was typed stays, so that it is rounded afresh when the speed changes.
            if is_another or self._steps(key, mover.speed) != steps:
                with QSignalBlocker(seconds):
                    seconds.setValue(exact)
            self.rounded[key].setText(f"= {round(exact, 2):g} s" if applies else "")
            self.rounded[key].setToolTip(f"Rounded to {plural(steps, 'step')} at this speed")

    def _steps(self, key: str, speed: float) -> int:
        least = 1 if key == "gone" else 0
        return min(max(int(self.seconds[key].value() * speed + 0.5), least), limits.MAX_DELAY)

    def _set_delay(self, key: str, _seconds: float) -> None:
        self._tool.change(**{key: self._steps(key, self._tool.settings.speed)})

    def _set_speed(self, speed: float) -> None:
        """The delays keep their length in seconds."""
        timed = (key for key, box in self.seconds.items() if speed and box.isEnabled())
        self._tool.change(speed=speed, **{key: self._steps(key, speed) for key in timed})


class PortalForm(EntityForm):
    def __init__(self, tool: PortalTool, parent: QWidget) -> None:
        super().__init__(parent)
        self._tool = tool
        self.entry = QComboBox(self)
        self.entry.addItems(["With up", "On touch"])
        self.entry.currentIndexChanged.connect(lambda index: tool.change(touch=bool(index)))
        self.add_row("Entered", self.entry)

    def refresh(self) -> None:
        with QSignalBlocker(self.entry):
            self.entry.setCurrentIndex(int((self._tool.selected or self._tool).touch))


class SpringForm(EntityForm):
    def __init__(self, tool: SpringTool, parent: QWidget) -> None:
        super().__init__(parent)
        self._tool = tool
        self.rows = WholeNumberBox("Rows thrown", 1, limits.MAX_SPRING_HEIGHT, self)
        self.rows.valueChanged.connect(tool.set_height)
        self.add_row("Rows thrown", self.rows)

    def refresh(self) -> None:
        with QSignalBlocker(self.rows):
            self.rows.setValue((self._tool.selected or self._tool).height)


class CheckpointForm(EntityForm):
    def __init__(self, tool: CheckpointTool, parent: QWidget) -> None:
        super().__init__(parent)
        self._tool = tool
        self.number = WholeNumberBox("Number", 1, 1, self)
        self.number.setToolTip("Its place in the order of play")
        self.number.valueChanged.connect(tool.renumber)
        self.add_row("Number", self.number)
        self.keys = {key: QCheckBox(Tile(key).label, self) for key in KEYS}
        for name, box in zip(("Holding", "", ""), self.keys.values(), strict=True):
            box.setAccessibleName(box.text())
            box.clicked.connect(self._set_keys)
            self.add_row(name, box)
        self.fit = compact_button("From the route", self)
        self.fit.setAccessibleName(self.fit.text())
        self.fit.setToolTip("Take its number and keys from the shortest route")
        self.fit.clicked.connect(tool.fit_selected)
        self.add_row("", self.fit)

    def refresh(self) -> None:
        tool, checkpoint = self._tool, self._tool.selected
        self.setEnabled(checkpoint is not None)
        with QSignalBlocker(self.number):
            self.number.setMaximum(max(len(tool.document.level.checkpoints), 1))
            self.number.setValue(tool.slot[1] + 1 if tool.slot else 1)
        for key, box in self.keys.items():
            box.setChecked(checkpoint is not None and key in checkpoint.keys)

    def _set_keys(self) -> None:
        self._tool.change(keys="".join(key for key, box in self.keys.items() if box.isChecked()))
