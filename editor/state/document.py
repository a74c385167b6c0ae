"""The open pack: its file, its history and the level being edited."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from solver_core.errors import InvalidValueError
from solver_core.formats.pack.writing import SizeGuard
from solver_core.model import Level, Pack
from solver_core.model.editing.packs import made_editable
from solver_core.model.limits import MAX_FILE_BYTES


@dataclass(frozen=True, slots=True)
class _Snapshot:
    pack: Pack
    level_id: str


@dataclass(frozen=True, slots=True)
class _UndoStep:
    text: str
    before: _Snapshot
    after: _Snapshot
    gesture: object


class Document(QObject):
    """Holds one immutable pack at a time, always with a level and a character in it.

    Packs share whatever an edit left alone, so history is simply a list of them.
    """

    changed = Signal()
    """The pack was edited, undone, redone or loaded."""
    level_changed = Signal()
    """`level` was edited, or a different one was opened."""
    level_opened = Signal()
    """A different level is open."""
    loaded = Signal()
    """A different file is open. Comes before the signals above."""
    file_changed = Signal()
    """`path` or `modified` may have changed."""
    refused = Signal(str)
    """An edit would have broken a rule or a limit, for this reason."""

    def __init__(self, pack: Pack, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.path: Path | None = None
        self.pack = made_editable(pack)
        self.level = self.pack.levels[0]
        self.previous: Pack | None = None
        """The pack before the last edit, undo or redo. It does not change during a drag."""
        self._saved: Pack | None = self.pack
        self._file_is_missing = False
        self._done: list[_UndoStep] = []
        self._undone: list[_UndoStep] = []
        self._far_from_limit: Pack | None = None
        """The latest pack that is known to be well under the limit on a file's size."""
        self.size_guard = SizeGuard()
        """Its first check of a large pack is slow, so a loader may supply one that has done it."""

    @property
    def modified(self) -> bool:
        return self._file_is_missing or (self.pack is not self._saved and self.pack != self._saved)

    @property
    def on_disk(self) -> Pack | None:
        """The pack as its file had it at the last load or save, if that is known."""
        return self._saved if self.path else None

    @property
    def undo_text(self) -> str | None:
        return self._done[-1].text if self._done else None

    @property
    def redo_text(self) -> str | None:
        return self._undone[-1].text if self._undone else None

    @property
    def redo_texts(self) -> list[str]:
        """Of all the steps that the next edit would make impossible to redo."""
        return [step.text for step in self._undone]

    def load(
        self, pack: Pack, path: Path | None = None, *, modified: bool = False, level_id: str = ""
    ) -> None:
        """Start again with `pack`. It does not ask about unsaved work."""
        self.pack = made_editable(pack)
        self.level = _find(self.pack, level_id) or self.pack.levels[0]
        self.path = path
        self.previous = None
        self._saved = None if modified else self.pack
        self._file_is_missing = False
        self._done.clear()
        self._undone.clear()
        self.loaded.emit()
        self.changed.emit()
        self.level_opened.emit()
        self.level_changed.emit()
        self.file_changed.emit()

    def mark_saved(self, path: Path, pack: Pack) -> None:
        """The file holds `pack`. Any edits that were made while it was written stay unsaved."""
        self.path = path
        self._saved = pack
        self._file_is_missing = False
        self.file_changed.emit()

    def set_file_missing(self, missing: bool) -> None:
        """Without its file the document is the only copy, so it counts as modified."""
        if missing != self._file_is_missing:
            self._file_is_missing = missing
            self.file_changed.emit()

    def open_level(self, level_id: str) -> None:
        """Show a level or a variant. This is not an undo step."""
        self._switch_to(_Snapshot(self.pack, level_id))

    def apply(
        self,
        text: str,
        change: Pack | Callable[[Pack], Pack],
        *,
        gesture: object = None,
        open_level: str | None = None,
    ) -> bool:
        """Make an undo step called `text`, and say whether the change was allowed.

        Give `change` as a function if it could pass a limit: it is then refused with its message.
        Successive changes with the same `gesture` merge into one step.
        """
        try:
            pack = made_editable(change if isinstance(change, Pack) else change(self.pack))
            if pack == self.pack:
                return True
            self._check_size(pack, gesture)
        except InvalidValueError as error:
            self.refused.emit(f"{text}: {error}")
            return False
        before = (
            self._done.pop().before
            if self._is_in_progress(gesture)
            else _Snapshot(self.pack, self.level.id)
        )
        after = _Snapshot(before.pack if pack == before.pack else pack, open_level or self.level.id)
        if after.pack is not before.pack:
            self._done.append(_UndoStep(text, before, after, gesture))
        self._undone.clear()
        self.previous = before.pack
        self._switch_to(after)
        return True

    def pack_before(self, gesture: object) -> Pack:
        """As it was when this gesture began, which is now unless it is in progress."""
        return self._done[-1].before.pack if self._is_in_progress(gesture) else self.pack

    def edit_level(
        self, text: str, change: Level | Callable[[Level], Level], *, gesture: object = None
    ) -> bool:
        """`apply` for a change to the open level."""
        return self.apply(
            text,
            lambda pack: pack.with_level(
                change if isinstance(change, Level) else change(self.level)
            ),
            gesture=gesture,
        )

    def rewrite_history(self, change: Callable[[Pack], Pack]) -> None:
        """Change the pack and every earlier and later one, for a fact that undo cannot alter."""
        changed: dict[int, Pack] = {}

        def rewritten(snapshot: _Snapshot) -> _Snapshot:
            if id(snapshot.pack) not in changed:
                changed[id(snapshot.pack)] = change(snapshot.pack)
            return replace(snapshot, pack=changed[id(snapshot.pack)])

        now = rewritten(_Snapshot(self.pack, self.level.id))
        self._done, self._undone = (
            [replace(it, before=rewritten(it.before), after=rewritten(it.after)) for it in steps]
            for steps in (self._done, self._undone)
        )
        self._switch_to(now)

    def abandon(self, gesture: object) -> None:
        """Take back an unfinished gesture, leaving nothing to redo."""
        if self._is_in_progress(gesture):
            self._switch_to(self._done.pop().before)

    def undo(self) -> None:
        if self._done:
            step = self._done.pop()
            self._undone.append(replace(step, gesture=None))
            self.previous = self.pack
            self._switch_to(step.before)

    def redo(self) -> None:
        if self._undone:
            self._done.append(self._undone.pop())
            self.previous = self.pack
            self._switch_to(self._done[-1].after)

    def _check_size(self, pack: Pack, gesture: object) -> None:
        # Measuring takes much of a frame, and no run of drags adds half of what a file may hold.
        is_drag = gesture is not None and self._far_from_limit is self.pack
        if is_drag or self.size_guard.size(pack) < MAX_FILE_BYTES / 2:
            self._far_from_limit = pack
        else:
            self.size_guard.check(pack)

    def _is_in_progress(self, gesture: object) -> bool:
        return gesture is not None and bool(self._done) and self._done[-1].gesture == gesture

    def _switch_to(self, snapshot: _Snapshot) -> None:
        old_pack, old_level = self.pack, self.level
        self.pack = snapshot.pack
        self.level = _find(self.pack, snapshot.level_id) or self._successor(old_pack, old_level)
        if self.pack is not old_pack:
            self.changed.emit()
            self.file_changed.emit()
        if self.level.id != old_level.id:
            self.level_opened.emit()
        if self.level is not old_level:
            self.level_changed.emit()

    def _successor(self, old_pack: Pack, gone: Level) -> Level:
        """The level to show when the open one has been deleted."""
        ids = [level.id for level in old_pack.levels]
        place = gone.variant_of or gone.id
        index = ids.index(place) if place in ids else 0
        return self.pack.levels[min(index, len(self.pack.levels) - 1)]


def _find(pack: Pack, level_id: str) -> Level | None:
    return next((level for level in pack.all_levels if level.id == level_id), None)
