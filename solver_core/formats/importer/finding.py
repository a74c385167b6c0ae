"""Finds the level files among paths and folders, and hands each to its format."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from natsort import natsorted, ns

from solver_core.errors import FileError
from solver_core.formats.disk import StrPath, read_start, read_text
from solver_core.formats.importer.known_formats import FORMAT_NAMES, FORMATS, SUFFIXES
from solver_core.formats.maps.legends import fitting_legends
from solver_core.formats.maps.map_format import ImportContext, MapFormat, NotALevelError
from solver_core.formats.maps.source_map import SourceMap
from solver_core.formats.maps.sources import MissingFileError, absolute, errors_at
from solver_core.formats.pack.pack_file import has_pack_suffix
from solver_core.formats.text.reader import letters_in
from solver_core.formats.worlds.joining import WORLD_FORMATS, read_worlds
from solver_core.model import limits

_COMMON_SUFFIXES = (".json", ".txt", ".lvl", ".csv", ".tsv")
_MAP_SUFFIXES = set(SUFFIXES) - set(_COMMON_SUFFIXES)
_SKIPPED_FOLDERS = ("backups", "node_modules", "site-packages")
_MAP_KEYS = re.compile(rb'"(compressionlevel|layers|tilewidth|jsonVersion|layerInstances)"\s*:')
_SIGNATURE_BYTES = 1 << 16
_PACK_HEADER = re.compile(r'"format"\s*:\s*"leapcount-pack"')


def is_pack_file(path: StrPath) -> bool:
    """Whether to open the file as a pack, rather than import it. It need not be valid."""
    path = Path(path)
    try:
        if has_pack_suffix(path):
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
    # Joined worlds go first, so that their rooms do not become levels as well.
    files.sort(key=lambda file: _format_of(file, context).lists_maps != context.joins_worlds)
    context.has_worlds = any(_format_of(file, context) in WORLD_FORMATS for file in files)
    if context.joins_worlds and not context.has_worlds:
        raise FileError(f"{paths[0]}: only an LDtk project or a Tiled .world has rooms to join")
    if context.legend is None:
        _detect_common_legend(files, context)
    seen: set[tuple[Path, str]] = set()
    rooms: set[Path] = set()
    for done, file in enumerate(it for it in files if absolute(it) not in rooms):
        context.job.report(done / len(files), f"Reading {file.name}")
        for source_map in _readable_levels(file, context, named=file in paths):
            if (key := (absolute(source_map.path), source_map.part)) not in seen:
                seen.add(key)
                rooms.update(absolute(it.source_map.path) for it in source_map.rooms)
                with errors_at(file):
                    limits.require_at_most(len(seen), limits.MAX_LEVELS, "levels")
                yield source_map
    if not seen:
        raise next(iter(context.left_out), FileError(f"{paths[0]}: it holds no levels"))


def _readable_levels(path: Path, context: ImportContext, named: bool) -> Iterator[SourceMap]:
    """A missing level is left out with a note. A damaged one stops the import."""
    try:
        yield from read_file(path, context, [context.joins_worlds])
    except NotALevelError as error:
        if named:
            raise
        context.leave_out(error)
    for failure in context.failed_parts.values():
        if not isinstance(failure, MissingFileError):
            raise failure
        context.leave_out(failure)


def read_file(path: Path, context: ImportContext, joined: Iterable[bool]) -> Iterator[SourceMap]:
    """Its levels, once for each entry of `joined`, which says whether to join a world's rooms."""
    context.failed_parts.clear()
    with errors_at(path):
        format_ = _format_of(path, context)
        for joins in joined:
            if joins and format_ in WORLD_FORMATS:
                yield from read_worlds(path, format_, context)
            else:
                yield from format_.read(path, context.sources.content(path), context)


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
    by_format = defaultdict(list)
    for file in _walk(path, path.resolve(), context):
        if (format_ := _sniff_in_folder(file, context)) and format_.suffixes:
            by_format[format_].append(file)
    found = [it for format_, files in by_format.items() for it in format_.pick(files, context)]
    found = found or [
        it for format_, files in by_format.items() for it in format_.pick_doubtful(files, context)
    ]
    if not found:
        raise FileError(f"{path}: the folder holds no level files; Leapcount reads {FORMAT_NAMES}")
    for format_, files in by_format.items():
        skipped = sorted(set(files) - set(found))
        names = (it.relative_to(path).as_posix() for it in skipped)
        context.warnings += (f"{it}: {format_.why_skipped}, and is left out" for it in names)
        kinds = {(it.parent, it.suffix) for it in found}
        alike = format_.pick_doubtful(
            [it for it in skipped if (it.parent, it.suffix) in kinds], context
        )
        context.left_out += (FileError(f"{it}: no legend fits its letters") for it in alike)
    return found


def _walk(folder: Path, root: Path, context: ImportContext) -> Iterator[Path]:
    context.job.report(None, f"Looking in {folder.name}")
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise FileError(f"{folder}: cannot read: {error.strerror}") from None
    for entry in entries:
        if entry.name.startswith(".") or entry.name in _SKIPPED_FOLDERS:
            continue
        if entry.is_dir() and entry.is_symlink():
            context.warnings.append(f"{entry.name}: it is a link to a folder, and is left out")
            if not entry.resolve().is_relative_to(root) and _holds_maps(entry):
                context.left_out.append(FileError(f"{entry}: it is a link to a folder of maps"))
        elif entry.is_dir():
            yield from _walk(entry, root, context)
        elif entry.suffix.lower() in SUFFIXES and entry.is_file():
            yield entry
        elif entry.suffix.lower() in _MAP_SUFFIXES and not entry.exists():
            context.leave_out(FileError(f"{entry}: it is a link to a missing file"))


def _holds_maps(folder: Path) -> bool:
    return any(it.suffix.lower() in _MAP_SUFFIXES for it in folder.rglob("*"))


def _sniff_in_folder(path: Path, context: ImportContext) -> MapFormat | None:
    """A damaged map stops the import. Other files share extensions with levels, and do not."""
    if path.suffix.lower() not in _COMMON_SUFFIXES:
        return _format_of(path, context)
    try:
        return _sniff(path, context)
    except FileError as error:
        if _is_damaged_map(path):
            context.left_out.append(error)
        context.warnings.append(f"{error}; it is left out")
        return None


def _is_damaged_map(path: Path) -> bool:
    """One that cannot be opened may be a map too."""
    try:
        return bool(_MAP_KEYS.search(read_start(path, _SIGNATURE_BYTES)))
    except FileError:
        return True


def _detect_common_legend(files: Sequence[Path], context: ImportContext) -> None:
    """Grids imported together share a legend, if exactly one fits them all."""
    texts = {it: text for it in files if isinstance(text := context.sources.content(it), str)}
    fitting = fitting_legends(letter for it in texts.items() for letter in letters_in(*it))
    if len(fitting) == 1:
        context.legend = fitting[0]
