"""Counts what really happened in the window, whatever the monkey meant to do."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from solver_core.formats.pack import dump_pack

_OF_A_PACK = ("characters", "skills", "target", "variants")
_OF_A_LEVEL = ("name", "rows", "height", "start", "enemies", "locks")


class EventRecorder:
    def __init__(self, workbench):
        self._workbench, self._document = workbench, workbench.document
        self.tally = Counter()
        self._note_load()
        self._document.loaded.connect(self._note_load)
        self._document.changed.connect(self._note_change)
        self._document.level_opened.connect(partial(self.note, "level switch"))
        workbench.canvas.mode_changed.connect(self._note_canvas)
        workbench.canvas.preview_changed.connect(self._note_canvas)
        for action in workbench.actions:
            workbench.actions[action.id].triggered.connect(
                lambda *_, kind=f"action {action.id}": self.note(kind)
            )
        self._start_job, workbench.jobs.start = workbench.jobs.start, self._watch_job

    def note(self, kind):
        self.tally[kind] += 1

    def situations(self):
        """What is under way, for an edit to interrupt."""
        workbench = self._workbench
        found = {
            "drag": QGuiApplication.mouseButtons() & Qt.MouseButton.LeftButton,
            "playtest": workbench.canvas.mode,
            "preview": workbench.canvas.preview,
            "job": workbench.jobs.titled(),
        }
        return [name for name, present in found.items() if present]

    def _note_load(self):
        self._pack = self._document.pack
        self.first_bytes = dump_pack(self._pack)
        self.note("load")

    def _note_change(self):
        old, new = self._pack, self._document.pack
        self._pack = new
        if old is new:
            return
        self.note("change")
        for name in _OF_A_PACK:
            if getattr(old, name) != getattr(new, name):
                self.note(f"change of {name}")
        if len(old.levels) != len(new.levels):
            self.note("level added" if len(old.levels) < len(new.levels) else "level removed")
        before = {level.id: level for level in old.all_levels}
        for level in new.all_levels:
            for name in _OF_A_LEVEL:
                if getattr(before.get(level.id, level), name) != getattr(level, name):
                    self.note(f"change of {name}")

    def _note_canvas(self):
        for name in {"playtest", "preview"} & set(self.situations()):
            self.note(name)

    def _watch_job(self, key, work, on_done, **options):
        kind = "export" if key.lower().startswith("export") else key
        on_cancel = options.pop("on_cancel", None)

        def done(value):
            self.note(f"{kind} done")
            on_done(value)

        def cancelled():
            self.note(f"{kind} cancelled")
            if on_cancel:
                on_cancel()

        self._start_job(key, work, done, on_cancel=cancelled, **options)
