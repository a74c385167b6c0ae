"""Finds the level files among paths and folders, and hands each to its format."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from natsort import natsorted, ns

from solver_core.errors import FileError
from solver_core.formats.disk import StrPath, read_text
from solver_core.formats.importer.known_formats import FORMAT_NAMES, FORMATS, SUFFIXES
from solver_core.formats.maps.map_format import ImportContext, MapFormat
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import absolute, errors_at
from solver_core.formats.text.reader import fitting_legends, is_prose
from solver_core.model import limits

_PACK_HEADER = re.compile(r'"format"\s*:\s*"leapcount-pack"')


def is_pack_file(path: StrPath) -> bool:
    """Whether to open the file as a pack, rather than import it. It need not be valid."""
    path = Path(path)
    try:
        if path.suffix.lower() == ".leap":
            return not path.is_dir()
        if path.suffix.lower() in set(SUFFIXES) - {".json"} or path.is_dir():
            return False
        # A pipe can be read only once.
        return path.is_fifo() or bool(_PACK_HEADER.search(read_text(path)))
    except (FileError, OSError):
        return False


def read_maps(paths: Sequence[Path], context: ImportContext) -> Iterator[SourceMap]:
    """The levels in these files and folders, in natural order and each once."""
    files = [file for path in paths for file in _level_files(path, context)]
    files = natsorted(files, alg=ns.PATH | ns.IGNORECASE)
    # Worlds go last, so that a map that is also given directly is never dropped as a menu.
    files.sort(key=lambda file: _format_of(file, context).lists_maps)
    if context.legend is None:
        _detect_common_legend(files, context)
    seen: set[tuple[Path, str]] = set()
    for done, file in enumerate(files):
        context.job.report(done / len(files), f"Reading {file.name}")
        for source_map in read_file(file, context):
            if (key := (absolute(source_map.path), source_map.part)) not in seen:
                seen.add(key)
                with errors_at(file):
                    limits.require_at_most(len(seen), limits.MAX_LEVELS, "levels")
                yield source_map
    if not seen:
        raise FileError(f"{paths[0]}: it holds no levels")


def read_file(path: Path, context: ImportContext) -> Iterator[SourceMap]:
    with errors_at(path):
        yield from _format_of(path, context).read(path, context.sources.content(path), context)


def _format_of(path: Path, context: ImportContext) -> MapFormat:
    if format_ := _sniff(path, context):
        return format_
    if is_pack_file(path):
        raise FileError(f"{path}: it is a pack already; open it instead")
    raise FileError(f"{path}: it is not a level file; Leapcount reads {FORMAT_NAMES}")


def _sniff(path: Path, context: ImportContext) -> MapFormat | None:
    context.job.check()
    content = context.sources.content(path)
    return next((format_ for format_ in FORMATS if format_.sniff(content)), None)


def _level_files(path: Path, context: ImportContext) -> list[Path]:
    if not (context.sources.watch(path) and path.is_dir()):
        return [path]
    found = [file for file in _walk(path, context) if _holds_levels(file, context)]
    if not found:
        raise FileError(f"{path}: the folder holds no level files; Leapcount reads {FORMAT_NAMES}")
    return found


def _walk(folder: Path, context: ImportContext) -> Iterator[Path]:
    context.job.report(None, f"Looking in {folder.name}")
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise FileError(f"{folder}: cannot read: {error.strerror}") from None
    for entry in entries:
        if entry.name.startswith(".") or entry.name == "backups":  # LDtk's old copies
            continue
        if entry.is_dir() and not entry.is_symlink():
            yield from _walk(entry, context)
        elif entry.suffix.lower() in SUFFIXES and entry.is_file():
            yield entry


def _holds_levels(path: Path, context: ImportContext) -> bool:
    """A project's folder also has tilesets, settings and read-mes under the same extensions."""
    context.job.check()
    if path.suffix.lower() not in (".json", ".txt"):
        return True
    try:
        content = context.sources.content(path)
    except FileError as error:
        context.warnings.append(f"{error}; it is left out")
        return False
    if isinstance(content, str) and is_prose(content) and not fitting_legends([content]):
        context.warnings.append(f"{path.name}: it is not a grid, and is left out")
        return False
    format_ = _sniff(path, context)
    return bool(format_ and format_.suffixes)


def _detect_common_legend(files: Sequence[Path], context: ImportContext) -> None:
    """Grids imported together share a legend, if exactly one fits them all."""
    contents = map(context.sources.content, files)
    fitting = fitting_legends(content for content in contents if isinstance(content, str))
    if len(fitting) == 1:
        context.legend = fitting[0]
