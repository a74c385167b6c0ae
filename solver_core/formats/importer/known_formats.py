"""The table of formats that can be imported. A new format is one more line in it."""

from solver_core.formats.ldtk.projects import LDTK_LEVEL, LDTK_PROJECT
from solver_core.formats.text.reader import TEXT_GRID
from solver_core.formats.tiled.maps import TILED_MAP
from solver_core.formats.tiled.worlds import TILED_WORLD

FORMATS = (TILED_MAP, TILED_WORLD, LDTK_PROJECT, LDTK_LEVEL, TEXT_GRID)
"""The first that recognises a file reads it."""

SUFFIXES = tuple(dict.fromkeys(suffix for format_ in FORMATS for suffix in format_.suffixes))
FORMAT_NAMES = ", ".join(format_.name for format_ in FORMATS if format_.suffixes)
