"""The interface that every map format implements."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from solver_core.formats.maps.legends import Legend
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import Content, SourceFiles
from solver_core.runtime.job import Job


@dataclass(slots=True)
class ImportContext:
    """What the readers of one import share."""

    job: Job = field(default_factory=Job)
    legend: Legend | None = None
    sources: SourceFiles = field(default_factory=SourceFiles)
    warnings: list[str] = field(default_factory=list)
    """About whole files. Those about one level go in `SourceMap.notes`."""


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
