"""Pack files: reading, writing and their schema."""

from solver_core.formats.pack.pack_file import load_pack, save_pack
from solver_core.formats.pack.reading import parse_pack
from solver_core.formats.pack.writing import dump_pack

__all__ = ["dump_pack", "load_pack", "parse_pack", "save_pack"]
