"""Levels from text grids, Tiled and LDtk.

Each format reads its files into scenes, which say what is where and guess what it means. One
builder applies the designer's corrections and turns scenes into levels.
"""

from solver_core.formats.importer.finding import SUFFIXES, is_pack_file
from solver_core.formats.importer.importer import Imported, import_files

__all__ = ["SUFFIXES", "Imported", "import_files", "is_pack_file"]
