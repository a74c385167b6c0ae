"""The interface that every map format implements."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from solver_core.errors import FileError
from solver_core.formats.maps.legends import Legend
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import Content, SourceFiles
from solver_core.model import Rect
from solver_core.runtime.job import Job


class NotALevelError(FileError):
    """A sound map that cannot be a level. In a folder or a world, it is left out with a note."""


class RuleMapError(NotALevelError):
    """A map that only serves its editor. No level is lost by leaving it out."""


@dataclass(slots=True)
class ImportContext:
    """What the readers of one import share."""

    job: Job = field(default_factory=Job)
    legend: Legend | None = None
    sources: SourceFiles = field(default_factory=SourceFiles)
    warnings: list[str] = field(default_factory=list)
    """About whole files. Those about one level go in `SourceMap.notes`."""
    failed_parts: dict[str, FileError] = field(default_factory=dict)
    """By `SourceMap.part`, the levels of the latest file that could not be read."""
    left_out: list[FileError] = field(default_factory=list)
    joins_worlds: bool = False
    has_worlds: bool = False
    """Some file that was read gives its levels positions."""
    only_part: str | None = None
    """The other levels of a file need not be read."""
    frames: Mapping[Path, Rect] = field(default_factory=dict)
    """The cells to read of these infinite maps, in place of those that hold something."""

    def leave_out(self, error: FileError) -> None:
        self.left_out.append(error)
        self.warnings.append(f"{error}, so it is left out")

    @property
    def skipped_levels(self) -> tuple[str, ...]:
        lost = (str(it) for it in self.left_out if not isinstance(it, RuleMapError))
        return tuple(dict.fromkeys(lost))

    @property
    def all_warnings(self) -> list[str]:
        return list(dict.fromkeys(self.sources.warnings + self.warnings))


class MapFormat(NamedTuple):
    name: str
    """For messages, in the plural: "Tiled maps"."""
    suffixes: tuple[str, ...]
    """Extensions to look for in a folder. Without any, a file is read only when it is named."""
    sniff: Callable[[Content], bool]
    read: Callable[[Path, Any, ImportContext], Iterable[SourceMap]]
    """Gets the content that `sniff` accepted."""
    lists_maps: bool = False
    """Its files only list other map files."""
    pick: Callable[[list[Path], ImportContext], list[Path]] = lambda files, _: files
    """Among its files in a folder, those that are levels for certain."""
    pick_doubtful: Callable[[list[Path], ImportContext], list[Path]] = lambda *_: []
    """Those to try when a folder holds nothing else."""
    why_skipped: str = ""
    """The note on a file that was not picked."""
