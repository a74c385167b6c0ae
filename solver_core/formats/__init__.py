"""Pack files: reading, writing and their schema."""

from solver_core.formats.pack_file import load_pack, save_pack
from solver_core.formats.reading import parse_pack
from solver_core.formats.writing import dump_pack

__all__ = ["dump_pack", "load_pack", "parse_pack", "save_pack"]
