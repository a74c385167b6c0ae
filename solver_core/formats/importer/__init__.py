"""Levels from text grids, Tiled and LDtk.

Each format reads its files into `SourceMap`s, which say what is where and guess what it means.
`LevelBuilder` applies the designer's corrections and turns them into levels.
"""

from solver_core.formats.importer.finding import is_pack_file
from solver_core.formats.importer.importer import Imported, import_files
from solver_core.formats.importer.known_formats import SUFFIXES

__all__ = ["SUFFIXES", "Imported", "import_files", "is_pack_file"]
