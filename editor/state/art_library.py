"""The games' art for linked levels: loaded in the background when a view asks, and kept a while."""

from collections import OrderedDict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import partial
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from editor.state.jobs import JobRunner
from editor.state.tasks import reading
from solver_core.formats.importer.baseline import can_have_art
from solver_core.formats.importer.linking import has_changed
from solver_core.model import Level, Pack
from solver_core.runtime.job import Job

if TYPE_CHECKING:
    from solver_core.game_art.art import GameArt, LoadedArt

MAX_BYTES = 256 << 20
"""Past this, the art that was used longest ago is dropped. That of the open level never is."""
_MOST_AT_ONCE = 12
_revisions = count(1)

_Key = tuple[str, str, str]


class ArtView(StrEnum):
    """In the order in which one key goes through them."""

    ART = "The game's art"
    BOTH = "Meanings over the art"
    MEANINGS = "Meanings"


@dataclass(slots=True)
class _Shelf:
    loaded: "LoadedArt"
    revision: int = field(default_factory=lambda: next(_revisions))
    is_due: bool = False
    """It is outdated or was dropped, so it is loaded again when it is next asked for."""
    as_written: "GameArt | None" = None


class ArtLibrary(QObject):
    changed = Signal()
    """Some art arrived or became outdated, or the view was switched."""

    def __init__(self, jobs: JobRunner, pack: Pack, parent: QObject) -> None:
        super().__init__(parent)
        self.jobs, self._pack, self._job = jobs, pack, f"art {next(_revisions)}"
        self.view = ArtView.ART
        self._shelves: OrderedDict[_Key, _Shelf] = OrderedDict()
        self._wanted: dict[_Key, Level] = {}
        self._open: _Key | None = None
        self._timer = jobs.timer(0, self._load_wanted)
        self.destroyed.connect(self._timer.deleteLater)

    @property
    def files(self) -> set[Path]:
        return {path for shelf in self._shelves.values() for path in shelf.loaded.stamps}

    def show(self, view: ArtView) -> None:
        self.view = view
        self.changed.emit()

    def loaded(self, level: Level, *, is_open: bool = False) -> "LoadedArt | None":
        """The latest, if any. `changed` tells when there is something newer."""
        if not (key := _key_of(level)):
            return None
        self._open = key if is_open else self._open
        if shelf := self._shelves.get(key):
            self._shelves.move_to_end(key)
        if (not shelf or shelf.is_due) and key not in self._wanted:
            self._wanted[key] = level
            self._timer.start()
        return shelf.loaded if shelf else None

    def to_draw(self, level: Level, *, is_open: bool = False) -> "GameArt | None":
        """None while our own tiles are to be drawn instead."""
        loaded = None if self.view is ArtView.MEANINGS else self.loaded(level, is_open=is_open)
        if not (loaded and loaded.drawable and (key := _key_of(level))):
            return None
        return self._shelves[key].as_written or loaded.drawable

    def show_as_written(self, level: Level, art: "GameArt | None") -> None:
        """Draw the source as it would be after a write-back, until it is next loaded."""
        if (key := _key_of(level)) and (shelf := self._shelves.get(key)):
            shelf.as_written, shelf.revision = art, next(_revisions)
            self.changed.emit()

    def revision(self, level: Level) -> int:
        """It changes whenever `to_draw` is worth asking again, and loads nothing."""
        if self.view is ArtView.MEANINGS or not (key := _key_of(level)):
            return 0
        return self._shelves[key].revision if key in self._shelves else -1

    def use_pack(self, pack: Pack) -> None:
        """What a picture stands for depends on the pack's mapping."""
        old, self._pack = self._pack, pack
        if old.mapping != pack.mapping:
            self.jobs.cancel(self._job)
            self._wanted.clear()
            self._outdate(list(self._shelves))

    def check_files(self) -> None:
        known = {key: shelf.loaded.stamps for key, shelf in self._shelves.items()}
        self.jobs.start(
            f"{self._job} check",
            lambda _: [key for key, stamps in known.items() if has_changed(stamps)],
            self._outdate,
            needs_kernels=False,
        )

    def forget(self) -> None:
        self._timer.stop()
        self.jobs.cancel(self._job)
        self.jobs.cancel(f"{self._job} check")
        self._shelves.clear()
        self._wanted.clear()

    def _outdate(self, keys: list[_Key]) -> None:
        for shelf in filter(None, map(self._shelves.get, keys)):
            shelf.is_due, shelf.revision = True, next(_revisions)
        if keys:
            self.changed.emit()

    def _load_wanted(self) -> None:
        if not self._wanted or self.jobs.is_running(self._job):
            return
        keys = list(reversed(self._wanted))
        if self._open in self._wanted:  # It goes first, and waits for no other file.
            others = (it for it in keys if it != self._open and it[0] == self._open[0])
            keys = [self._open, *others]
        levels = {self._wanted[key].id: self._wanted[key] for key in reversed(keys[:_MOST_AT_ONCE])}
        pack = replace(self._pack, levels=tuple(reversed(levels.values())), variants=())
        self.jobs.start(
            self._job,
            partial(_load, pack),
            lambda _: self._timer.start(),
            on_partial=lambda found: self._take(*found),
            on_error=partial(self._fail, pack.levels),
            needs_kernels=False,
        )

    def _fail(self, levels: Sequence[Level], error: Exception) -> None:
        """They are not tried again at every frame, and other levels still load."""
        from solver_core.game_art.art import LoadedArt

        for key in map(_key_of, levels):
            if key and key in self._wanted:
                self._take(key, LoadedArt(None, {}, "it could not be read"))
        self._timer.start()
        self.jobs.failed.emit("Cannot draw the game's art", error)

    def _take(self, key: _Key, loaded: "LoadedArt") -> None:
        self._wanted.pop(key, None)
        if loaded.error and (old := self._shelves.get(key)) and old.loaded.art:
            # As with the level itself, what was last read stays while the source is unreadable.
            loaded = old.loaded._replace(stamps=loaded.stamps)
        self._shelves[key] = _Shelf(loaded)
        self._shelves.move_to_end(key)
        for other, shelf in self._shelves.items():
            if other not in (key, self._open) and shelf.loaded.art:
                if self._bytes() <= MAX_BYTES:
                    break
                shelf.loaded = shelf.loaded._replace(art=None)
                shelf.is_due, shelf.as_written = True, None
        self.changed.emit()

    def _bytes(self) -> int:
        images = {image for art in self._kept() for image in art.images.values()}
        return sum(it.nbytes for it in self._kept()) + sum(it.pixels.nbytes for it in images)

    def _kept(self) -> Iterator["GameArt"]:
        return filter(
            None, (art for it in self._shelves.values() for art in (it.loaded.art, it.as_written))
        )


def _key_of(level: Level) -> _Key | None:
    if level.source and can_have_art(level):
        return level.source.path, level.source.part, level.id
    return None


def _load(pack: Pack, job: Job) -> None:
    from solver_core.game_art.art import loaded_art
    from solver_core.game_art.describing import describe_linked

    paths = {Path(level.source.path) for level in pack.levels if level.source}
    described = reading(partial(describe_linked, pack), paths)(job)
    for level in pack.levels:
        job.publish((_key_of(level), loaded_art(described.pop(level.id), job)))
