"""Clips on the system clipboard: in full for Leapcount, and as rows of text for other programs."""

from contextlib import suppress

import msgspec
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from solver_core.errors import InvalidValueError, LeapcountError
from solver_core.formats.pack import dump_pack, parse_pack
from solver_core.model import STARTER_CHARACTERS, Character, Level, Pack, Rect, Tile, limits
from solver_core.model.editing.clips import Clip
from solver_core.model.editing.shapes import bounds, overlap

_KIND = "application/x-leapcount-clip"


def put(clip: Clip) -> None:
    # A pack keeps only the ids of characters that it has.
    ids = dict.fromkeys(id_ for mark in clip.source.marks for id_ in mark.characters or ())
    characters = tuple(map(Character, ids)) or STARTER_CHARACTERS
    pack, data = Pack(levels=(clip.source,), characters=characters), QMimeData()
    data.setText("\n".join(clip.rows) + "\n")
    data.setData(_KIND, msgspec.json.encode(clip.parts) + b"\n" + dump_pack(pack))
    QGuiApplication.clipboard().setMimeData(data)


def take() -> Clip:
    """Raises `InvalidValueError` if the clipboard holds neither a clip nor rows of tiles."""
    clipboard = QGuiApplication.clipboard()
    data = clipboard.mimeData()
    if data and data.hasFormat(_KIND):
        with suppress(LeapcountError, ValueError):
            blocks, _, pack = bytes(data.data(_KIND).data()).partition(b"\n")
            source = parse_pack(pack, "the clipboard").levels[0]
            parts = msgspec.json.decode(blocks, type=list[Rect])
            if inside := tuple(filter(None, (overlap(part, bounds(source)) for part in parts))):
                return Clip(source, inside)
    rows = clipboard.text().split()
    if not rows:
        raise InvalidValueError("the clipboard holds no tiles")
    width = max(map(len, rows))
    limits.require_size(width, len(rows))
    source = Level("clip", tuple(row.ljust(width, Tile.EMPTY) for row in rows))
    return Clip(source, (bounds(source),))
