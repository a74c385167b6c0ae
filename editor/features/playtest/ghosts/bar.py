"""The controls of the ghosts' replay, with the time slider."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QSlider, QWidget

from editor.features.playtest.ghosts.replay import Replay
from editor.shell.workbench import Workbench
from editor.widgets import icon, plain_label
from editor.widgets.controls import icon_button
from editor.widgets.layouts import row

_KINDS = {"shortest": "Shortest win", "safest": "Safest win", "crowd": "Crowd"}


class GhostBar(QWidget):
    def __init__(self, replay: Replay, workbench: Workbench) -> None:
        super().__init__(workbench.window)
        self._replay, self._canvas = replay, workbench.canvas
        self.pause = icon_button("pause", "Pause", self)
        self.kinds = QComboBox(self)
        self.kinds.setAccessibleName("What the ghosts show")
        for kind, text in _KINDS.items():
            self.kinds.addItem(text, kind)
        self.kinds.setToolTip("The safest win and the crowd are those of the shown skill")
        self.reroll = icon_button("retry", "Another crowd", self)
        self.race = QCheckBox("Race all", self)
        self.race.setToolTip("Every character at once, in real seconds")
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setAccessibleName("Time")
        self.slider.setToolTip("Comma and full stop step back and on by one tick")
        self.time = plain_label(parent=self, role="muted")
        self.time.setMinimumWidth(
            self.fontMetrics().horizontalAdvance("tick 000 · 00.00 of 00.0 s")
        )
        self.follow = QCheckBox("Follow", self)
        self.follow.setToolTip("Keep the ghosts in view")
        self.leave = icon_button("close", "Hide the ghosts (F6)", self)

        controls = self.pause, self.kinds, self.reroll, self.race, (self.slider, 1), self.time
        row(*controls, self.follow, self.leave, on=self, margins=(4, 2, 4, 2))

        self.pause.clicked.connect(lambda: replay.play(not replay.playing))
        self.kinds.activated.connect(lambda: replay.choose(kind=self.kinds.currentData()))
        self.reroll.clicked.connect(lambda: replay.choose(seed=replay.choice.seed + 1))
        self.race.clicked.connect(lambda race: replay.choose(race=race))
        self.slider.valueChanged.connect(replay.pause_at)
        self.slider.sliderPressed.connect(lambda: replay.play(False))
        self.follow.clicked.connect(replay.follow)
        self.leave.clicked.connect(lambda: replay.show(False))
        replay.changed.connect(self._show_choice)
        replay.moved.connect(self._show_time)
        self.hide()

    def _show_choice(self) -> None:
        replay = self._replay
        if not replay.shown and self.isAncestorOf(self.window().focusWidget()):
            self._canvas.setFocus()
        self.setVisible(replay.shown)
        text = "Pause" if replay.playing else "Play"
        self.pause.setIcon(icon(text.lower()))
        self.pause.setToolTip(f"{text} (Ctrl+F6)")
        self.pause.setAccessibleName(text)
        self.kinds.setCurrentIndex(self.kinds.findData(replay.choice.kind))
        self.reroll.setVisible(replay.choice.kind == "crowd")
        self.race.setChecked(replay.choice.race)
        self.follow.setChecked(replay.following)
        self._show_time()

    def _show_time(self) -> None:
        replay = self._replay
        with QSignalBlocker(self.slider):
            self.slider.setMaximum(replay.last_tick)
            self.slider.setPageStep(replay.speed)
            self.slider.setValue(replay.tick)
        query = replay.query
        time = f"tick {replay.tick:,} · {replay.tick / replay.speed:.2f} of {replay.duration:.1f} s"
        if query.stopped or query.error:
            time += f" · ghosts {query.note or 'failed'}"
        self.time.setText(time if replay.last_tick or query.value else query.note or "failed")
