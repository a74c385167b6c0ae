"""The one interface behind which every format is recognised and read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from solver_core.formats.maps.legends import Legend
from solver_core.formats.maps.scene import SourceMap
from solver_core.formats.maps.sources import Content, Sources
from solver_core.runtime.job import Job


@dataclass(slots=True)
class Reading:
    """What the readers of one import share."""

    job: Job = field(default_factory=Job)
    legend: Legend | None = None
    sources: Sources = field(default_factory=Sources)
    warnings: list[str] = field(default_factory=list)
    """About whole files. What concerns one level goes in its scene's notes."""


class MapFormat(NamedTuple):
    suffixes: tuple[str, ...]
    """Of the files worth a look in a folder."""
    sniff: Callable[[Content], bool]
    read: Callable[[Path, Any, Reading], Iterable[SourceMap]]
    """Gets the content that `sniff` accepted."""
