"""Opens the files of one import, once each, and records a stamp to detect later changes."""

import os
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

import msgspec
from defusedxml import DefusedXmlException, ElementTree

from solver_core.errors import FileError, InvalidValueError
from solver_core.formats.disk import decode_text, read_bytes, read_text
from solver_core.formats.pack import strict_json
from solver_core.formats.pack.error_messages import spelled
from solver_core.model import limits

Stamp = tuple[int, int, int] | None
"""Changes whenever a file does. None while there is no file."""

Content = Element | dict[str, Any] | str
"""XML, a JSON object, or plain text."""

_MAX_NODES = 4_000_000
"""More would take gigabytes once parsed."""
_XML_START = re.compile(r"\s*<(\?xml|!|map\b|tileset\b|template\b)")
_XML_DECLARATION = re.compile(rb"\s*<\?xml")
_JSON_START = re.compile(r'\s*\{\s*["}]')
_XML_SUFFIXES = (".tmx", ".tsx", ".tx", ".xml")
_JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj", ".world", ".ldtk", ".ldtkl")


class MissingFileError(FileError):
    """A file that an import needs is not there."""


def stamp_of(path: Path) -> Stamp:
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return found.st_mtime_ns, found.st_size, found.st_ino


def absolute(path: Path) -> Path:
    """Without following links, so that a moved project keeps its relative paths."""
    return Path(os.path.normpath(path.absolute()))


@contextmanager
def errors_at(place: object) -> Iterator[None]:
    """Turns an `InvalidValueError` into a `FileError` that starts with the place."""
    try:
        yield
    except InvalidValueError as error:
        raise FileError(f"{place}: {error}") from None
    except RecursionError:
        raise FileError(f"{place}: it is nested too deeply") from None


class SourceFiles:
    def __init__(self) -> None:
        self.stamps: dict[Path, Stamp] = {}
        """For every file that was needed, found or not, taken just before it was read."""
        self.warnings: list[str] = []
        self.replaced: dict[Path, Element | dict[str, Any]] = {}
        """What these files are taken to hold, whatever is on disk."""
        self._contents: dict[Path, Content] = {}
        self._names: dict[Path, list[str]] = {}

    def watch(self, path: Path) -> bool:
        """Record that the import depends on the file. Returns whether it exists."""
        return self.stamps.setdefault(absolute(path), stamp_of(path)) is not None

    def content(self, path: Path) -> Content:
        """The parsed file. Its text decides between XML and JSON, not its extension."""
        key = absolute(path)
        if key not in self._contents:
            self.watch(path)
            with errors_at(path):
                self._contents[key] = _parse(read_bytes(path), path)
        return self._contents[key]

    def copy(self) -> "SourceFiles":
        """It starts with what has been read. From then on, neither affects the other."""
        other = SourceFiles()
        vars(other).update((name, kept.copy()) for name, kept in vars(self).items())
        return other

    def replace(self, path: Path, content: Element | dict[str, Any]) -> None:
        """From now on, read this in place of the file."""
        self._contents[absolute(path)] = self.replaced[absolute(path)] = content

    def parse(self, path: Path, data: bytes) -> None:
        """From now on, read these bytes in place of the file."""
        with errors_at(path):
            self._contents[absolute(path)] = _parse(data, path)

    def names_in(self, folder: Path) -> list[str]:
        """Sorted. Empty for a folder that cannot be listed."""
        if folder not in self._names:
            try:
                self._names[folder] = sorted(it.name for it in folder.iterdir())
            except (OSError, ValueError):
                self._names[folder] = []
        return self._names[folder]

    def locate(self, owner: Path, name: str) -> Path | None:
        """The file that another one names, in any letter case, as on Windows and macOS."""
        path = beside(owner, name)
        if not self.watch(path):
            found = Path(path.anchor)
            for part in path.relative_to(found).parts:
                alike = [it for it in self.names_in(found) if _folded(it) == _folded(part)]
                found /= alike[0] if len(alike) == 1 else part
            if not self.watch(found):
                return None
            self.warnings.append(f"{owner.name}: it names {name!r}, which is spelt {found} on disk")
            path = found
        # A pipe or a device would never finish being read.
        return path if path.is_file() else None

    def named_by(self, owner: Path, name: str, role: str) -> Path:
        """The path of a file that another one needs."""
        if path := self.locate(owner, name):
            return path
        raise MissingFileError(f"{owner}: its {role} {name!r} is missing")

    def json(self, path: Path) -> Any:
        with errors_at(path):
            return _parse_json(read_text(path))


def beside(owner: Path, name: str) -> Path:
    return Path(os.path.normpath(owner.parent / name.replace("\\", "/")))


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _parse(data: bytes, path: Path) -> Content:
    if _XML_DECLARATION.match(data):
        return _parse_xml(data)  # The parser reads the encoding from the declaration.
    text = decode_text(data, path)
    if _XML_START.match(text):
        return _parse_xml(text)
    if _JSON_START.match(text):
        return dict(_parse_json(text))
    if not text.strip():
        raise InvalidValueError("the file is empty")
    if path.suffix.lower() in _JSON_SUFFIXES and "{" in text:
        _parse_json(text)  # It names what is in the way, such as a comment.
    if path.suffix.lower() in _XML_SUFFIXES + _JSON_SUFFIXES:
        raise InvalidValueError("it is neither XML nor a JSON object")
    return text


def _parse_json(text: str) -> Any:
    limits.require_at_most(text.count("{") + text.count("["), _MAX_NODES, "JSON objects and lists")
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeError) as error:
        document = strict_json.parse(text)  # Far slower, but it names the line and column.
        if flaw := strict_json.find_flaw(document):
            raise InvalidValueError(f"{spelled(flaw[0]) or 'it'} {flaw[1]}") from None
        raise InvalidValueError(f"not valid JSON: {error}") from None


def _parse_xml(source: str | bytes) -> Element:
    text = source if isinstance(source, str) else source.decode("latin-1")  # Only to look for tags.
    limits.require_at_most(text.count("<"), _MAX_NODES, "XML tags")
    # Entities can be declared only in a DOCTYPE, and the guarded parser is several times slower.
    parse = ElementTree.fromstring if "<!DOCTYPE" in text else fromstring
    try:
        return parse(source.lstrip())
    except DefusedXmlException:
        raise InvalidValueError("it declares XML entities, which are not expanded") from None
    except ParseError as error:
        raise InvalidValueError(f"the XML is broken: {error}") from None
    except (ValueError, LookupError) as error:
        raise InvalidValueError(
            f"its encoding cannot be read ({error}); save it as UTF-8"
        ) from None
